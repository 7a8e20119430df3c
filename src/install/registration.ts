import { join } from 'node:path';
import { type SettingsFile, withText } from './settings/file.ts';
import { appendTo, removeAt } from './settings/json-edit.ts';
import type { Handler } from './settings/schema.ts';
import type { OwnScope, Site } from './site.ts';

export const HOOK_ENTRY = 'hook.cjs';

export const PROJECT_PLACEHOLDER = '${CLAUDE_PROJECT_DIR}';

export const PLUGIN_PLACEHOLDER = '${CLAUDE_PLUGIN_ROOT}';

export const EVENTS = ['PreToolUse', 'PermissionRequest', 'UserPromptSubmit'] as const;

type HookEvent = (typeof EVENTS)[number];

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

/** A hook that cannot start blocks every call already. If it blocked prompts too, nobody could ask Claude why. */
export const groupFor = (event: HookEvent, handler: Handler): { hooks: Handler[] } => ({
  hooks: [event === 'UserPromptSubmit' ? { ...handler, onFailure: undefined } : handler],
});

export const handlerFor = ({ scope, compiled }: Site<OwnScope>): Handler =>
  handlerRunning(
    scope === 'project'
      ? ['node', `${PROJECT_PLACEHOLDER}/.claude/hooks/policy/${HOOK_ENTRY}`]
      : ['node', join(compiled, HOOK_ENTRY), '--scope', scope],
  );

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

/** What lets calls get past this registration, each completing "The hook ...". */
export function gapsIn({ event, matcher = '', handler }: Hook): string[] {
  const gaps = [
    !['', '*', '.*'].includes(matcher) && `sees only tools that match "${matcher}"`,
    handler.if !== undefined && `runs only if ${JSON.stringify(handler.if)}`,
    Boolean(handler.async || handler.asyncRewake) && 'runs in the background, where it cannot stop a call',
    Boolean(handler.once) && 'runs only once',
    event !== 'UserPromptSubmit' &&
      handler.onFailure !== 'block' &&
      'lacks "onFailure": "block", so a call runs if the hook cannot',
  ];
  return gaps.filter((gap) => gap !== false);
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
