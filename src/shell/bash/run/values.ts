import type { Step, Word } from '../../../model/step.ts';
import { ANY } from '../../../model/text.ts';
import { type Lattice, type Possible, uniteSteps, widenText } from '../../possible.ts';

/** What a variable holds. A string is an array of one, and an unset variable an array of none. */
export interface Value {
  /** An item that `spreads` stands for any number of them. */
  readonly items: readonly Word[];
  /** The key of each item, where they are not 0, 1, 2... */
  readonly keys?: readonly string[];
  /** The option letters of `declare` that are in force. */
  readonly flags: string;
  /** It stands for all that a loop may go on to assign. */
  readonly widened?: boolean;
}

export const UNSET: Value = { items: [], flags: '' };

export const UNKNOWN: Value = { items: [{ text: ANY, spreads: true }], flags: '' };

export const scalar = (text: string, flags = ''): Value => ({ items: [{ text }], flags });

export const keysOf = (value: Value): readonly string[] => value.keys ?? value.items.map((_, index) => String(index));

export function stepsIn(words: readonly Word[]): readonly Step[] {
  const lists = words.filter((word) => word.from?.length);
  if (lists.length <= 1) return lists[0]?.from ?? [];
  return [...new Set([...new Set(lists.map((word) => word.from ?? []))].flat())];
}

export function widenWords(words: Possible<Word>): Word {
  const text = words.some((word) => word.glob) ? ANY : widenText(words.map((word) => word.text));
  return { text, from: stepsIn(words) };
}

const sameWord = (a: Word, b: Word | undefined): boolean =>
  a.text === b?.text && a.glob === b.glob && !a.spreads === !b.spreads;

export const VALUES: Lattice<Value> = {
  blend(a, b) {
    if (a.flags !== b.flags || a.items.length !== b.items.length || a.keys?.join() !== b.keys?.join()) return undefined;
    if (!a.items.every((item, index) => sameWord(item, b.items[index]))) return undefined;
    const items = a.items.map((item, index) => {
      const from = uniteSteps(item.from, b.items[index]?.from);
      return from.length === (item.from?.length ?? 0) ? item : { ...item, from };
    });
    return items.every((item, index) => item === a.items[index]) ? a : { ...a, items };
  },
  widen(values) {
    const flags = [...new Set(values.flatMap((value) => [...value.flags]))].filter((flag) => flag !== 'r').join('');
    const items = values.flatMap((value) => (value.items.length > 0 ? value.items : [{ text: '' }]));
    const single = values.every(({ items, keys }) => items.length === 1 && !items[0]?.spreads && !keys);
    return { items: [single ? widenWords(items) : { text: ANY, spreads: true, from: stepsIn(items) }], flags };
  },
};
