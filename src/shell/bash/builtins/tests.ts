import type { Word } from '../../../model/step.ts';
import { isLiteral } from '../../../model/text.ts';
import { calculate } from '../expand/arithmetic.ts';
import type { Context } from '../expand/context.ts';
import { bashPath } from '../paths.ts';
import type { Launch } from '../run/dispatch.ts';
import { runBuiltin } from '../run/invocations.ts';
import { decided, type Outcome, SLOT, withValues } from '../run/state.ts';
import { scalar } from '../run/values.ts';
import { cwdOf } from '../run/variables.ts';

export function test(launch: Launch): Outcome {
  const { context, words } = launch;
  runBuiltin(launch);
  const operands = words.slice(1, words[0]?.text === '[' ? -1 : undefined);
  for (const [index, { text }] of operands.entries()) {
    if (operands[index - 1]?.text === '-v' && text.includes('[')) calculate(context, text);
  }
  const closed = words[0]?.text !== '[' || words.at(-1)?.text === ']';
  return withMissingFile(context, operands) ?? decided(context.state, closed ? answerOf(operands) : undefined);
}

/** After `[ -f x ] ||`, writing `x` overwrites nothing, though it may be there now. */
export function withMissingFile(context: Context, words: readonly Word[]): Outcome | undefined {
  const negated = words[0]?.text === '!';
  const [operator, file, extra] = negated ? words.slice(1) : words;
  if (!file || extra || (operator?.text !== '-f' && operator?.text !== '-e') || file.glob !== undefined)
    return undefined;
  const { host } = context.frame.session;
  const path = bashPath(host.world, cwdOf(context), file.text);
  if (!isLiteral(path) || host.kind(path) !== 'file') return undefined;
  const { state } = context;
  const without = withValues(state, SLOT.missing, [scalar(path)]);
  return negated ? { ok: without, failed: state } : { ok: state, failed: without };
}

/** The answer of a simple test of known strings. It decides which state goes on, never which commands are reported. */
export function answerOf(words: readonly Word[]): boolean | undefined {
  if (words.length > 3 || !words.every((word) => isLiteral(word.text) && word.glob === undefined)) return undefined;
  const [first, second, third] = words.map((word) => word.text);
  if (third !== undefined) return compared(first ?? '', second, third);
  if (second !== undefined) return first === '-n' ? second !== '' : first === '-z' ? second === '' : undefined;
  return Boolean(first);
}

function compared(a: string, operator: string | undefined, b: string): boolean | undefined {
  if (operator === '=' || operator === '==' || operator === '!=') return (a === b) !== (operator === '!=');
  if (![a, b].every((text) => /^(?:0|-?[1-9]\d{0,14})$/.test(text))) return undefined;
  const holds = { '-eq': [0], '-ne': [-1, 1], '-lt': [-1], '-le': [-1, 0], '-gt': [1], '-ge': [0, 1] };
  return Object.entries(holds)
    .find(([name]) => name === operator)?.[1]
    .includes(Math.sign(Number(a) - Number(b)));
}

/** `let` */
export function arithmetic(launch: Launch): Outcome {
  const { context, words } = launch;
  runBuiltin(launch);
  const last = words
    .slice(1)
    .map((word) => calculate(context, word.text))
    .at(-1);
  return decided(context.state, last === undefined ? undefined : last !== 0n);
}
