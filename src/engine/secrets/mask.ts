import { endsWord, type NamedRange, placesOf, startsWord, tokensIn } from '../../model/tokens.ts';

export const MASK_START = '[hookrail-masked:';

/** `[hookrail-masked:NAME]` is how one writes about masks, and is none. */
export const masksIn = (text: string): string[] =>
  (text.includes(MASK_START) && text.match(/\[hookrail-masked:(?!NAME\])\w[\w./-]*\]/g)) || [];

/** Finds further secrets, as a policy's own patterns do. */
export type Finder = (text: string) => readonly NamedRange[];

export interface Secrets {
  /** Each value, with the name of its variable. */
  readonly values: ReadonlyMap<string, string>;
  readonly patterns?: readonly Finder[];
}

export interface Masked {
  readonly text: string;
  /** Of what was masked, each once. */
  readonly names: string[];
}

/** A shorter value might be part of another word by chance. */
const MIN_LENGTH_INSIDE_WORD = 12;

/** A value as programs print it: plain, in JSON, in a URL, and in base64. */
export function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const inUrl = encodeURIComponent(bytes.toString());
  return [...new Set([value, JSON.stringify(value).slice(1, -1), inUrl, bytes.toString('base64')])];
}

/** Where `text` holds a secret. The ranges may overlap, and those with a variable's name come first. */
export function secretsIn(text: string, { values, patterns = [] }: Secrets): NamedRange[] {
  const known = [...values].flatMap(([value, name]) =>
    spellingsOf(value).flatMap((spelling) =>
      placesOf(spelling, text)
        .map((start) => ({ name, start, end: start + spelling.length }))
        .filter(
          ({ start, end }) =>
            value.length >= MIN_LENGTH_INSIDE_WORD || (startsWord(text, start) && endsWord(text, end)),
        ),
    ),
  );
  return [...known, ...patterns.flatMap((find) => find(text)), ...tokensIn(text)];
}

/** Gives a function that puts a mask in the place of each secret. Every line of the text keeps its number. */
export const masker =
  (secrets: Secrets) =>
  (text: string): Masked => {
    const names = new Set<string>();
    let masked = '';
    let at = 0;
    for (const { name, start, end } of secretsIn(text, secrets).sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (end <= Math.max(at, start)) continue;
      const from = Math.max(at, start);
      masked += text.slice(at, from) + text.slice(from, end).replace(/[^\r\n]+/g, () => `${MASK_START}${name}]`);
      names.add(name);
      at = end;
    }
    return { text: masked + text.slice(at), names: [...names] };
  };
