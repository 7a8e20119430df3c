import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readDenials } from '../agents/claude/permissions/read-denials.ts';
import { type EntryChanges, entryChanges, saveWithEntries } from '../agents/claude/permissions/written.ts';
import { readSettings, type SettingsFile } from '../agents/claude/settings/file.ts';
import { HOOK_ENTRY } from '../agents/claude/settings/handler.ts';
import { hooksIn, isOurs } from '../agents/claude/settings/registration.ts';
import type { OwnScope, Site } from '../agents/claude/site.ts';
import { differences, removePartials } from '../machine/file-tree.ts';
import type { CompiledPolicy } from '../model/policy.ts';
import { commandFor } from '../policy/advice.ts';
import { loadPolicy } from '../policy/load.ts';
import { committedFiles, writeCompiled } from './compiled-folder.ts';

/** What a compile changed, or would change. */
export interface Compilation extends EntryChanges {
  readonly policy: CompiledPolicy;
  /** Names in the compiled folder. */
  readonly files: readonly string[];
  readonly registered: boolean;
}

const UNTOUCHED: EntryChanges = { added: [], removed: [] };

function policyOf(site: Site<OwnScope>): CompiledPolicy {
  if (existsSync(site.policies)) return loadPolicy(site.policies);
  throw new Error(`There is no policy in ${site.policies}. Run \`${commandFor(site, 'init')}\` to start one.`);
}

/** Only speed depends on the code cache, so a failure is not reported. A damaged cache is made again. */
function warmCache(folder: string): void {
  const warm = (): boolean =>
    spawnSync(process.execPath, [join(folder, HOOK_ENTRY), '--warm'], { timeout: 30_000 }).status === 0;
  if (warm()) return;
  rmSync(join(folder, 'cache'), { recursive: true, force: true });
  warm();
}

/** Writes nothing unless the policy and the settings are valid. `settings` may hold edits, which are saved too. */
export function compile(site: Site<OwnScope>, settings: SettingsFile = readSettings(site.settings)): Compilation {
  const policy = policyOf(site);
  const files = writeCompiled(site.compiled, policy);
  warmCache(site.compiled);

  removePartials(site.root);
  const registered = hooksIn(settings).some(isOurs);
  const entries = registered ? saveWithEntries(settings, site.compiled, readDenials(policy, site.scope)) : UNTOUCHED;
  return { policy, files, registered, ...entries };
}

/** A compile that writes nothing. It leaves out the files that are not committed. */
export function checkCompile(site: Site<OwnScope>, settings: SettingsFile = readSettings(site.settings)): Compilation {
  const policy = policyOf(site);
  const registered = hooksIn(settings).some(isOurs);
  const entries = registered ? entryChanges(settings, site.compiled, readDenials(policy, site.scope)) : UNTOUCHED;
  return { policy, files: differences(site.compiled, committedFiles(policy)), registered, ...entries };
}

/** One phrase for each thing that is out of date. */
export const staleParts = ({ files, added, removed }: Compilation): string[] => [
  ...(files.length > 0 ? [`${files.join(', ')} ${files.length === 1 ? 'differs' : 'differ'}`] : []),
  ...(added.length > 0 ? [`the settings lack ${added.join(', ')}`] : []),
  ...(removed.length > 0 ? [`the settings still deny ${removed.join(', ')}`] : []),
];
