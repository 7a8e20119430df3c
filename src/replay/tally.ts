import { isDeepStrictEqual } from 'node:util';
import type { PastCall } from '../agents/claude/transcripts.ts';
import { cached } from '../model/cached.ts';
import type { ToolUse } from '../model/call.ts';
import { type Decision, type Scope, strictness } from '../model/policy.ts';
import type { Finding } from '../model/verdict.ts';
import type { Matched, Outcome } from './workers.ts';

interface Example extends Pick<ToolUse, 'tool' | 'input' | 'cwd' | 'session'> {
  readonly matched: string;
  readonly time?: string;
}

/** The calls on which one rule had one effect. */
export interface Group {
  readonly rule: string;
  readonly layer: Scope;
  readonly decision: Decision;
  readonly audit?: boolean;
  readonly rewrote?: boolean;
  /** In a comparison, what the baseline did. */
  readonly before?: Pick<Group, 'decision' | 'rewrote'>;
  calls: number;
  readonly examples: Example[];
}

export interface Tallied {
  readonly decisions: Readonly<Record<Decision, number>>;
  /** Largest first. Outside a comparison, a call counts for each rule that matched it. */
  readonly rules: readonly Group[];
}

interface Tally {
  add(past: PastCall, matched: Matched): void;
  addSilent(calls: number): void;
  calls(): number;
  result(): Tallied;
}

/** What a rule did to a call, with the text that it matched. */
type Effect = Omit<Group, 'calls' | 'examples'> & Pick<Finding, 'matched'>;

export function createTally(maxExamples: number): Tally {
  const decisions = { deny: 0, defer: 0, ask: 0, pass: 0, allow: 0 };
  const groups = new Map<string, Group>();
  return {
    add({ call: { tool, cwd, session }, time }, { input, before, after }) {
      decisions[after.decision]++;
      for (const { matched, ...effect } of before ? changeFrom(before, after) : effectsOf(after)) {
        const group = cached(groups, JSON.stringify(effect), () => ({ ...effect, calls: 0, examples: [] }));
        const { examples } = group;
        group.calls++;
        if (examples.length < maxExamples && !examples.some((each) => each.matched === matched)) {
          examples.push({ tool, input, matched, cwd, session, time });
        }
      }
    },
    addSilent(calls) {
      decisions.pass += calls;
    },
    calls: () => Object.values(decisions).reduce((sum, calls) => sum + calls),
    result: () => ({ decisions, rules: [...groups.values()].sort((a, b) => b.calls - a.calls) }),
  };
}

/** One for each rule that mattered. */
function effectsOf(outcome: Outcome): Effect[] {
  const effects = new Map<string, Effect>();
  for (const { rule, layer, decision, audit, rewrote, matched } of outcome.findings) {
    // An allow for one step of a call grants nothing by itself.
    const decided = decision === 'allow' ? outcome.decision === 'allow' : decision !== 'pass';
    if (audit || rewrote || decided) {
      cached(effects, `${layer} ${rule}`, () => ({ rule, layer, decision, audit, rewrote, matched }));
    }
  }
  return [...effects.values()];
}

function changeFrom(before: Outcome, after: Outcome): Effect[] {
  if (before.decision === after.decision && isDeepStrictEqual(before.updatedInput, after.updatedInput)) return [];
  const { rule = 'default', layer = 'project', matched = '' } = causeOfChange(before, after) ?? {};
  const summary = ({ decision, updatedInput }: Outcome): Pick<Group, 'decision' | 'rewrote'> => ({
    decision,
    rewrote: updatedInput && true,
  });
  return [{ rule, layer, ...summary(after), before: summary(before), matched }];
}

/** The rule that began or ceased to decide the call: the one behind the verdict that is further from silence. */
function causeOfChange(before: Outcome, after: Outcome): Finding | undefined {
  const force = ({ decision }: Outcome): number => (decision === 'allow' ? 1.5 : strictness(decision));
  const leading = force(before) > force(after) ? [before, after] : [after, before];
  const onlyRewritten = before.decision === after.decision;
  return leading.flatMap(({ findings }) => findings).find(({ audit, rewrote }) => (onlyRewritten ? rewrote : !audit));
}
