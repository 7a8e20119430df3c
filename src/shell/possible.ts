import type { Step } from '../model/step.ts';
import { ANY, BELOW, FRESH, NAME } from '../model/text.ts';
import { MAX_POSSIBLE_VALUES, MAX_VALUE_COMBINATIONS } from './limits.ts';

/** Every value that something may have by now. Never empty. */
export type Possible<T> = readonly T[];

/** How the values of one type are kept few. */
export interface Lattice<T> {
  /** One value for both if they are the same but for where they came from: `a` itself, if `b` adds nothing. */
  blend(a: T, b: T): T | undefined;
  /** One value, with holes, that covers them all. */
  widen(values: Possible<T>): T;
}

/** What either branch may have left. It is `a` itself when `b` adds nothing. */
export function unite<T>(lattice: Lattice<T>, a: Possible<T>, b: Possible<T>): Possible<T> {
  if (a === b) return a;
  let all = a;
  for (const value of b) all = including(lattice, all, value);
  if (all.length <= MAX_POSSIBLE_VALUES) return all;
  return including(lattice, all.slice(0, MAX_POSSIBLE_VALUES - 1), lattice.widen(all.slice(MAX_POSSIBLE_VALUES - 1)));
}

function including<T>(lattice: Lattice<T>, values: Possible<T>, value: T): Possible<T> {
  for (const [index, known] of values.entries()) {
    const blended = known === value ? known : lattice.blend(known, value);
    if (blended !== undefined) return blended === known ? values : values.with(index, blended);
  }
  return [...values, value];
}

/** Picks one of the options. Within one run, the same array always gives the same pick. */
export type Choose = <T>(options: Possible<T>, widen: (options: Possible<T>) => T) => T;

/**
 * Calls `run` once for each combination of the choices that it makes, so code that deals with one value at a time
 * covers them all. When there are too many, a last run gets the widened value of every choice.
 */
export function eachChoice<R>(run: (choose: Choose) => R): Possible<R> {
  const results: R[] = [];
  const path: { index: number; readonly count: number }[] = [];
  do {
    const picked = new Map<unknown, number>();
    results.push(
      run(<T>(options: Possible<T>): T => {
        if (options.length === 1) return options[0] as T;
        if (!picked.has(options)) {
          path[picked.size] ??= { index: 0, count: options.length };
          picked.set(options, path[picked.size]?.index ?? 0);
        }
        return options[Math.min(picked.get(options) ?? 0, options.length - 1)] as T;
      }),
    );
    for (let last = path.at(-1); last && ++last.index === last.count; last = path.at(-1)) path.pop();
  } while (path.length > 0 && results.length < MAX_VALUE_COMBINATIONS);
  if (path.length > 0) results.push(run(widening));
  return results;
}

/** The choice that loses no possibility, only detail. */
export const widening: Choose = <T>(options: Possible<T>, widen: (options: Possible<T>) => T): T =>
  options.length === 1 ? (options[0] as T) : widen(options);

/** The narrowest text with holes that covers all of `texts`. */
export function widenText(texts: Possible<string>): string {
  const [first = ''] = texts;
  if (texts.every((text) => text === first)) return first;
  if (texts.every(isNumber)) return FRESH;
  let shared = first.length;
  for (const text of texts) {
    let at = 0;
    while (at < shared && text[at] === first[at]) at++;
    shared = at;
  }
  const start = first.slice(0, shared);
  const rests = texts.map((text) => text.slice(shared));
  const strays = (rest: string): boolean => /^[/-]|\.\.|[\s\uFDD0]/.test(rest) || (start + rest).endsWith('..');
  if (rests.some(strays) || texts.includes('')) return start.endsWith(ANY) ? start : start + ANY;
  return start + (rests.some((rest) => rest.includes('/') || rest.includes(BELOW)) ? BELOW : NAME);
}

/** True for an integer, known or made up. */
export const isNumber = (text: string): boolean => /^-?[\d\uFDD3]+$/.test(text);

export const TEXTS: Lattice<string> = { blend: (a, b) => (a === b ? a : undefined), widen: widenText };

/** The steps of both, each once. It is `a` itself when `b` adds nothing. */
export function uniteSteps(a: readonly Step[] = [], b: readonly Step[] = []): readonly Step[] {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  const all = new Set([...a, ...b]);
  return all.size === a.length ? a : [...all];
}
