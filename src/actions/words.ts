import type { Step, Stream, Word } from '../model/step.ts';

/** The part of a word from `start` on. It has no range, since it is not a word of the source. */
export function restOf(word: Word, start: number): Word {
  if (start === 0) return word;
  const head = word.text.slice(0, start);
  const glob = word.glob?.startsWith(head) ? word.glob.slice(start) : undefined;
  return { text: word.text.slice(start), glob, from: word.from };
}

/** Other text with the same provenance. */
export const reworded = (word: Word, text: string): Word => ({ text, from: word.from });

export function feedersOf(parts: readonly (Pick<Word, 'from'> | undefined)[]): Step[] {
  const feeders = new Set<Step>();
  for (const part of parts) if (part?.from) for (const step of part.from) feeders.add(step);
  return [...feeders];
}

export const joined = (words: readonly Word[], between = ' '): Stream => ({
  text: words.map(({ text }) => text).join(between),
  from: feedersOf(words),
});

export const linesOf = (text: string): string[] => text.split(/\r?\n|\0/).filter((line) => line !== '');

export const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** The text as one word of Bash. */
export const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A stream whose text is worked out on first use, since most output is never looked at. */
export function lazyStream(from: readonly Step[], compute: () => string): Stream {
  let text: string | undefined;
  return {
    from,
    get text() {
      text ??= compute();
      return text;
    },
  };
}

/** The steps, and all that feed them however indirectly. */
export function withFeeders(steps: readonly Step[] = []): Step[] {
  const all = new Set(steps);
  for (const step of all) for (const earlier of step.from) all.add(earlier);
  return [...all];
}

/** Splits at blanks and removes quotes, as xargs does and as git does for an alias. Nothing is expanded. */
export const blankSeparated = (text: string): string[] =>
  (text.match(/(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s\0])+/g) ?? []).map((item) =>
    item.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'),
  );

/** Text that Bash would read as just these words. */
export const asShellText = (words: readonly Word[]): string => words.map(({ text }) => quoted(text)).join(' ');
