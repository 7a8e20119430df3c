// The client applies a changed settings file at once, so any program that Claude runs could switch the hook off.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Scope } from '../../../model/policy.ts';
import type { Environment } from '../../../model/world.ts';
import { EVENTS, type HookEvent, OUTPUT_EVENTS } from '../events.ts';
import { scopeFiles } from '../locations.ts';
import { BARE_VARIABLES, commandLineFor, FINDER_FOLDER, isSet, loadsCode, narrowingsOf } from './handler.ts';
import { type ClientSettings, settingsSchema } from './schema.ts';

/** The client ignores a file that is not `valid`, but a newer one may accept it. So it can do harm, and no good. */
type Settings = ClientSettings & { readonly file: string; readonly valid: boolean };

export function harmInSettings(scope: Scope, env: Environment, masks: boolean): string | undefined {
  try {
    return harmOnDisk(scope, env, masks);
  } catch (thrown) {
    return `they cannot be checked (${(thrown as Error).message})`;
  }
}

/** All files count, whichever has changed: the client reads them all again, with any change that was held back before. */
function harmOnDisk(scope: Scope, env: Environment, masks: boolean): string | undefined {
  const project = env.CLAUDE_PROJECT_DIR ?? '.';
  const shared = scopeFiles('project', project, env);
  const user = settingsIn(scopeFiles('user', project, env).settings);
  const strongestFirst = [settingsIn(join(shared.root, 'settings.local.json')), settingsIn(shared.settings), user];

  const switched = strongestFirst.find(({ disableAllHooks: off, valid }) => off === true || (valid && off === false));
  if (switched?.disableAllHooks) return `${switched.file} sets disableAllHooks`;

  for (const { file, env: variables } of strongestFirst) {
    for (const [name, value] of Object.entries(variables ?? {})) {
      if (String(value) !== env[name] && subverts(name, String(value), file === user.file))
        return `${file} sets ${name}`;
    }
  }

  const own = scopeFiles(scope, project, env);
  const folders = [own.compiled, join(dirname(own.compiled), FINDER_FOLDER)];
  function copiesFor(event: HookEvent): { file: string; valid: boolean; gaps: string[] }[] {
    const expected = folders.map((folder) => JSON.stringify(['command', ...commandLineFor(scope, folder, event)]));
    return strongestFirst.flatMap(({ file, valid, hooks }) =>
      (hooks?.[event] ?? []).flatMap(({ matcher, hooks: handlers }) =>
        handlers
          .filter(({ type, command, args }) => expected.includes(JSON.stringify([type, command, args].flat())))
          .map((handler) => ({ file, valid, gaps: narrowingsOf({ event, matcher, handler }, scope) })),
      ),
    );
  }
  // A pull can upgrade the hook and leave personal settings behind. A session that never masked loses nothing.
  const neverMasked = !masks && OUTPUT_EVENTS.every((event) => copiesFor(event).length === 0);
  for (const event of EVENTS) {
    if (neverMasked && OUTPUT_EVENTS.includes(event)) continue;
    // Copies of a handler run once, with the options of one of them, so each has to be sound.
    const copies = copiesFor(event);
    if (!copies.some(({ valid }) => valid))
      return `${own.settings} no longer registers the hook for ${event}, or is not valid`;
    const narrowed = copies.find(({ gaps }) => gaps.length > 0);
    if (narrowed) return `the ${event} hook in ${narrowed.file} ${narrowed.gaps[0]}`;
  }
  return undefined;
}

/** Whether the variable would turn hooks off, or put other code in the hook's place. */
function subverts(name: string, value: string, byUser: boolean): boolean {
  if (name === 'NODE_OPTIONS') return loadsCode(value);
  if (BARE_VARIABLES.includes(name)) return isSet(value);
  // These say where the launcher, the engine and the compiled policy are.
  if (name === 'CLAUDE_CONFIG_DIR' || name === 'HOME') return true;
  // The client gives hooks no PATH from a project's files.
  return name === 'PATH' && byUser;
}

function settingsIn(file: string): Settings {
  try {
    const value = JSON.parse(new TextDecoder().decode(readFileSync(file)));
    return { ...value, file, valid: settingsSchema.safeParse(value).success };
  } catch {
    return { file, valid: false };
  }
}
