import { type Import, importedFile, writeImport } from '../agents/claude/permissions/import.ts';
import { backUp, type SettingsFile } from '../agents/claude/settings/file.ts';
import {
  type Hook,
  handlerFor,
  hooksIn,
  isOurs,
  withoutHooks,
  withRegistration,
} from '../agents/claude/settings/registration.ts';
import type { OwnScope, Site } from '../agents/claude/site.ts';
import { removePartials } from '../machine/file-tree.ts';
import { type Compilation, compile } from './compile.ts';
import { recordGolden, scaffold, schemaComment } from './scaffold.ts';

export interface Choices {
  /** What a new policy extends. One that exists is kept. */
  readonly packs: readonly string[];
  readonly imported?: Import;
  readonly removeOtherHooks: boolean;
}

export interface Initialisation {
  readonly created: readonly string[];
  readonly compilation: Compilation;
  readonly removed: readonly Hook[];
  readonly backup?: string;
}

/** A PermissionRequest hook is often only a notification, so it is reported and never removed. */
export const isRival = (hook: Hook): boolean => hook.event === 'PreToolUse' && !isOurs(hook);

/** The registration is saved last, once the hook that it names exists. A run that was cut short can be repeated. */
export async function init(site: Site<OwnScope>, settings: SettingsFile, choices: Choices): Promise<Initialisation> {
  for (const folder of [site.policies, site.tests]) removePartials(folder);
  const created = scaffold(site, choices.packs);
  if (choices.imported?.rules.length) {
    writeImport(site, schemaComment('policy'), choices.imported);
    created.push(importedFile(site));
  }
  await recordGolden(site, choices.packs);
  const removed = choices.removeOtherHooks ? hooksIn(settings).filter(isRival) : [];
  const backup = removed.length > 0 ? backUp(settings) : undefined;
  const edited = withRegistration(backup ? withoutHooks(settings, isRival) : settings, handlerFor(site));
  return { created, compilation: compile(site, edited), removed, backup };
}
