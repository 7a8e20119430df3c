import type { Phase } from '../../model/call.ts';
import type { AgentEvent } from '../agent.ts';

interface EventEntry {
  readonly kind: AgentEvent['kind'];
  /** Set for the events that a policy, a test or the library can name. */
  readonly phase?: Phase;
  /** The client is to block if the hook cannot run. */
  readonly failsClosed: boolean;
}

/** The events that the hook is registered for. */
export const HOOK_EVENTS = {
  PreToolUse: { kind: 'call', phase: 'before', failsClosed: true },
  PermissionRequest: { kind: 'call', phase: 'permission', failsClosed: true },
  // A hook that cannot start blocks every call already. If it blocked prompts too, nobody could ask Claude why.
  UserPromptSubmit: { kind: 'prompt', failsClosed: false },
  // A skill's !`command` runs as the skill loads. It is judged as the PreToolUse that it would have been.
  PreSkillShellCommand: { kind: 'call', failsClosed: true },
  ConfigChange: { kind: 'settings', failsClosed: true },
  // The call has run, so there is nothing to block.
  PostToolUse: { kind: 'output', failsClosed: false },
  PostToolUseFailure: { kind: 'output', failsClosed: false },
} as const satisfies Record<string, EventEntry>;

export type HookEvent = keyof typeof HOOK_EVENTS;

export const EVENTS = Object.keys(HOOK_EVENTS) as HookEvent[];

export const eventNamed = (name: unknown): EventEntry | undefined =>
  HOOK_EVENTS[EVENTS.find((each) => each === name) as HookEvent];

export const OUTPUT_EVENTS = EVENTS.filter((name) => HOOK_EVENTS[name].kind === 'output');

export type CallEvent = {
  [Name in HookEvent]: (typeof HOOK_EVENTS)[Name] extends { phase: Phase } ? Name : never;
}[HookEvent];

export const CALL_EVENTS = EVENTS.filter((name): name is CallEvent => eventNamed(name)?.phase !== undefined);
