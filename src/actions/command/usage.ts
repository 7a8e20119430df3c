import {
  type Behaviour,
  COMMAND_MODIFIERS,
  type CommandTraits,
  entriesOf,
  isEffect,
  type Level,
  type Program,
  type Role,
  type Traits,
} from '../../model/program.ts';
import type { Command, Word } from '../../model/step.ts';
import { isKnown } from '../../model/text.ts';
import type { Arguments, GivenOption } from '../arguments/dialect.ts';
import { entryFor, hasRole } from '../arguments/entries.ts';
import {
  behaviourAt,
  isAssignment,
  leadingOperands,
  optionsAt,
  repeats,
  syntaxAt,
  wrappingOf,
} from '../arguments/levels.ts';
import { type OptionEntry, opposite } from '../arguments/spellings.ts';
import { restOf, reworded } from '../words.ts';

/** An operand or an option's value, with its role. */
export interface Argument {
  readonly word: Word;
  readonly is: Traits;
  /** Absent for an operand. */
  readonly option?: string;
}

/** A command with what program data says about it. It depends on the words alone. */
export interface Usage {
  readonly command: Command;
  readonly program: Program;
  readonly levels: readonly Level[];
  readonly options: readonly GivenOption[];
  readonly behaviour: Behaviour;
  /** The traits of the command as a whole: its level's, then its options'. */
  readonly is: CommandTraits;
  readonly args: readonly Argument[];
  /** Those of `args` that choose among files and lines. */
  readonly selectors: readonly Argument[];
  /** Stands in for the operand that was left out. */
  readonly assumed?: Argument;
  /** The words of the command that it wraps. */
  readonly wrapped: readonly Word[];
  /** Data vouches for every option, and for the subcommand. */
  readonly vouched: boolean;
}

export const withRole = ({ args }: Usage, role: Role | 'mount'): Argument[] =>
  args.filter(({ is }) => is.includes(role));

export const valueOfOption = ({ options }: Usage, name: string): Word | undefined =>
  options.findLast((option) => option.name === name)?.value;

export const hasOption = ({ options }: Usage, name: string): boolean => options.some((option) => option.name === name);

type Spelled = Pick<Command, 'words' | 'programWords' | 'shell'>;

export function usageOf(program: Program, given: Arguments, spelled: Spelled): Usage {
  const { levels, subcommand, operands, maybeOptions } = given;
  const syntax = syntaxAt(levels);
  const options = inForce(given, syntax.includes('negations'));
  const behaviour = behaviourAt(levels, options);
  let is = levels.at(-1)?.is ?? [];
  for (const { data } of options) is = is.concat(commandTraitsIn(data?.is).filter((trait) => !is.includes(trait)));

  const looks = levels.at(-1)?.is?.includes('readonly') || is.includes('dry-run') || is.includes('inert');
  // An option that is `readonly` picks one of the program's modes, and any other option might pick another.
  const suitsMode = (traits: Traits = []): boolean =>
    looks || (is.includes('readonly') && traits.some((trait) => OF_ANY_MODE.includes(trait)));
  const harmless = ({ data }: GivenOption): boolean =>
    data
      ? data.is?.includes('harmless') === true ||
        (suitsMode(data.is) && !spoils(data.is) && !spoils(data.operands?.flat()))
      : syntax.includes('any-options');
  const command: Command = {
    words: spelled.words,
    programWords: spelled.programWords,
    shell: spelled.shell,
    program: program.name,
    family: program.family ?? program.name,
    subcommand,
    options: options.map((option) => {
      const { name, value, word, spelling } = option;
      return { name, value, word, spelling, harmless: harmless(option) };
    }),
    operands,
    maybeOptions,
    ignoreCase: syntax.includes('cmdlet') || syntax.includes('slash'),
  };

  const { own, wrapped, assumed } = operandRoles(given, behaviour);
  const args = valuesOf(options).concat(own.map((arg) => byKey(arg.word, levels.at(-1)?.keys) ?? arg));
  const first = args.filter((value) => value.is.includes('command')).map(({ word }) => word);
  return {
    command,
    program,
    levels,
    options,
    behaviour,
    is,
    assumed,
    args,
    selectors: args.filter((arg) => arg.is.some((trait) => SELECTS.includes(trait))),
    wrapped: first.concat(wrapped),
    vouched:
      !couldBeSubcommand(given) &&
      command.options.every((option) => option.harmless) &&
      (maybeOptions.length === 0 || syntax.includes('any-options')),
  };
}

function valuesOf(options: readonly GivenOption[]): Argument[] {
  const values: Argument[] = [];
  for (const { name, value, data } of options) {
    if (!value) continue;
    const keyed = byKey(value, data?.keys);
    const is: Traits = keyed?.is ?? (data ? (data.is ?? []) : ['unknown']);
    const listed = !keyed && is.includes('list');
    const parts = listed ? value.text.split(',').map((text) => reworded(value, text)) : [keyed?.word ?? value];
    for (const word of parts) values.push({ word, is, option: name });
  }
  return values;
}

