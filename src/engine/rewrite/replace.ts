import { matchesGlob } from '../../model/glob.ts';
import type { Option, Word } from '../../model/step.ts';
import {
  changeOf,
  claim,
  insert,
  isOption,
  type Plan,
  placeOf,
  replaceWord,
  subcommandWords,
  type Words,
} from './changes.ts';

/** `old` is an option's own name, or a glob on subcommands and operands. */
export function replaceMatching(plan: Plan, old: string, words: Words): void {
  const { command } = plan;
  if (isOption(old)) {
    const used = new Set(command.options.flatMap(({ name, word }) => (name === old ? word : [])));
    if (used.size === 0 || !claim(plan, old, words)) return;
    for (const [at, word] of [...used].entries()) replaceOption(plan, word, old, at === 0 ? words : []);
    return;
  }
  const matches = (text = ''): boolean => matchesGlob(old, text, { ignoreCase: command.ignoreCase });
  const named = subcommandWords(command).filter((word, at) => matches(word.text) || matches(command.subcommand[at]));
  for (const word of [...named, ...command.operands.filter(({ text }) => matches(text))]) {
    replaceWord(plan, command.words[placeOf(command, word)] ?? word, words);
  }
}

/** Takes the option out of a word that spells it, alone or in a cluster, along with its value. */
function replaceOption(plan: Plan, word: Word, name: string, words: Words): void {
  const { command } = plan;
  const sharing = command.options.filter((option) => option.word === word);
  const spelling = sharing.find((option) => option.name === name)?.spelling ?? '';
  const [spelled, ...implied] = sharing.filter((option) => option.spelling === spelling);
  if (spelled?.name !== name) {
    const others = implied.flatMap((option) => (option.name === name ? [] : option.name));
    Object.assign(changeOf(plan, word), { becomes: [...others, ...words], guessed: true });
    return;
  }

  const lastOf = (options: readonly Option[]): number =>
    Math.max(...[word, ...options.flatMap(({ value }) => value ?? [])].map((each) => placeOf(command, each)));
  const attached = sharing.find(({ value }) => value && placeOf(command, value) < 0);
  if (sharing.every((option) => option.spelling === spelling)) {
    replaceWord(plan, word, words, word.text.indexOf(spelling) + spelling.length);
    const first = placeOf(command, word) + 1;
    // A cmdlet gets `-Force:$true` as two words.
    const last = Math.max(lastOf(sharing), command.ignoreCase && word.text.endsWith(':') ? first : 0);
    for (const value of command.words.slice(first, last + 1)) replaceWord(plan, value, [], 0);
    return;
  }

  const change = changeOf(plan, word);
  change.chosenBy = attached ? word.text.indexOf(attached.spelling) + 1 : word.text.length;
  for (let at = 0; at < change.chosenBy; at++) {
    if (word.text[at] === spelling)
      change.cuts.push({ start: at, end: attached === spelled ? word.text.length : at + 1 });
  }
  if (spelled.value && attached !== spelled) replaceWord(plan, spelled.value, [], 0);
  // Another letter of the cluster may take the next word as its value.
  insert(plan, command.words[lastOf(sharing)], 'after', words);
}
