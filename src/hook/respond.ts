import { answerFor } from '../agents/claude/answer.ts';
import { whatDropsAsk } from '../agents/claude/dropped-ask.ts';
import { type Environment, settingsFiles, stateFolder } from '../agents/claude/locations.ts';
import type { HookOutput } from '../agents/claude/output.ts';
import { denialByEntry } from '../agents/claude/permissions/denial.ts';
import { BadEvent, callFrom } from '../agents/claude/read-event.ts';
import { FAILURE, refusal } from '../agents/claude/refusal.ts';
import { judge } from '../engine/judge.ts';
import { realWorld } from '../machine/real-world.ts';
import type { Call } from '../model/call.ts';
import { type Layer, restricts, type Scope } from '../model/policy.ts';
import { printable } from '../model/text.ts';
import type { Finding, Verdict } from '../model/verdict.ts';
import type { World } from '../model/world.ts';
import { UnusablePolicy } from '../policy/compiled/layers.ts';
import { settleDeferral } from '../records/approvals/deferral.ts';
import { recordVerdict } from '../records/audit/write.ts';
import type { Parser } from '../shell/syntax/parser.ts';

export interface Hook {
  readonly scope: Scope;
  /** It runs in an SDK host, perhaps beside the installed hook of the same scope. */
  readonly library?: boolean;
  readonly env: Environment;
  readonly parser: Parser;
  /** Highest first. If it throws, the call is denied. */
  layers(project: string): readonly Layer[];
  /** Something to tell the user, whatever the verdict. */
  notice?(layers: readonly Layer[], project: string): string | undefined;
}

/**
 * Answers one event, with approvals and the audit log. It never throws: any fault gives a deny. A command `inSkill`
 * can only run as it is or be refused.
 */
export async function respond(event: unknown, hook: Hook, inSkill = false): Promise<HookOutput | undefined> {
  const { scope, env, parser } = hook;
  let call: Call | undefined;
  try {
    call = callFrom(event, env);
    const world = realWorld({ cwd: call.cwd, env });
    const { project } = world;
    const layers = hook.layers(project);
    const now = world.now();
    const judged = keepingNativeRules(call, await judge(call, { layers, world, parser }), world, env);
    const taker = hook.library ? 'library' : scope;
    const cannotAsk = inSkill ? "Claude Code has no prompt for a skill's command." : whyAskIsLost(call, judged, world);
    const context = {
      stateFolder: stateFolder(env),
      project,
      hook: taker,
      env,
      now,
      cannotAsk,
      cannotPark: inSkill,
    } as const;
    const verdict = settleDeferral(call, inSkill ? withoutRewrite(call, judged) : judged, context);
    if (layers.some(({ policy }) => policy.settings.log)) {
      recordVerdict(stateFolder(env), { call, verdict, layers, hook: scope, now, project });
    }
    const answer = answerFor(call, verdict);
    const notice = call.event === 'PreToolUse' && hook.notice?.(layers, project);
    return notice ? { ...answer, systemMessage: printable(notice) } : answer;
  } catch (thrown) {
    const reason = printable(`${FAILURE} ${causeOf(thrown)}`);
    if (call) recordFailure(call, reason, hook);
    const name = (event as { hook_event_name?: unknown } | null)?.hook_event_name;
    return refusal(name === 'PermissionRequest' ? name : 'PreToolUse', reason);
  }
}

function whyAskIsLost(call: Call, { decision, steps }: Verdict, world: World): string | undefined {
  if (call.event !== 'PreToolUse' || (decision !== 'ask' && decision !== 'defer')) return undefined;
  const cause = whatDropsAsk(call, steps, world);
  return cause && `In ${call.mode} mode, Claude Code skips the prompt for a call that ${cause}.`;
}

/** A skill's command has no other field to set, and running it unchanged would get round the rule. */
function withoutRewrite({ input }: Call, verdict: Verdict): Verdict {
  const { updatedInput, steps } = verdict;
  if (!updatedInput) return verdict;
  const { command } = updatedInput;
  if (command === input.command) return { ...verdict, updatedInput: undefined };
  const instead = `A skill's command cannot be rewritten. Change it in the skill to: ${command}`;
  const findings = verdict.findings.map(
    (finding): Finding => (finding.rewrote ? { ...finding, decision: 'deny', instead, rewrote: false } : finding),
  );
  return { decision: 'deny', findings, steps };
}

/** The client checks its own rules against the rewritten input only, so a rewrite could slip a call past them. */
function keepingNativeRules(call: Call, verdict: Verdict, world: World, env: Environment): Verdict {
  const native = verdict.updatedInput && denialByEntry(call, verdict.steps, settingsFiles(world.project, env), world);
  if (!native) return verdict;
  const findings = verdict.findings
    .filter(({ rewrote }) => rewrote)
    .map((finding) => ({ ...finding, ...native, rewrote: false }));
  if (native.decision === 'deny') return { decision: 'deny', findings, steps: verdict.steps };
  // A PermissionRequest is already the question that an ask rule wants.
  if (restricts(verdict.decision) || call.event === 'PermissionRequest') return verdict;
  return { ...verdict, decision: 'ask', findings: [...findings, ...verdict.findings] };
}

function causeOf(thrown: unknown): string {
  if (thrown instanceof BadEvent || thrown instanceof UnusablePolicy) return thrown.message;
  const cause = (thrown instanceof Error ? thrown.message : String(thrown)).slice(0, 500).replace(/\.$/, '');
  return `${cause}. If the call is well formed, ask the user to run \`policy compile\` and \`policy doctor\`.`;
}

function recordFailure(call: Call, reason: string, { scope, env }: Hook): void {
  const finding = { rule: 'failure', layer: scope, decision: 'deny', matched: call.tool, reason } as const;
  const verdict: Verdict = { decision: 'deny', findings: [finding], steps: [] };
  recordVerdict(stateFolder(env), {
    call,
    verdict,
    layers: [],
    hook: scope,
    now: new Date(),
    project: env.CLAUDE_PROJECT_DIR,
  });
}
