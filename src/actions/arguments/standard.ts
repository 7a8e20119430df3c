import type { Level, OptionGroup, Program, Syntax } from '../../model/program.ts';
import type { Word } from '../../model/step.ts';
import { ANY, isHole, isKnown } from '../../model/text.ts';
import { restOf } from '../words.ts';
import type { Arguments, GivenOption } from './dialect.ts';
import { entryFor, hasRole } from './entries.ts';
import { behaviourAt, isAssignment, leadingOperands, optionsAt, syntaxAt, wrappingOf } from './levels.ts';
import { isFlagValue, usualSpelling } from './nopt.ts';
import { type OptionEntry, optionSpelled, subcommandSpelled } from './spellings.ts';

interface Scan {
  readonly words: readonly Word[];
  /** The next word to read. */
  at: number;
  readonly subcommand: string[];
  readonly levels: Level[];
  readonly options: GivenOption[];
  /** Those of `options` that change what operands are. */
  readonly shaping: Set<OptionGroup>;
  readonly operands: Word[];
  readonly maybeOptions: Word[];
  dashesAt?: number;
  optionsEnded: boolean;
  groups: readonly OptionGroup[];
  syntax: readonly Syntax[];
}

/** Arguments as getopt reads them, with the variations that `syntax` names. */
export function standardDialect(words: readonly Word[], program: Program): Arguments {
  const scan: Scan = {
    words,
    at: 0,
    subcommand: [],
    levels: [],
    options: [],
    shaping: new Set(),
    operands: [],
    maybeOptions: [],
    optionsEnded: false,
    groups: [],
    syntax: [],
  };
  enter(scan, program);
  for (let word = words[0]; word; word = words[scan.at]) {
    scan.at++;
    if (!scan.optionsEnded && word.text === '--') endOptions(scan);
    else if ((scan.optionsEnded || !readOption(scan, word)) && !readSubcommand(scan, word)) readOperand(scan, word);
  }
  return scan;
}

function endOptions(scan: Scan): void {
  scan.optionsEnded = true;
  scan.dashesAt = scan.operands.length;
}

function enter(scan: Scan, level: Level): void {
  scan.levels.push(level);
  scan.groups = optionsAt(scan.levels);
  scan.syntax = syntaxAt(scan.levels);
}

const behaviourSoFar = ({ levels, shaping }: Scan): Level =>
  behaviourAt(
    levels,
    [...shaping].map((data) => ({ data })),
  );

function readSubcommand(scan: Scan, word: Word): boolean {
  const subcommands = scan.operands.length === 0 ? scan.levels.at(-1)?.subcommands : undefined;
  if (!subcommands || !isKnown(word.text)) return false;
  const entry = subcommandSpelled(word.text, subcommands, scan.syntax);
  if (entry) {
    scan.subcommand.push(entry.name);
    enter(scan, entry.data);
    return true;
  }

  // In `kubectl --new-option x delete`, the unlisted word is the unlisted option's value. So it is in `npm --no-otp x ls`.
  const option = scan.options.at(-1);
  const mayTake = !option?.data || scan.syntax.includes('short-commands');
  const follows = option !== undefined && option.word === scan.words[scan.at - 2] && mayTake && !option.value;
  const next = scan.words.slice(scan.at, scan.at + 20);
  if (follows && next.some(({ text }) => entryFor(subcommands, text))) {
    scan.options.splice(-1, 1, { ...option, value: word });
    return true;
  }

  const behaviour = behaviourSoFar(scan);
  const ownOperands = scan.levels.at(-1)?.operands?.[0]?.some((trait) => !['value', 'unknown', '...'].includes(trait));
  if (scan.optionsEnded || ownOperands || wrappingOf(behaviour)) return false;
  scan.subcommand.push(word.text);
  enter(scan, {});
  return true;
}

function readOperand(scan: Scan, word: Word): void {
  const position = scan.operands.push(word) - 1;
  if (scan.optionsEnded) return;
  const behaviour = behaviourSoFar(scan);
  if (wrappingOf(behaviour)) {
    const assigns = behaviour.wraps?.includes('vars') && isAssignment(word.text);
    if (!assigns && position >= leadingOperands(behaviour).length) scan.optionsEnded = true;
  } else if (behaviour.operands?.[position]?.some((trait) => trait.startsWith('script:') || trait === 'last')) {
    scan.optionsEnded = true;
  }
  if (scan.syntax.includes('options-first')) scan.optionsEnded = true;
  if (word.text[0] === ANY) scan.maybeOptions.push(word);
}

