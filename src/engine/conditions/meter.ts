import type jsonata from 'jsonata';
import { CHARACTERS_PER_ITEM, CHARACTERS_PER_STEP } from '../limits.ts';

/** JSONata's own guard is a timeout, which a busy machine would trip. This counts steps and sizes instead. */

/** The binding that holds an evaluation's budget. No expression can spell this name. */
export const SPEND = ' spend';

export function charge(frame: jsonata.Environment, characters: number): void {
  (frame.lookup(SPEND) as (steps: number) => void)(characters / CHARACTERS_PER_STEP);
}

const sizes = new WeakMap<object, number>();

/** A part that is shared counts each time, as it would for `$string` or `=`, but is measured once. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return CHARACTERS_PER_ITEM + value.length;
  if (typeof value !== 'object' || value === null) return CHARACTERS_PER_ITEM;
  let size = sizes.get(value);
  if (size === undefined) {
    // A function refers to itself by way of its environment.
    sizes.set(value, CHARACTERS_PER_ITEM);
    size = Object.values(value).reduce<number>((sum, part) => sum + sizeOf(part), CHARACTERS_PER_ITEM);
    sizes.set(value, size);
  }
  return size;
}

const lengthOf = (value: unknown): number => (typeof value === 'string' || Array.isArray(value) ? value.length : 0);

/** A picture becomes a backtracking regular expression, which may try every way to share the text among its parts. */
function waysToRead(text: unknown, picture: unknown): number {
  const parts = typeof picture === 'string' ? picture.split('[').length - 1 : 0;
  let ways = 1;
  for (let at = 0; at < Math.min(parts, lengthOf(text) / 2); at++) ways *= (lengthOf(text) - at) / (at + 1);
  return ways;
}

/** The functions whose work can far exceed the size of their arguments, so that it is charged beforehand. */
const COSTS: Readonly<Record<string, (first: unknown, second: unknown) => number>> = {
  distinct: (items) => (lengthOf(items) * sizeOf(items)) / 2,
  join: (items, separator) => lengthOf(items) * lengthOf(separator),
  toMillis: waysToRead,
};

interface Builtin {
  implementation(this: jsonata.Focus, first: unknown, second: unknown): unknown;
}

export async function meter(expression: jsonata.Expression, source: string, compile: typeof jsonata): Promise<void> {
  const afterStep = (_node: unknown, _input: unknown, frame: jsonata.Environment, result: unknown): void =>
    charge(frame, CHARACTERS_PER_STEP + sizeOf(result));
  expression.assign(Symbol.for('jsonata.__evaluate_exit') as unknown as string, afterStep);

  for (const [name, costOf] of Object.entries(COSTS)) {
    if (!source.includes(name)) continue;
    const builtin: Builtin = await compile(`$${name}`).evaluate({});
    const implementation: Builtin['implementation'] = function (first, second) {
      charge(this.environment, costOf(first, second));
      return builtin.implementation.call(this, first, second);
    };
    expression.assign(name, { ...builtin, arity: builtin.implementation.length, implementation });
  }
}
