// The one path from an agent's event to its answer.
import type { AgentEvent, Reply } from '../agents/agent.ts';
import { reasonFor } from '../agents/wording.ts';
import { printable } from '../model/text.ts';
import { commandFor } from '../policy/advice.ts';
import { isClaimed, isFirst } from '../records/sessions/claims.ts';
import { leaveNotice, takeNotice } from '../records/sessions/notices.ts';
import { decide } from './decide.ts';
import { failureFrom } from './failure.ts';
import type { Hook } from './hook.ts';
import { maskOutput } from './masking.ts';
import { checkpoint } from './saving.ts';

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
    case 'output':
      if (!getsOutput(event, hook)) isFirst(state, new Date(), event.session, ['output', hook.scope]);
      return maskOutput(event, hook);
    case 'prompt': {
      const stop = await attachmentDenial(event, hook);
      const notices = [takeNotice(state, event.session), stop === undefined ? checkpointAt(event, hook) : undefined];
      return { stop, notices: notices.filter((text) => text !== undefined) };
    }
    case 'settings': {
      // No lower file can switch the managed hook off.
      if (hook.scope === 'managed' || !event.mayHoldHooks) return {};
      const harm = hook.agent.harmInSettings(hook.scope, hook.env, getsOutput(event, hook));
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

/** Nothing else shows which events the settings of a running session register. */
const getsOutput = ({ session }: AgentEvent, { state, scope }: Hook): boolean =>
  isClaimed(state, new Date(), session, ['output', scope]);

async function attachmentDenial(event: AgentEvent & { kind: 'prompt' }, hook: Hook): Promise<string | undefined> {
  for (const use of event.attached) {
    const verdict = (await decide(event, use, hook)).judged?.verdict;
    // Whoever typed the name has answered an ask.
    if (verdict?.decision === 'deny' || (verdict?.decision === 'ask' && !use.attended))
      return `The prompt attaches a file that Claude may not read. Send it without the @.\n${reasonFor(verdict)}`;
  }
  return undefined;
}

/** Gives what the user should be told of it. A policy that cannot be used is reported at the first call, and stops no prompt. */
function checkpointAt({ session, cwd }: AgentEvent & { kind: 'prompt' }, hook: Hook): string | undefined {
  const { agent, name, env, state } = hook;
  try {
    const { layers, project } = hook.inForce(cwd);
    if (!layers.some(({ policy }) => policy.settings.saves?.checkpoints)) return undefined;
    const world = agent.worldAt(cwd, env, project);
    const now = world.now();
    // A prompt has no id, but its hooks start together.
    if (!isFirst(state, now, session, ['checkpoint', Math.floor(now.getTime() / 5000)], name)) return undefined;
    const notice = checkpoint({ state, session, layers, world, env });
    return notice && isFirst(state, now, session, notice) ? notice : undefined;
  } catch {
    return undefined;
  }
}
