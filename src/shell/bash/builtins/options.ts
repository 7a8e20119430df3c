import type { Word } from '../../../model/step.ts';

export interface Options {
  /** The letters given after `-`. */
  readonly flags: string;
  /** The letters given after `+`, which `declare` takes to turn an attribute off. */
  readonly cleared: string;
  readonly values: Readonly<Record<string, Word | undefined>>;
  readonly operands: readonly Word[];
}

/** Reads a builtin's arguments. `valued` lists the letters that take a value, and has a `+` if options may start so. */
export function optionsIn(words: readonly Word[], valued = ''): Options {
  const letters = { '-': '', '+': '' };
  const values: Record<string, Word | undefined> = {};
  let at = 1;
  for (let word = words[at]; word && word.text.length > 1; word = words[at]) {
    const { text } = word;
    const sign = text[0];
    if (sign !== '-' && (sign !== '+' || !valued.includes(sign))) break;
    at++;
    if (text === '--') break;
    for (let index = 1; index < text.length; index++) {
      const letter = text.charAt(index);
      letters[sign] += letter;
      if (!valued.includes(letter)) continue;
      values[letter] = index + 1 < text.length ? { text: text.slice(index + 1), from: word.from } : words[at++];
      break;
    }
  }
  return { flags: letters['-'], cleared: letters['+'], values, operands: words.slice(at) };
}
