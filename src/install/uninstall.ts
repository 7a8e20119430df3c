import { existsSync } from 'node:fs';
import { saveWithEntries } from '../agents/claude/permissions/written.ts';
import { readSettings, saveSettings } from '../agents/claude/settings/file.ts';
import { hooksIn, isOurs, withoutHooks } from '../agents/claude/settings/registration.ts';
import { type OwnScope, type Site, settingsPaths } from '../agents/claude/site.ts';
import { removeCompiled } from './compiled-folder.ts';

interface Removal {
  /** The settings files that held the hook. */
  readonly unregistered: readonly string[];
  readonly entries: readonly string[];
  readonly wasCompiled: boolean;
  /** Files in the compiled folder that are not hookrail's. */
  readonly kept: readonly string[];
}

/** The registration goes first: one whose hook is missing blocks every call. */
export function uninstall(site: Site<OwnScope>): Removal {
  const files = settingsPaths(site).map(readSettings);
  const entries = files.flatMap((file) => {
    const edited = withoutHooks(file, isOurs);
    if (file.path === site.settings) return saveWithEntries(edited, site.compiled, []).removed;
    saveSettings(edited);
    return [];
  });
  const unregistered = files.filter((file) => hooksIn(file).some(isOurs)).map(({ path }) => path);
  const wasCompiled = existsSync(site.compiled);
  return { unregistered, entries, wasCompiled, kept: removeCompiled(site.compiled) };
}
