// The one path from an agent's event to its answer.

import { type Agent, type AgentEvent, BadEvent, type Reply } from '../agents/agent.ts';
import { FAILURE } from '../agents/failure.ts';
import { reasonFor } from '../agents/wording.ts';
import { judge } from '../engine/judge.ts';
import type { ToolUse } from '../model/call.ts';
import type { Layer, Scope } from '../model/policy.ts';
import { printable } from '../model/text.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Environment } from '../model/world.ts';
import { commandFor } from '../policy/advice.ts';
import { UnusablePolicy } from '../policy/compiled/read.ts';
import { settleDeferral } from '../records/approvals/deferral.ts';
import { isSilentPass, recordVerdict } from '../records/audit/write.ts';
import { isFirst } from '../records/sessions/claims.ts';
import { leaveNotice, takeNotice } from '../records/sessions/notices.ts';
import type { Parser } from '../shell/syntax/parser.ts';

export interface Hook<Answer = unknown> {
  readonly agent: Agent<Answer>;
  readonly scope: Scope;
  /** Tells it from the other hooks that judge the same call. In an SDK host it is `library`. */
  readonly name: string;
  readonly env: Environment;
  readonly parser: Parser;
  /** The folder of the log and the approvals. */
  readonly state: string;
  /** If it throws, the call is denied. */
  inForce(cwd: string): InForce;
}

export interface InForce {
  /** Highest first. */
  readonly layers: readonly Layer[];
  /** The project's root, if the session began somewhere else. */
  readonly project?: string;
  readonly notices?: readonly Notice[];
}

/** Something to tell the user, whatever the verdict. */
export interface Notice {
  readonly text: string;
  readonly oncePerSession?: boolean;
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
  const { state } = hook;
  switch (event.kind) {
    case 'call':
      return decide(event, event.use, hook);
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
    const verdict = (await decide(event, use, hook)).judged?.verdict;
    // Whoever typed the name has answered an ask.
    if (verdict?.decision === 'deny' || (verdict?.decision === 'ask' && !use.attended))
      return `The prompt attaches a file that Claude may not read. Send it without the @.\n${reasonFor(verdict)}`;
  }
  return undefined;
}

/** Judges one call, with approvals and the audit log. */
async function decide(event: AgentEvent, use: ToolUse, hook: Hook): Promise<Reply> {
  const { agent, scope, name, env, parser, state } = hook;
  let world = agent.worldAt(use.cwd, env);
  const now = world.now();
  const isNew = (about: string): boolean =>
    isFirst(state, now, event.session, [event.name, use.id, use.input, about], name);
  const log = (verdict: Verdict, layers: readonly Layer[]): void =>
    recordVerdict(state, { call: use, verdict, layers, hook: scope, now, project: world.project });
  try {
    const { layers, project, notices = [] } = hook.inForce(use.cwd);
    if (layers.length === 0) return {};
    if (project) world = agent.worldAt(use.cwd, env, project);
    const call = agent.callOf(use);
    const adapted = agent.adapt(event, call, await judge(call, { layers, world, parser }), world, env);
    const verdict = settleDeferral(call, adapted.verdict, {
      ...adapted,
      stateFolder: state,
      project: world.project,
      hook: name === 'library' ? name : scope,
      now,
    });
    const echo =
      !isSilentPass(verdict) && !isNew([verdict.decision, ...verdict.findings.map(({ rule }) => rule)].join());
    if (!echo && layers.some(({ policy }) => policy.settings.log)) log(verdict, layers);
    if (event.kind !== 'call' || call.phase !== 'before') return { judged: { call, verdict }, echo };
    const told = notices.filter(({ text, oncePerSession }) =>
      oncePerSession ? isFirst(state, now, event.session, text) : isNew(text),
    );
    const texts = [takeNotice(state, event.session) ?? [], told.map(({ text }) => text)].flat();
    return { judged: { call, verdict }, echo, notices: texts };
  } catch (thrown) {
    const finding = {
      rule: 'failure',
      layer: scope,
      decision: 'deny',
      matched: use.tool,
      reason: failureFrom(thrown),
    } as const;
    if (isNew('failure')) log({ decision: 'deny', findings: [finding], steps: [] }, []);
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
