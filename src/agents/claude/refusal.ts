import { FAILURE } from '../failure.ts';
import type { HookOutput } from './output.ts';

/** A deny in the event's own format, or in that of PreToolUse if it is no event of ours. */
export function refusal(event: unknown, reason: string, interrupt = false): HookOutput {
  if (event === 'UserPromptSubmit' || event === 'ConfigChange') return { decision: 'block', reason };
  if (event === 'PermissionRequest') {
    const decision = { behavior: 'deny' as const, message: reason, ...(interrupt && { interrupt }) };
    return { hookSpecificOutput: { hookEventName: event, decision } };
  }
  const hookEventName = event === 'PreSkillShellCommand' ? event : 'PreToolUse';
  return {
    hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: reason },
    ...(interrupt && { continue: false, stopReason: reason }),
  };
}

/**
 * The answer when the input was not even parsed, and may not be JSON. Quotes inside a JSON string are escaped, so a
 * command cannot fake the event's name. A prompt that attaches nothing needs no check.
 */
export function refusalOf(input: string, cause: string): HookOutput | undefined {
  const event = /"hook_event_name"\s*:\s*"(\w+)"/.exec(input)?.[1];
  return event === 'UserPromptSubmit' && !input.includes('@') ? undefined : refusal(event, `${FAILURE} ${cause}`);
}
