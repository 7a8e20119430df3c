import { existsSync } from 'node:fs';
import { readDenials } from '../agents/claude/permissions/read-denials.ts';
import { type EntryChanges, entryChanges, saveWithEntries } from '../agents/claude/permissions/written.ts';
import { readSettings, type SettingsFile } from '../agents/claude/settings/file.ts';
import { hooksIn, isOurs } from '../agents/claude/settings/registration.ts';
import type { OwnScope, Site } from '../agents/claude/site.ts';
import { removePartials } from '../machine/file-tree.ts';
import type { CompiledPolicy } from '../model/policy.ts';
import { commandFor } from '../policy/advice.ts';
import { overridableElsewhere } from '../policy/compiled/layers.ts';
import { loadPolicy } from '../policy/load.ts';
import { hasOldLayout, pinIn, prepareEngine, writePin } from './engine.ts';

/** What a compile changed, or would change. */
export interface Compilation extends EntryChanges {
  readonly policy: CompiledPolicy;
  /** Names in the compiled folder. */
  readonly files: readonly string[];
  readonly registered: boolean;
}

const UNTOUCHED: EntryChanges = { added: [], removed: [] };

function policyOf(site: Site<OwnScope>): CompiledPolicy {
  if (existsSync(site.policies))
    return loadPolicy(site.policies, { higherRules: () => overridableElsewhere(site.policies, site.env) });
  throw new Error(`There is no policy in ${site.policies}. Run \`${commandFor(site, 'init')}\` to start one.`);
}

/** Writes nothing unless the policy and the settings are valid. `settings` may hold edits, which are saved too. */
export function compile(site: Site<OwnScope>, settings: SettingsFile = readSettings(site.settings)): Compilation {
  const policy = policyOf(site);
  if (hasOldLayout(site.compiled)) throw new Error(`Run \`${commandFor(site, 'upgrade')}\` first.`);
  const files = pinIn(site.compiled) ? [] : writePin(site.compiled);
  const complaint = prepareEngine(site.compiled, site.env);
  if (complaint) throw new Error(complaint);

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
  return { policy, files: pinIn(site.compiled) ? [] : ['hook.cjs'], registered, ...entries };
}

/** One phrase for each thing that is out of date. */
export const staleParts = ({ files, added, removed }: Compilation): string[] => [
  ...(files.length > 0 ? [`${files.join(', ')} ${files.length === 1 ? 'differs' : 'differ'}`] : []),
  ...(added.length > 0 ? [`the settings lack ${added.join(', ')}`] : []),
  ...(removed.length > 0 ? [`the settings still deny ${removed.join(', ')}`] : []),
];
