import { understand } from '../../actions/command/understand.ts';
import { OFF, type Usage } from '../../actions/command/usage.ts';
import type { Rule } from '../../model/policy.ts';
import type { Option, Word } from '../../model/step.ts';
import {
  claim,
  insert,
  isOption,
  type Plan,
  type RewriteEdit,
  replaceWord,
  subcommandWords,
  type Words,
} from './changes.ts';

/** Adds those of `words` that the command lacks. */
export function add(plan: Plan, edit: RewriteEdit, words: Words): void {
  const { command } = plan;
  const separator = words.includes('--') ? words.indexOf('--') : words.length;
  const operands: string[] = [];
  const options: string[][] = [];
  for (const text of words.slice(0, separator)) {
    if (isOption(text)) options.push([text]);
    else (options.at(-1) ?? operands).push(text);
  }
  for (const group of options) addOption(plan, edit, group);

  const present = command.words.slice(command.programWords).map(({ text }) => text);
  const missing = (texts: Words): Words => (texts.every((text) => present.includes(text)) ? [] : texts);
  insert(plan, command.words.at(-1), 'after', missing(operands));
  const passedOn = words.slice(separator);
  insert(plan, command.words.at(-1), 'after', present.includes('--') ? missing(passedOn.slice(1)) : passedOn);
}

const stemOf = (text: string): string => text.toLowerCase().replace(/[:=].*/s, '');

/** `group` is an option and the words that follow it. */
function addOption(plan: Plan, edit: RewriteEdit, group: Words): void {
  const { command } = plan;
  const line = [command.program, ...command.subcommand, ...group].map((text) => ({ text }));
  const added = understand(line, edit.programs, command.shell);
  const wanted = added.command.options;
  const usage = understand(command.words, edit.programs, command.shell);
  const forScript = namesScript(edit.rule, usage) && !added.options.some(({ data }) => data);
  const [name = group[0] ?? ''] = wanted.map((option) => option.name);
  const opposite = name.startsWith('--no-') ? `--${name.slice(5)}` : `--no-${name.slice(2)}`;
  const separator = command.words.findIndex(({ text }, at) => at >= command.programWords && text === '--');
  const own = command.words.slice(0, separator < 0 ? undefined : separator);

  // What would undo the option goes, or adding it would change nothing.
  const switchesOff = ({ text }: Word): boolean =>
    text !== group[0] && OFF.some((value) => text === `${name}=${value}`);
  const undoing = own.filter(
    (word) =>
      (word.text === opposite || switchesOff(word)) &&
      (forScript || !command.operands.includes(word)) &&
      !command.options.some(({ value }) => value === word),
  );
  for (const word of undoing) replaceWord(plan, word, []);

  const stays = (option: Option): boolean => !plan.claims.has(option.name) && !undoing.includes(option.word);
  const given = (each: Option): boolean => command.options.some((option) => option.name === each.name && stays(option));
  const spelled = (word: Word): boolean => stemOf(word.text) === stemOf(group[0] ?? '') && !undoing.includes(word);
  if (wanted.length > 0 && !forScript ? wanted.every(given) : own.some(spelled)) return;
  if (!claim(plan, name, group)) return;
  // Without data, a subcommand cannot be told from an operand or an option's value, so the end is safer.
  const unlisted = !edit.programs(command.program) && !command.ignoreCase;
  const end = forScript || unlisted ? own.findLast(({ range }) => range) : undefined;
  insert(plan, end ?? placeForOptions(usage, own), 'after', group);
}

/** A rule on `python manage.py` is about the script, and a rule on `python` is about the interpreter. */
const namesScript = ({ match }: Rule, { args }: Usage): boolean =>
  args.some(({ is }) => is.some((trait) => trait === 'module' || trait.startsWith('script:'))) &&
  (match.command ?? []).some(
    ({ subcommand, options, operands }) => [...subcommand, ...options, ...operands].length > 0,
  );

/**
 * The word after which the program takes an option as meant: its subcommand or, so that the new option has the
 * last say, the last option that is known not to swallow what follows.
 */
function placeForOptions({ command, options, program }: Usage, own: readonly Word[]): Word | undefined {
  const start = subcommandWords(command).at(-1) ?? command.words[command.programWords - 1];
  if (command.ignoreCase) return start;
  if (program.syntax?.includes('find')) return command.operands.at(-1) ?? start;

  const lookup = new Set([start]);
  const lastOfWord = new Map(options.map((option) => [option.word, option]));
  for (const { word, value, data } of lastOfWord.values()) {
    const ends = data?.is?.some((trait) => /^(last$|command$|module$|code:)/.test(trait));
    const place = value && own.includes(value) ? value : word;
    if (data && !ends && place.range && word.text.startsWith('-')) lookup.add(place);
  }
  return own.findLast((word) => lookup.has(word)) ?? start;
}
