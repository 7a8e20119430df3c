import type { Call } from '../../model/call.ts';
import type { HookOutput } from './output.ts';

/** Starts the reason of every deny that comes from a fault and not from a rule. */
export const FAILURE = 'hookrail could not check this call, so it is denied.';

/** A deny in the event's own format. */
export function refusal(event: Call['event'] | 'PreSkillShellCommand', reason: string, interrupt = false): HookOutput {
  if (event === 'PermissionRequest') {
    const decision = { behavior: 'deny' as const, message: reason, ...(interrupt && { interrupt }) };
    return { hookSpecificOutput: { hookEventName: event, decision } };
  }
  return {
    hookSpecificOutput: { hookEventName: event, permissionDecision: 'deny', permissionDecisionReason: reason },
    ...(interrupt && { continue: false, stopReason: reason }),
  };
}

/**
 * The answer when the input was not even parsed, and may not be JSON. Quotes inside a JSON string are escaped, so a
 * command cannot fake the event's name. A prompt that attaches nothing needs no check.
 */
export function refusalOf(input: string, cause: string): HookOutput | undefined {
  const event = /"hook_event_name"\s*:\s*"(\w+)"/.exec(input)?.[1];
  const reason = `${FAILURE} ${cause}`;
  if (event === 'UserPromptSubmit') return input.includes('@') ? { decision: 'block', reason } : undefined;
  if (event === 'ConfigChange') return { decision: 'block', reason };
  return refusal(event === 'PermissionRequest' || event === 'PreSkillShellCommand' ? event : 'PreToolUse', reason);
}
