import { MAX_PATTERN_SPELLINGS, MAX_UNTRUSTED_WORK } from './limits.ts';
import { Mistake } from './problems.ts';

/** Counts characters as aliases, lists and choices multiply them, and throws a `Mistake` when they are too many. */
export type Spend = (characters: number) => void;

/** What a declared program counts for: one that is `like` another gets a copy of its data. */
export const PROGRAM_SIZE = 4000;

export function budgetFor(untrusted: boolean | undefined): Spend {
  let left = untrusted ? MAX_UNTRUSTED_WORK : Number.POSITIVE_INFINITY;
  return (characters) => {
    left -= characters;
    if (left < 0) throw new Mistake('the policy is too large, with its aliases, lists and choices written out.');
  };
}

/** Spends the size of parsed YAML, in which one value may stand in many places. */
export function spendOn(data: unknown, spend: Spend): void {
  spend(typeof data === 'string' ? data.length + 1 : 1);
  if (typeof data !== 'object' || data === null) return;
  for (const [key, value] of Object.entries(data)) {
    spend(key.length);
    spendOn(value, spend);
  }
}

/** About the size of a pattern with its choices, `a|b` and `{a,b}`, multiplied out. */
export function spelledSize(pattern: string): number {
  const spellings = pattern.split(/[\s{]/).reduce((count, part) => count * part.split(/[|,]/).length, 1);
  const length = pattern.replace(/[|,][^\s{}|,]*/g, '').length;
  return pattern.length + length * Math.min(spellings, MAX_PATTERN_SPELLINGS);
}

/** About the size of the regular expressions in a text, with each `{n}` written out. */
export const regexSize = (text: string): number =>
  [...text.matchAll(/(\)?)\{(?:\d+,)?(\d+),?\}/g)].reduce(
    (size, [, group, count]) => size + Number(count) * (group ? text.length : 1),
    text.length,
  );
