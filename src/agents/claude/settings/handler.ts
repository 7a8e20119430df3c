import { join } from 'node:path';
import type { Scope } from '../../../model/policy.ts';
import { HOOK_EVENTS, type HookEvent } from '../events.ts';
import { HOOK_ENTRY } from '../locations.ts';

export const PROJECT_PLACEHOLDER = '${CLAUDE_PROJECT_DIR}';

/** The loader exits by itself. One that is empty or cut short leaves the exit to the script after it, which blocks. */
export const nodeArguments = (loader: string, scope: Scope): string[] => [
  ...['-r', loader, '-e', 'process.exitCode=2'],
  ...(scope === 'project' ? [] : ['--', '--scope', scope]),
];

/** What the settings have the client run, for the hook of a project or a user. */
export const commandLineFor = (scope: Scope, compiled: string): string[] => [
  'node',
  ...nodeArguments(
    scope === 'project' ? `${PROJECT_PLACEHOLDER}/.claude/hooks/policy/${HOOK_ENTRY}` : join(compiled, HOOK_ENTRY),
    scope,
  ),
];

export interface Registration {
  readonly event: HookEvent;
  readonly matcher?: string;
  readonly handler: Readonly<Record<string, unknown>>;
}

/** What lets calls get past this registration, each completing "The hook ...". */
export function narrowingsOf({ event, matcher = '', handler }: Registration): string[] {
  const gaps = [
    !['', '*', '.*'].includes(matcher) && `sees only tools that match "${matcher}"`,
    handler.if !== undefined && `runs only if ${JSON.stringify(handler.if)}`,
    Boolean(handler.async || handler.asyncRewake) && 'runs in the background, where it cannot stop a call',
    Boolean(handler.once) && 'runs only once',
    HOOK_EVENTS[event].failsClosed &&
      handler.onFailure !== 'block' &&
      'lacks "onFailure": "block", so a call runs if the hook cannot',
  ];
  return gaps.filter((gap) => gap !== false);
}

/** With one of these set, the client loads no hooks but managed ones. */
export const BARE_VARIABLES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

export const isSet = (value: string): boolean => /^(?:1|true|yes|on)$/i.test(value);

export const loadsCode = (nodeOptions: string): boolean =>
  /(?:^|\s)"?(?:-r|--require|--import|--(?:experimental[-_])?loader)\b/.test(nodeOptions);
