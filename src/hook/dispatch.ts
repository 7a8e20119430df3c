import { type Prompt, respondToPrompt } from '../agents/claude/attachments.ts';
import type { HookEvent } from '../agents/claude/events.ts';
import type { HookOutput } from '../agents/claude/output.ts';
import { refusal } from '../agents/claude/refusal.ts';
import { respondToSettingsChange } from '../agents/claude/settings/change.ts';
import { isRecord } from '../model/json.ts';
import { takeNotice } from '../records/sessions/notices.ts';
import { type Hook, respond } from './respond.ts';

/** Answers any event that the hook is registered for. It never throws. */
export async function respondToAny(event: unknown, hook: Hook): Promise<HookOutput | undefined> {
  if (!isRecord(event)) return respond(event, hook);
  const session = String(event.session_id);
  const telling = (answer: HookOutput | undefined): HookOutput | undefined => {
    const notice = takeNotice(session, hook.env);
    return notice ? { ...answer, systemMessage: [notice, answer?.systemMessage ?? []].flat().join('\n') } : answer;
  };
  switch (event.hook_event_name as HookEvent) {
    case 'ConfigChange':
      return respondToSettingsChange(session, event.source, hook);
    case 'PreSkillShellCommand':
      return respondToSkillCommand(event, hook);
    case 'UserPromptSubmit':
      return telling(await respondToPrompt(event as unknown as Prompt, hook));
    case 'PreToolUse':
      return telling(await respond(event, hook));
    default:
      return respond(event, hook);
  }
}

/** A skill's !`command` runs as the skill loads, with no tool call. It is judged as the call that it would have been. */
async function respondToSkillCommand(event: object, hook: Hook): Promise<HookOutput | undefined> {
  const answer = await respond({ ...event, hook_event_name: 'PreToolUse' }, hook, true);
  const said = answer?.hookSpecificOutput;
  if (said?.hookEventName !== 'PreToolUse' || said.permissionDecision !== 'deny') return undefined;
  return { ...answer, ...refusal('PreSkillShellCommand', said.permissionDecisionReason ?? '') };
}
