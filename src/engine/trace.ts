import type { Call } from '../model/call.ts';
import type { Layer, Matchers, Origin, Rule, Scope } from '../model/policy.ts';
import type { Step } from '../model/step.ts';
import { FACTS, factsOf } from './facts.ts';
import { CERTAIN } from './fit.ts';
import { type Court, readCall, sceneOf } from './judge.ts';
import { catches } from './match.ts';
import { commandFit } from './match-command.ts';
import { plainCatches } from './match-plain.ts';
import { rulesThatMayMatch } from './rule-keys.ts';
import type { Scene } from './scene.ts';
import { exceptionsTo, grants, tryRule } from './try-rule.ts';

export interface NearMiss {
  readonly rule: string;
  readonly layer: Scope;
  readonly origin: Origin;
  /** The source text of the step. */
  readonly step: string;
  readonly why: string;
}

export interface Trace {
  /** For each step of the verdict, what `when` can name. `file` and `host` are the step's first. */
  readonly facts: readonly Readonly<Record<string, unknown>>[];
  readonly nearMisses: readonly NearMiss[];
}

/** What `explain` shows beside the verdict. It throws `LimitExceeded` for a call that `judge` finds too large. */
export async function trace(call: Call, court: Court): Promise<Trace> {
  let facts: Trace['facts'] | undefined;
  const nearMisses: NearMiss[] = [];
  for (const [at, { scope, policy }] of court.layers.entries()) {
    const steps = await readCall(call, policy, court);
    const scene = sceneOf(call, policy, steps, court.world);
    facts ??= steps.map((step) =>
      factsOf(Object.keys(FACTS), { step, fit: CERTAIN, file: step.files[0], connection: step.connections[0] }, scene),
    );
    const layers = court.layers.slice(at);
    for (const step of steps) {
      for (const rule of rulesThatMayMatch(step, scene)) {
        if (!concerns(rule.match, step, scene) || (await tryRule(rule, step, layers, scene))) continue;
        const why = await whyNot(rule, step, layers, scene);
        nearMisses.push({ rule: rule.id, layer: scope, origin: rule.origin, step: step.text, why });
      }
    }
  }
  return { facts: facts ?? [], nearMisses };
}

/** The rule is about this program and subcommand, or this very file, host or tool. */
function concerns({ command, files, connects, tool }: Matchers, step: Step, scene: Scene): boolean {
  const actual = step.command;
  if (command)
    return command.some(
      (pattern) =>
        actual && commandFit({ ...pattern, options: [], operands: [], dashes: false }, actual, scene) === CERTAIN,
    );
  const main: Matchers | undefined = files ? { files } : connects ? { connects } : tool && { tool };
  return main !== undefined && plainCatches(main, step, scene).some(({ fit }) => fit === CERTAIN);
}

const MISSES: readonly (readonly [keyof Matchers, string])[] = [
  ['tool', 'it is for another tool'],
  ['command', 'the command lacks an option or an operand that it names'],
  ['files', 'the step touches no file that it names, in the way that it names'],
  ['connects', 'the step connects to no host that it names'],
  ['via', 'the command runs through no wrapper that it names'],
  ['vars', 'no variable that it names is set for the command'],
  ['expands', 'the command expands no variable that it names'],
  ['shown', '`shown` does not hold'],
  ['readonly', '`readonly` does not hold'],
  ['from', 'nothing that `from` names feeds the step'],
  ['executes', 'the step runs no code from what `executes` names'],
  ['content', '`content` does not match'],
  ['except', '`except` covers the step'],
  ['when', '`when` is false'],
];

/** Adds the rule's matchers one at a time, to find the first that loses the step. */
async function whyNot(rule: Rule, step: Step, layers: readonly Layer[], scene: Scene): Promise<string> {
  if (rule.on !== undefined && rule.on !== scene.call.event) return `it applies only on ${rule.on}`;
  const holds = async (matchers: Matchers, exceptions: Matchers[] = []): Promise<boolean> =>
    (await catches(matchers, plainCatches(matchers, step, scene), scene, exceptions)).length > 0;
  let matchers: Matchers = {};
  for (const [key, why] of MISSES) {
    matchers = { ...matchers, [key]: rule.match[key] };
    if (!(await holds(matchers))) return why;
  }
  for (const { match, origin } of exceptionsTo(rule, layers, scene.world.now())) {
    if (!(await holds(matchers, [match]))) return `the exception at ${origin.file}:${origin.line} covers the step`;
  }
  if (grants(rule))
    return 'a grant must name every operand, option, variable, wrapper and redirect, and all must be known';
  return `it only might match, and ${step.script ? 'in a script only certain matches count' : `\`unresolved\` is ${rule.unresolved}`}`;
}