function readOption(scan: Scan, word: Word): boolean {
  const { text } = word;
  const { groups, syntax } = scan;
  const equals = text.indexOf('=');
  if (text[0] !== '-' && !(text[0] === '+' && syntax.includes('plus'))) {
    if (scan.at === 1 && syntax.includes('bare-cluster') && /^[a-z]+$/i.test(text)) return readCluster(scan, word, 0);
    const prefix = scan.levels.length + scan.operands.length === 1 ? entryFor(groups, text) : undefined;
    if (prefix && /^[a-z][a-z-]*$/.test(text)) return give(scan, word, text, prefix);
    const key = text[0] === '+' ? '+' : text.slice(0, equals + 1);
    const keyed = key === '' ? undefined : entryFor(groups, key);
    if (keyed) give(scan, word, key, keyed, restOf(word, key.length));
    return keyed !== undefined;
  }

  const written = equals < 0 ? text : text.slice(0, equals);
  const spelling = syntax.includes('nopt') ? usualSpelling(written, groups) : written;
  const entry = optionSpelled(spelling, groups, syntax);
  // In `-o=x` getopt's value is `=x`, but most other libraries drop the sign, and a path rarely starts with one.
  // A sign alone is a value, though: `cut -d=`.
  const attached = equals < 0 ? undefined : restOf(word, /^-.=$/.test(text) ? equals : equals + 1);
  if (entry) return give(scan, word, written, entry, attached);
  if (text.length === 1) return false;
  const number = /^-\d+$/.test(text) ? entryFor(groups, '-NUM') : undefined;
  if (number) return give(scan, word, text, number, restOf(word, 1));
  if (!spelling.startsWith('--') && !syntax.includes('single-dash'))
    return readCluster(scan, word, text.startsWith('--') ? 2 : 1);
  return isKnown(spelling) ? give(scan, word, spelling, undefined, attached) : addMaybeOption(scan, word);
}

/** `-uf`, `-n5`, `-ofile`; or from `start` 0, tar's `czf`, whose values are the words that follow. */
function readCluster(scan: Scan, word: Word, start: 0 | 1 | 2): true {
  const { text } = word;
  const sign = text[0] === '+' ? '+' : '-';
  for (let at: number = start; at < text.length; at++) {
    const letter = text.charAt(at);
    if (isHole(letter)) return addMaybeOption(scan, word);
    const entry = entryFor(scan.groups, sign + letter) ?? entryFor(scan.groups, `-${letter}`);
    const named = entry && sign === '+' ? { ...entry, name: `+${letter}` } : entry;
    const rest = text[at + 1] === '=' && at + 2 < text.length ? at + 2 : at + 1;
    // Nothing but a value can follow a letter that is followed by punctuation, whatever the program.
    const takesRest =
      start > 0 &&
      !scan.syntax.includes('detached') &&
      rest < text.length &&
      (entry ? hasRole(entry.data.is) : /[^\w\uFDD0]/.test(text.charAt(at + 1)));
    give(scan, word, letter, named ?? { name: sign + letter }, takesRest ? restOf(word, rest) : undefined);
    if (takesRest) break;
  }
  return true;
}

/** A word such as `-$flags`. */
function addMaybeOption(scan: Scan, word: Word): true {
  scan.operands.push(word);
  scan.maybeOptions.push(word);
  return true;
}

function give(
  scan: Scan,
  word: Word,
  spelling: string,
  entry: (Partial<OptionEntry> & { name: string }) | undefined,
  attached?: Word,
): true {
  const { name = spelling, data } = entry ?? {};
  const values = valuesOf(scan, data, attached);
  for (const value of values.length > 0 ? values : [undefined])
    scan.options.push({ name, value, word, spelling, data });
  if (data?.operands || data?.wraps) scan.shaping.add(data);
  if (data?.is?.includes('last') || data?.is?.includes('module')) endOptions(scan);
  return true;
}

function valuesOf(scan: Scan, data: OptionGroup | undefined, attached: Word | undefined): Word[] {
  const is = data?.is ?? [];
  const values = attached ? [attached] : [];
  // BSD's `sed -i ''` has its suffix in a word of its own, where GNU's would have an empty script.
  const suffix =
    is.includes('in-place') && is.includes('attached') && /^(?:\.\w*)?$/.test(scan.words[scan.at]?.text ?? '-');
  if (suffix && !attached && scan.operands.length === 0 && scan.shaping.size === 0)
    return scan.words.slice(scan.at, ++scan.at);
  if (!hasRole(is) && !attached && scan.syntax.includes('nopt') && isFlagValue(scan.words[scan.at]?.text))
    return scan.words.slice(scan.at, ++scan.at);
  if (!hasRole(is) || is.includes('attached')) return values;
  const wanted = is.includes('many') ? Infinity : is.includes('pair') ? 2 : 1;
  const required = is.includes('optional') ? 0 : is.includes('pair') ? 2 : 1;
  for (let next = scan.words[scan.at]; next && values.length < wanted; next = scan.words[++scan.at]) {
    if (values.length >= required && next.text[0] === '-' && next.text.length > 1) break;
    values.push(next);
  }
  return is.includes('pair') ? values.slice(-1) : values;
}
