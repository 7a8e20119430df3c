// The client applies a changed settings file at once, so any program that Claude runs could switch the hook off.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hook } from '../../../hook/respond.ts';
import { printable } from '../../../model/text.ts';
import { commandFor } from '../../../policy/advice.ts';
import { leaveNotice } from '../../../records/sessions/notices.ts';
import { EVENTS } from '../events.ts';
import { scopeFiles } from '../locations.ts';
import type { HookOutput } from '../output.ts';
import { commandLineFor, narrowingsOf } from './handler.ts';
import { type ClientSettings, settingsSchema } from './schema.ts';

/** The client ignores a file that is not `valid`, but a newer one may accept it. So it can do harm, and no good. */
type Settings = ClientSettings & { readonly file: string; readonly valid: boolean };

/** Holds a change back while the settings on disk would leave the hook off or narrowed. It never throws. */
export function respondToSettingsChange(session: string, source: unknown, hook: Hook): HookOutput | undefined {
  // No lower file can switch the managed hook off.
  if (hook.scope === 'managed' || source === 'skills') return undefined;
  let harm: string | undefined;
  try {
    harm = harmOnDisk(hook);
  } catch (thrown) {
    harm = `they cannot be checked (${(thrown as Error).message})`;
  }
  if (!harm) return undefined;
  const reason = printable(
    `hookrail: this session keeps its old settings, because ${harm}. A new session will use the files as they are. ` +
      `If that is not meant, undo the change and run \`${commandFor(hook, 'init')}\`.`,
  );
  leaveNotice(session, hook.env, reason);
  return { decision: 'block', reason };
}

/** All files count, whichever has changed: the client reads them all again, with any change that was held back before. */
function harmOnDisk({ scope, env }: Hook): string | undefined {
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
  const expected = JSON.stringify(['command', ...commandLineFor(scope, own.compiled)]);
  for (const event of EVENTS) {
    // Copies of a handler run once, with the options of one of them, so each has to be sound.
    const copies = strongestFirst.flatMap(({ file, valid, hooks }) =>
      (hooks?.[event] ?? []).flatMap(({ matcher, hooks: handlers }) =>
        handlers
          .filter(({ type, command, args }) => JSON.stringify([type, command, args].flat()) === expected)
          .map((handler) => ({ file, valid, gaps: narrowingsOf({ event, matcher, handler }) })),
      ),
    );
    if (!copies.some(({ valid }) => valid))
      return `${own.settings} no longer registers the hook for ${event}, or is not valid`;
    const narrowed = copies.find(({ gaps }) => gaps.length > 0);
    if (narrowed) return `the ${event} hook in ${narrowed.file} ${narrowed.gaps[0]}`;
  }
  return undefined;
}

/** Whether the variable would turn hooks off, or put other code in the hook's place. */
function subverts(name: string, value: string, byUser: boolean): boolean {
  if (name === 'NODE_OPTIONS') return /(?:^|\s)"?(?:-r|--require|--import|--(?:experimental[-_])?loader)\b/.test(value);
  if (name === 'CLAUDE_CODE_SIMPLE' || name === 'CLAUDE_CODE_SAFE_MODE') return /^(?:1|true|yes|on)$/i.test(value);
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