/** `ProxyJump=host`, socat's `TCP:host:80,fork`, vim's `!ls` and psql's `\! ls` have the role that their key has. */
export function byKey(word: Word, keys: Behaviour['keys']): Argument | undefined {
  const [prefix = '', key = ''] = (keys && /^[\s:]*(?:\\(?=!))?(!|[\w.-]+(?=[\s:=])):?[\s=]*/.exec(word.text)) ?? [];
  const is = keys && Object.hasOwn(keys, key.toLowerCase()) ? keys[key.toLowerCase()] : undefined;
  if (!is) return undefined;
  const rest = restOf(word, prefix.length);
  return { word: is.includes('list') ? reworded(rest, rest.text.split(',', 1)[0] ?? '') : rest, is };
}

/** An operand in the place of a subcommand that is not known, or that `--` kept from being looked up. */
function couldBeSubcommand({ levels, operands: [first], dashesAt }: Arguments): boolean {
  const level = levels.at(-1);
  return (
    first !== undefined &&
    level?.subcommands !== undefined &&
    (!isKnown(first.text) || (dashesAt === 0 && !level.afterDashes))
  );
}

const SELECTS: Traits = ['pattern', 'include', 'exclude', 'file-type'];

const OF_ANY_MODE: Traits = ['readonly', 'archive', 'recursive', ...SELECTS];

/** The modifiers of an option with a role are its value's. */
const commandTraitsIn = (is: Traits = []): CommandTraits =>
  is.filter(
    (trait): trait is CommandTraits[number] =>
      isEffect(trait) || (COMMAND_MODIFIERS.includes(trait as never) && !hasRole(is)),
  );

const CHANGES: Traits = [
  'unsafe',
  'write',
  'delete',
  'output',
  'in-place',
  'git-config',
  'command',
  'script:sed',
  'script:awk',
  'code:bash',
];

const spoils = (is: Traits = []): boolean => is.some((trait) => CHANGES.includes(trait));

export const OFF = ['false', 'False', 'FALSE', 'f', 'F', 'null', '$false', '0', 'none', 'no'];

/** The options after `implies`, repeats, `cancels` and `--flag=false`. */
function inForce({ options, levels }: Arguments, negations: boolean): readonly GivenOption[] {
  if (options.length === 0) return options;
  const all: GivenOption[] = [];
  const seen = new Set<string>();
  for (const option of options) {
    all.push(option);
    const twice = seen.has(option.name) ? doubled(option, levels) : undefined;
    if (twice) all.push({ ...option, ...twice });
    seen.add(option.name);
    for (const name of option.data?.implies ?? []) {
      all.push({ ...option, name, value: undefined, data: undefined, ...entryFor(optionsAt(levels), name) });
    }
  }
  const cancelled = new Set<string>();
  const kept: GivenOption[] = [];
  for (const option of all.reverse()) {
    const { name, data, value } = option;
    const switches = data !== undefined && (!hasRole(data.is) || data.is?.includes('dry-run'));
    if (switches && value && (OFF.includes(value.text) || (!isKnown(value.text) && data.is?.includes('dry-run'))))
      cancelled.add(name);
    if (!cancelled.has(name)) kept.push(option);
    for (const other of data?.cancels ?? []) cancelled.add(entryFor(optionsAt(levels), other)?.name ?? other);
    if (negations && name.startsWith('--')) cancelled.add(opposite(name));
  }
  return kept.reverse();
}

/** Data lists `-uu` for what `-u` means when it is given again, however that is spelled. */
function doubled({ name, data }: GivenOption, levels: readonly Level[]): OptionEntry | undefined {
  const spellings = data && entriesOf(data).find(([first]) => first === name);
  const short = spellings?.find((spelling) => spelling.length === 2);
  return short ? entryFor(optionsAt(levels), short + short.charAt(1)) : undefined;
}

function operandRoles(
  { operands, dashesAt }: Arguments,
  behaviour: Behaviour,
): Pick<Usage, 'wrapped' | 'assumed'> & { own: Argument[] } {
  if (wrappingOf(behaviour)) {
    const leading = leadingOperands(behaviour);
    const takesVars = behaviour.wraps?.includes('vars');
    const found = operands.findIndex(({ text }, at) => at >= leading.length && !(takesVars && isAssignment(text)));
    const start = found < 0 ? operands.length : found;
    const own = operands.slice(0, start).map((word, at): Argument => ({ word, is: leading[at] ?? ['var'] }));
    return { own, wrapped: operands.slice(start) };
  }

  const { operands: roles = [['unknown', '...']], afterDashes } = behaviour;
  const count = afterDashes && dashesAt !== undefined ? dashesAt : operands.length;
  const repeating = roles.findIndex(repeats);
  // The repeating position takes one operand before those after it take any.
  const tail = repeating < 0 ? 0 : Math.max(0, Math.min(roles.length - repeating - 1, count - repeating - 1));
  const roleAt = (at: number): Traits | undefined => {
    if (at >= count) return afterDashes;
    if (repeating < 0 || at < repeating) return roles[at];
    return at < count - tail ? roles[repeating] : roles[roles.length - (count - at)];
  };
  const own = operands.map((word, at): Argument => ({ word, is: roleAt(at) ?? ['value'] }));
  const missing =
    behaviour.default !== undefined &&
    count <= repeating &&
    (count === operands.length || afterDashes?.includes('command'));
  return {
    own,
    wrapped: [],
    assumed: missing ? { word: { text: behaviour.default }, is: roles[repeating] ?? [] } : undefined,
  };
}
