import { understand } from '../../actions/command/understand.ts';
import { hasWildcard, matchesGlob } from '../../model/glob.ts';
import type { CommandPattern } from '../../model/policy.ts';
import type { Command, FileAccess, Option, Step, Word } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { best, CERTAIN, type Fit, globFit, NAMED, NO, POSSIBLE, worst } from './fit.ts';
import { coversProgram, programFit } from './program.ts';

type WantedOption = CommandPattern['options'][number];

export const namesOption = ({ name }: WantedOption, option: Option, { ignoreCase }: Command): boolean =>
  matchesGlob(name, option.name, { ignoreCase });

const positionals = ({ subcommand, operands }: Command): Word[] => [
  ...subcommand.map((text) => ({ text })),
  ...operands,
];

const hasDashes = ({ words }: Command): boolean => words.some(({ text }) => text === '--');

/** `./build/` and `build` are one path. */
const tidyPath = (text: string): string => text.replace(/^(?:\.\/)+(?=[^/])/, '').replace(/(?<=.)\/$/, '');

/** The shell has expanded the command's `~`, so the pattern's stands for the same folder. */
const withTilde = (glob: string, text: string, { world, lookup }: MatchContext): string =>
  glob.startsWith('~') && lookup.holds(world.home, text) ? `~${text.slice(world.home.length)}` : text;

/** Generous: the pattern's options and operands may stand anywhere, among any others. */
export function commandFit(
  pattern: CommandPattern,
  command: Command,
  context: MatchContext,
  vars: Step['vars'] = {},
): Fit {
  const program = programFit(pattern, command, vars, context);
  if (program === NO) return NO;
  const words = positionals(command);
  const spreadAt = words.findIndex((word) => word.spreads);
  const subcommand = worst([...pattern.subcommand.entries()], ([at, glob]) => {
    const word = words[at];
    return (word && wordFit(glob, word, command, context)) || (spreadAt >= 0 && spreadAt <= at ? POSSIBLE : NO);
  });
  if (subcommand === NO) return NO;

  const bySpread = spreadAt < 0 ? NO : POSSIBLE;
  if (pattern.dashes && !hasDashes(command)) return bySpread;
  const operands = operandsFit(pattern, words.slice(pattern.subcommand.length), command, context) || bySpread;
  return Math.min(
    program,
    subcommand,
    operands === CERTAIN ? operands : Math.max(operands, wrappedFit(pattern, command, context)),
    worst(pattern.options, (wanted) => optionFit(wanted, command, context)),
  );
}

/** Generous: the step, with the pattern that fits it best. No other matcher has yet split it into parts. */
export function closestPattern(
  patterns: readonly CommandPattern[],
  found: readonly MatchedPart[],
  step: Step,
  context: MatchContext,
): MatchedPart[] {
  const most = found[0]?.fit ?? NO;
  let closest: MatchedPart | undefined;
  for (const pattern of patterns) {
    const fit = step.command ? Math.min(most, commandFit(pattern, step.command, context, step.vars)) : NO;
    if (fit > (closest?.fit ?? NO)) closest = { step, fit, pattern };
  }
  return closest ? [closest] : [];
}

function operandsFit(pattern: CommandPattern, given: readonly Word[], command: Command, context: MatchContext): Fit {
  if (pattern.operands.length === 0) return CERTAIN;
  // Without program data, the `prod` of a pattern's `--env prod` looks like an operand. It must find `--env=prod`.
  const values = command.options.flatMap((option) =>
    option.value && pattern.options.some((wanted) => !wanted.values && namesOption(wanted, option, command))
      ? option.value
      : [],
  );
  const words = [...given, ...values];
  if (words.length < pattern.operands.length) return NO;
  return worst(pattern.operands, (globs) =>
    best(globs, (glob) => best(words, (word) => wordFit(glob, word, command, context))),
  );
}

/** To the wrapper, `rm -fr` is two operands. Only rm's own data makes it `rm -rf`. */
function wrappedFit({ wrapped: patterns, operands }: CommandPattern, command: Command, context: MatchContext): Fit {
  if (!patterns) return NO;
  const { programs } = context.policy;
  const { wrapped } = understand(command.words, programs, command.shell);
  if (wrapped.length === 0) return NO;
  // The wrapper's own operands come first in the pattern, as the host does in `ssh prod rm -rf`.
  const own = command.operands.slice(0, Math.max(0, command.operands.length - wrapped.length));
  const ownFit = worst([...own.entries()], ([at, word]) =>
    /^\w+=/.test(word.text) ? CERTAIN : best(operands[at] ?? [], (glob) => wordFit(glob, word, command, context)),
  );
  const inner = understand(wrapped, programs, 'bash').command;
  return Math.min(
    ownFit,
    best(patterns, (pattern) => commandFit(pattern, inner, context)),
  );
}

function wordFit(glob: string, word: Word, { ignoreCase }: Command, context: MatchContext): Fit {
  const text = withTilde(glob, word.text, context);
  let fit = globFit(glob, text, { ignoreCase });
  if (fit < CERTAIN && (text.includes('/') || glob.includes('/'))) {
    fit = Math.max(fit, globFit(hasWildcard(glob) ? glob : tidyPath(glob), tidyPath(text), { ignoreCase }));
  }
  return word.glob !== undefined && matchesGlob(word.glob, glob, { paths: true }) ? Math.max(fit, NAMED) : fit;
}

