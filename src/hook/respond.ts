// The one path from an agent's event to its answer.
import { type Agent, type AgentEvent, BadEvent, type Reply } from '../agents/agent.ts';
import { stateFolder } from '../agents/claude/locations.ts';
import { FAILURE } from '../agents/failure.ts';
import { reasonFor } from '../agents/wording.ts';
import { judge } from '../engine/judge.ts';
import type { ToolUse } from '../model/call.ts';
import type { Layer, Scope } from '../model/policy.ts';
import { printable } from '../model/text.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Environment } from '../model/world.ts';
import { commandFor } from '../policy/advice.ts';
import { UnusablePolicy } from '../policy/compiled/layers.ts';
import { settleDeferral } from '../records/approvals/deferral.ts';
import { recordVerdict } from '../records/audit/write.ts';
import { leaveNotice, takeNotice } from '../records/sessions/notices.ts';
import type { Parser } from '../shell/syntax/parser.ts';

export interface Hook<Answer = unknown> {
  readonly agent: Agent<Answer>;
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

/** It never throws: any fault gives a refusal. */
export async function respond<Answer>(input: unknown, hook: Hook<Answer>): Promise<Answer | undefined> {
  const { agent, env } = hook;
  try {
    const event = agent.eventFrom(input, env);
    return agent.answer(event, await replyTo(event, hook));
  } catch (thrown) {
    return agent.refusal(input, failureFrom(thrown));
  }
}

async function replyTo(event: AgentEvent, hook: Hook): Promise<Reply> {
  const state = stateFolder(hook.env);
  switch (event.kind) {
    case 'call': {
      const { notice, ...judged } = await decide(event, event.use, hook);
      const notices = judged.call.phase === 'before' ? [takeNotice(state, event.session), notice] : [];
      return { judged, notices: notices.filter((each) => each !== undefined) };
    }
    case 'prompt':
      return { stop: await attachmentDenial(event, hook), notices: [takeNotice(state, event.session) ?? []].flat() };
    case 'settings': {
      // No lower file can switch the managed hook off.
      const harm = hook.scope !== 'managed' && event.mayHoldHooks && hook.agent.harmInSettings(hook.scope, hook.env);
      if (!harm) return {};
      const stop = printable(
        `hookrail: this session keeps its old settings, because ${harm}. A new session will use the files as they are. ` +
          `If that is not meant, undo the change and run \`${commandFor(hook, 'init')}\`.`,
      );
      leaveNotice(state, event.session, stop);
      return { stop };
    }
  }
}

async function attachmentDenial(event: AgentEvent & { kind: 'prompt' }, hook: Hook): Promise<string | undefined> {
  for (const use of event.attached) {
    const { verdict } = await decide(event, use, hook);
    // Whoever typed the name has answered an ask.
    if (verdict.decision === 'deny' || (verdict.decision === 'ask' && !use.attended))
      return `The prompt attaches a file that Claude may not read. Send it without the @.\n${reasonFor(verdict)}`;
  }
  return undefined;
}

/** Judges one call, with approvals and the audit log. */
async function decide(
  event: AgentEvent,
  use: ToolUse,
  hook: Hook,
): Promise<NonNullable<Reply['judged']> & { notice?: string }> {
  const { agent, scope, env, parser } = hook;
  const world = agent.worldAt(use.cwd, env);
  const { project } = world;
  const [state, now] = [stateFolder(env), world.now()];
  const log = (verdict: Verdict, layers: readonly Layer[]): void =>
    recordVerdict(state, { call: use, verdict, layers, hook: scope, now, project });
  try {
    const layers = hook.layers(project);
    const call = agent.callOf(use);
    const adapted = agent.adapt(event, call, await judge(call, { layers, world, parser }), world, env);
    const taker = hook.library ? 'library' : scope;
    const verdict = settleDeferral(call, adapted.verdict, {
      ...adapted,
      stateFolder: state,
      project,
      hook: taker,
      now,
    });
    if (layers.some(({ policy }) => policy.settings.log)) log(verdict, layers);
    return { call, verdict, notice: hook.notice?.(layers, project) };
  } catch (thrown) {
    const finding = {
      rule: 'failure',
      layer: scope,
      decision: 'deny',
      matched: use.tool,
      reason: failureFrom(thrown),
    } as const;
    log({ decision: 'deny', findings: [finding], steps: [] }, []);
    throw thrown;
  }
}

function failureFrom(thrown: unknown): string {
  if (thrown instanceof BadEvent || thrown instanceof UnusablePolicy) return printable(`${FAILURE} ${thrown.message}`);
  const cause = (thrown instanceof Error ? thrown.message : String(thrown)).slice(0, 500).replace(/\.$/, '');
  return printable(
    `${FAILURE} ${cause}. If the call is well formed, ask the user to run \`policy compile\` and \`policy doctor\`.`,
  );
}
