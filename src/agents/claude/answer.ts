import type { Call, ToolInput } from '../../model/call.ts';
import { printable } from '../../model/text.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { AgentEvent, Reply } from '../agent.ts';
import { contextFor, decidingFindings, reasonFor } from '../wording.ts';
import type { HookOutput, PermissionUpdate, PreToolUseOutput } from './output.ts';
import { refusal } from './refusal.ts';

export function answerTo({ name }: AgentEvent, reply: Reply): HookOutput | undefined {
  const { judged, stop, replaced, notices = [], echo } = reply;
  let answer = judged
    ? answerFor(judged.call, judged.verdict, echo)
    : stop === undefined
      ? undefined
      : refusal(name, stop);
  // A skill's command can only run as it is, or be refused.
  if (judged && name === 'PreSkillShellCommand')
    answer =
      judged.verdict.decision === 'deny' ? { ...answer, ...refusal(name, reasonFor(judged.verdict)) } : undefined;
  if (replaced) {
    const { output: updatedToolOutput, context: additionalContext } = replaced;
    answer = { hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput, additionalContext } };
  }
  return notices.length > 0 ? { ...answer, systemMessage: printable(notices.join('\n')) } : answer;
}

/** The hook's exact output for a verdict. `undefined` is no opinion. */
export function answerFor(call: Call, verdict: Verdict, echo = false): HookOutput | undefined {
  const { decision, updatedInput } = verdict;
  const deciding = decidingFindings(verdict);
  const denial =
    decision === 'deny' &&
    refusal(
      call.event,
      reasonFor(verdict),
      deciding.some(({ interrupt }) => interrupt),
    );

  if (call.phase === 'permission') {
    if (decision !== 'allow') return denial || undefined;
    const remembered = deciding.every(({ remember }) => remember) && sessionRule(call.tool, updatedInput ?? call.input);
    const extras = { ...(updatedInput && { updatedInput }), ...(remembered && { updatedPermissions: [remembered] }) };
    return { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow', ...extras } } };
  }

  const additionalContext = echo ? '' : contextFor(verdict, call.input);
  const said: Omit<PreToolUseOutput, 'hookEventName'> = {
    ...(decision !== 'pass' && { permissionDecision: decision, permissionDecisionReason: reasonFor(verdict) }),
    ...(updatedInput && !denial && { updatedInput }),
    ...(additionalContext && { additionalContext }),
  };
  return Object.keys(said).length > 0
    ? { ...denial, hookSpecificOutput: { hookEventName: 'PreToolUse', ...said } }
    : undefined;
}

/** Only a shell command has a permission entry that means this call and no other, and only if it holds no wildcard. */
function sessionRule(toolName: string, { command }: ToolInput): PermissionUpdate | undefined {
  if ((toolName !== 'Bash' && toolName !== 'PowerShell') || typeof command !== 'string' || command.includes('*'))
    return undefined;
  return { type: 'addRules', rules: [{ toolName, ruleContent: command }], behavior: 'allow', destination: 'session' };
}
