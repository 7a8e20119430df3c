import type { Word } from '../../../model/step.ts';
import { BELOW, isKnown, NAME } from '../../../model/text.ts';
import { cwdOf } from '../run/variables.ts';
import type { Context } from './context.ts';

/** Text with holes that covers all that a glob may match. */
export const withHoles = (glob: string): string =>
  glob.replace(/\\(.)|(\*\*)|[*?]|\[[!^]?.[^\]]{0,64}\]/gs, (_, escaped, deep) => escaped ?? (deep ? BELOW : NAME));

/** The word as plain text, for uses that cannot keep a glob. */
export const plainText = (word: Pick<Word, 'text' | 'glob'>): string =>
  word.glob === undefined ? word.text : withHoles(word.glob);

/** Replaces each glob with its matches, where the shell itself uses them. It is kept for none, and for those left out. */
export function withMatches(context: Context, words: readonly Word[]): Word[] {
  return words.flatMap((word): Word | Word[] => {
    if (word.glob === undefined) return word;
    const matches = context.frame.session.host.expand(word.glob, cwdOf(context)) ?? [];
    return matches.length > 0 ? matches.map((text) => (isKnown(text) ? { text, from: word.from } : word)) : word;
  });
}

const CLASSES: Readonly<Record<string, string>> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  blank: ' \t',
  digit: '0-9',
  lower: 'a-z',
  space: ' \t-\r',
  upper: 'A-Z',
  word: 'a-zA-Z0-9_',
  xdigit: '0-9a-fA-F',
};

/** Writes `[[:digit:]]` as `[0-9]`, and a class that has no such spelling as any character. */
export function withoutClasses(glob: string): string {
  if (!glob.includes('[:')) return glob;
  return glob.replace(/\[:([a-z]+):\]/g, (_, name) =>
    Object.hasOwn(CLASSES, name) ? `${CLASSES[name]}` : '\x01-\uffff',
  );
}
