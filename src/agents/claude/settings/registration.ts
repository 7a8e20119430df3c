import { appendTo, removeAt } from '../../../machine/json-edit.ts';
import { EVENTS, HOOK_EVENTS, type HookEvent } from '../events.ts';
import type { OwnScope, Site } from '../site.ts';
import { type SettingsFile, withText } from './file.ts';
import { commandLineFor, narrowingsOf, PROJECT_PLACEHOLDER } from './handler.ts';
import type { Handler } from './schema.ts';

export const PLUGIN_PLACEHOLDER = '${CLAUDE_PLUGIN_ROOT}';

/** One handler in a settings file. */
export interface Hook {
  readonly file: string;
  readonly event: HookEvent;
  readonly matcher?: string;
  readonly handler: Handler;
  readonly group: number;
  readonly index: number;
}

/** Exec form, so that no shell reads the path. Without `onFailure`, a hook that cannot start lets the call run. */
export const handlerRunning = ([command, ...args]: readonly string[]): Handler => ({
  type: 'command',
  command,
  args,
  onFailure: 'block',
  timeout: 30,
});

export const groupFor = (event: HookEvent, handler: Handler): { hooks: Handler[] } => ({
  hooks: [HOOK_EVENTS[event].failsClosed ? handler : { ...handler, onFailure: undefined }],
});

/**
 * Copilot CLI loads a project's hooks too, but drops `args`, and denies every call when a bare `node` fails. It prefers
 * these keys, which Claude Code ignores.
 */
const IDLE_IN_COPILOT = { bash: 'exit 0', powershell: 'exit 0' } as const;

export const handlerFor = ({ scope, compiled }: Site<OwnScope>): Handler => ({
  ...handlerRunning(commandLineFor(scope, compiled)),
  ...(scope === 'project' && IDLE_IN_COPILOT),
});

export const hooksIn = ({ path, value }: SettingsFile): Hook[] =>
  EVENTS.flatMap((event) =>
    (value.hooks?.[event] ?? []).flatMap(({ matcher, hooks }, group) =>
      hooks.map((handler, index) => ({ file: path, event, matcher, handler, group, index })),
    ),
  );

export const describeHandler = ({ type, command, args = [], url }: Handler): string =>
  command === undefined ? `${type} hook ${url ?? ''}`.trim() : [command, ...args].join(' ');

export const isOurs = ({ handler }: Hook): boolean =>
  /hooks[\\/]policy[\\/](?:hook\.cjs|hookrail)\b/.test(describeHandler(handler));

/** What is wrong with this registration, each completing "The hook ...". */
export function gapsIn(hook: Hook): string[] {
  const { args, bash, powershell } = hook.handler;
  const locksOut = args?.some((word) => word.startsWith(PROJECT_PLACEHOLDER)) && !(bash && powershell);
  return [
    ...narrowingsOf(hook),
    ...(locksOut ? ['lacks "bash" or "powershell", so Copilot CLI denies every call'] : []),
  ];
}

export function withoutHooks(file: SettingsFile, unwanted: (hook: Hook) => boolean): SettingsFile {
  // From the end, so that the positions of the rest hold.
  return hooksIn(file)
    .filter(unwanted)
    .reduceRight((edited, { event, group, index }) => {
      const alone = edited.value.hooks?.[event]?.[group]?.hooks.length === 1;
      return withText(edited, removeAt(edited.text, ['hooks', event, group, ...(alone ? [] : ['hooks', index])]));
    }, file);
}

/** Leaves a sound registration as it is, with the timeout that its owner chose, and replaces any other. */
export function withRegistration(file: SettingsFile, handler: Handler): SettingsFile {
  const isSound = (hook: Hook): boolean =>
    gapsIn(hook).length === 0 &&
    hook.handler.command === handler.command &&
    describeHandler(hook.handler) === describeHandler(handler);
  return EVENTS.reduce((edited, event) => {
    const ours = (hook: Hook): boolean => hook.event === event && isOurs(hook);
    const [first, ...more] = hooksIn(edited).filter(ours);
    if (first && isSound(first) && more.length === 0) return edited;
    return withText(edited, appendTo(withoutHooks(edited, ours).text, ['hooks', event], groupFor(event, handler)));
  }, file);
}

/** The names under which `policy bundle --plugin` publishes the hook. */
export const PLUGIN = { name: 'hookrail', marketplace: 'hookrail-policy', id: 'hookrail@hookrail-policy' } as const;

/** The first client that honours `onFailure`. */
export const MINIMUM_CLIENT = '2.1.295';
