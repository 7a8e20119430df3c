import { cached } from '../../model/cached.ts';
import type { Rule } from '../../model/policy.ts';
import type { Programs } from '../../model/program.ts';
import type { Command, Step, Word } from '../../model/step.ts';

/** One rule's rewrite of one step that it matched. */
export interface RewriteEdit {
  readonly rule: Rule;
  readonly step: Step;
  /** The program data that the step was read with. */
  readonly programs: Programs;
}

export type Words = readonly string[];

/** What happens to one word of a command. */
export interface Change {
  /** Groups of new words. */
  readonly before: Words[];
  readonly after: Words[];
  becomes?: Words;
  /** Stretches of the word's text that go: the `f` of `-uf`. */
  readonly cuts: { readonly start: number; readonly end: number }[];
  /** How many of its first characters chose it. They must stand in the source, not come from a variable. */
  chosenBy: number;
  /** The word only implies the option that has to go, so what is left of it is a guess. */
  guessed?: boolean;
}

export type Changes = Map<Word, Change>;

export interface Plan {
  readonly command: Command;
  readonly changes: Changes;
  /** What each option or word is to be, so that two wishes for one thing are noticed. */
  readonly claims: Map<string | Word, string>;
  conflict: boolean;
}

export const changeOf = ({ changes }: Plan, word: Word): Change =>
  cached(changes, word, () => ({ before: [], after: [], cuts: [], chosenBy: 0 }));

/** True for the first claim on `subject`. A later one that differs is a conflict. */
export function claim(plan: Plan, subject: string | Word, words: Words): boolean {
  const earlier = plan.claims.get(subject);
  if (earlier === undefined) plan.claims.set(subject, JSON.stringify(words));
  else if (earlier !== JSON.stringify(words)) plan.conflict = true;
  return earlier === undefined;
}

export function insert(plan: Plan, word: Word | undefined, side: 'before' | 'after', words: Words): void {
  if (!word || words.length === 0) return;
  const groups = changeOf(plan, word)[side];
  if (!groups.some((group) => JSON.stringify(group) === JSON.stringify(words))) groups.push(words);
}

export function replaceWord(plan: Plan, word: Word, words: Words, chosenBy = word.text.length): void {
  if (!claim(plan, word, words) || (words.length === 1 && words[0] === word.text)) return;
  Object.assign(changeOf(plan, word), { becomes: words, chosenBy });
}

export const isOption = (text: string): boolean => text.startsWith('-') && text !== '-' && text !== '--';

/** -1 for a part of a word. A cmdlet's paths are copies of their words. */
export const placeOf = ({ words }: Command, word: Word): number =>
  words.findIndex((each) => each === word || (each.range !== undefined && each.range === word.range));

/** The words after the program that are neither options, their values nor operands. */
export function subcommandWords({ words, programWords, options, operands, subcommand }: Command): readonly Word[] {
  const taken = new Set([...operands, ...options.flatMap(({ word, value }) => [word, value])]);
  const rest = words.slice(programWords).filter((word) => !taken.has(word) && !word.text.startsWith('-'));
  return rest.slice(0, subcommand.length);
}