function optionFit(wanted: WantedOption, command: Command, context: MatchContext): Fit {
  const { name, values } = wanted;
  const fit = best(command.options, (option) => {
    if (!namesOption(wanted, option, command)) return NO;
    if (!values) return CERTAIN;
    const value = givenValue(option, command);
    return value ? best(values, (glob) => wordFit(glob, value, command, context)) : NO;
  });
  return Math.max(
    fit,
    best(command.maybeOptions, ({ text }) => globFit(name, text) || POSSIBLE),
  );
}

/** Without program data, `--context prod` looks like an option and an operand. */
function givenValue(option: Option, { words, operands }: Command): Word | undefined {
  const next = words[words.indexOf(option.word) + 1];
  return option.value ?? (next && operands.includes(next) ? next : undefined);
}

/** Which operands an exact match must account for. An `except` says nothing about them unless it names one. */
export type OperandScope = 'all' | 'named';

type Invoked = Pick<Step, 'command' | 'files'>;

/** Exact: the command has the pattern's options, and its operands are the pattern's, in order. */
export function coversCommand(
  pattern: CommandPattern,
  step: Invoked,
  scope: OperandScope,
  context: MatchContext,
): boolean {
  const { command } = step;
  if (!command || !coversProgram(pattern, command, context)) return false;
  const words = positionals(command);
  const covers = (glob: string, word: Word | undefined): boolean =>
    word !== undefined && coversWord(glob, word, step, context);
  if (!pattern.subcommand.every((glob, at) => covers(glob, words[at]))) return false;

  const hasOption = (wanted: WantedOption): boolean => {
    const given = command.options.filter((option) => namesOption(wanted, option, command));
    return (
      given.length > 0 &&
      given.every(
        (option) =>
          wanted.values?.some((glob) => covers(glob, scope === 'named' ? givenValue(option, command) : option.value)) ??
          true,
      )
    );
  };
  if (!pattern.options.every(hasOption)) return false;
  const operands = words.slice(pattern.subcommand.length);
  if (pattern.dashes && operands.length > 0 && !hasDashes(command)) return false;
  return (scope === 'named' && pattern.operands.length === 0) || coversInOrder(pattern, operands, covers);
}

/** `...` accepts more operands, wherever they stand, but not ones that the rule is about. */
export function coversMatchedCommand(
  pattern: CommandPattern,
  part: MatchedPart,
  scope: OperandScope,
  context: MatchContext,
): boolean {
  const { step, file } = part;
  const { command } = step;
  const inOrder = coversCommand(pattern, step, scope, context);
  if (!pattern.more || pattern.operands.length === 0 || !command) return inOrder;
  const wanted = part.pattern?.operands.flat() ?? [];
  const operands = command.operands.filter(
    (word) => word === file?.word || wanted.some((glob) => wordFit(glob, word, command, context) > NO),
  );
  return (
    (inOrder || coversCommand(pattern, { ...step, command: { ...command, operands } }, scope, context)) &&
    operands.every((word) => pattern.operands.flat().some((glob) => coversWord(glob, word, step, context)))
  );
}

/** An operand with a wildcard or with alternatives may take several words in a row. */
function coversInOrder(
  { operands, more }: CommandPattern,
  words: readonly Word[],
  covers: (glob: string, word: Word) => boolean,
): boolean {
  const takes = (count: number, word: Word): boolean =>
    operands[count - 1]?.some((glob) => covers(glob, word)) ?? false;
  const repeats = (count: number): boolean => {
    const globs = operands[count - 1] ?? [];
    return globs.length > 1 || globs.some(hasWildcard);
  };
  // Each entry is a number of the pattern's operands that the words so far can satisfy.
  let reached = [0];
  for (const word of words) {
    const spare = more === true && !word.text.includes(ANY);
    const stays = reached.filter(
      (count) => (count === operands.length && spare) || (repeats(count) && takes(count, word)),
    );
    const advances = reached.map((count) => count + 1).filter((count) => takes(count, word));
    reached = [...new Set([...stays, ...advances])];
  }
  return reached.includes(operands.length);
}

const climbs = (text: string): boolean => /(?:^|[\\/])\.\.(?:[\\/]|$)/.test(text);

/** `build/*` does not stretch to `build/../..`, and `?` does not cover a live `*`. */
function coversWord(glob: string, word: Word, { command, files }: Invoked, context: MatchContext): boolean {
  const text = withTilde(glob, word.text, context);
  if (text.includes(ANY) || (climbs(text) && glob !== text && glob !== '*')) return false;
  if (word.glob !== undefined && !glob.includes('*')) return false;
  const options = { ignoreCase: command?.ignoreCase };
  if (matchesGlob(glob, text, options)) return true;
  // To `npm install`, `./x` is not `x`. And with a trailing slash, a link stands for its target.
  const isPlainPath = (file: FileAccess): boolean =>
    file.word === word && file.kind !== 'unknown' && context.lookup.spellings(file).length === 1;
  return matchesGlob(glob, tidyPath(text), options) && files.some(isPlainPath);
}
