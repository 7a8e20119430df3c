import { z } from 'zod';
import {
  type Behaviour,
  EFFECTS,
  LANGUAGES,
  type Level,
  MODIFIERS,
  type OptionGroup,
  OUTPUTS,
  type Program,
  ROLES,
  SYNTAXES,
  type Trait,
  type Traits,
  WRAPPINGS,
} from '../model/program.ts';
import { mergeLevels } from './program-merge.ts';

const CODE_ROLES = LANGUAGES.flatMap((language) => [`code:${language}`, `script:${language}`]);
const TRAITS = [...ROLES, ...CODE_ROLES, ...MODIFIERS, ...EFFECTS];

const split = <T extends string>(text: string): T[] => text.trim().split(/\s+/) as T[];

/** Words parted by spaces, each from a vocabulary. */
function words(vocabulary: readonly string[], repeats = false): z.ZodString {
  return z.string().superRefine((text, context) => {
    for (const word of split(repeats ? text.replace(/\.\.\.$/, '') : text)) {
      if (vocabulary.includes(word)) continue;
      const known = vocabulary.filter((each) => !CODE_ROLES.includes(each) || each.endsWith(':bash')).join(', ');
      context.addIssue({ code: 'custom', message: `unknown word "${word}". Use any of: ${known}` });
    }
  });
}

const oneOrMore = z.union([z.string().min(1), z.array(z.string().min(1))]);
const traits = words(TRAITS);
const positions = z
  .array(words(TRAITS, true))
  .refine((roles) => roles.filter((role) => role.endsWith('...')).length < 2, 'only one position may end in "..."');

const behaviour = {
  is: traits.optional().describe('Words for what it is and does, such as "readonly" or "write recursive".'),
  operands: z.union([traits, positions]).optional().describe('The role of all operands, or a role for each position.'),
  afterDashes: traits.optional().describe('The role of the operands after "--".'),
  default: z.string().optional().describe('The operand that is assumed when none is given.'),
  stdin: traits.optional().describe('The role of standard input.'),
  keys: z.record(z.string(), traits).optional().describe('Roles for a value of the form key=value, by key.'),
  wraps: words(WRAPPINGS).optional().describe('How it runs the words after its own operands.'),
  prints: z.enum(OUTPUTS).optional().describe('What it prints.'),
  reads: oneOrMore.optional().describe('Paths that it reads without being given them.'),
  writes: oneOrMore.optional().describe('Paths that it writes without being given them.'),
  deletes: oneOrMore.optional().describe('Paths that it deletes without being given them.'),
  connects: oneOrMore.optional().describe('Hosts that it contacts without being given them.'),
};

const spellings = z.string().regex(/^[^\s|]+([ |][^\s|]+)*$/, 'write spellings as "--force|-f", with no space at "|"');

const optionSchema = z.strictObject({
  ...behaviour,
  implies: z.string().optional().describe('Options that it stands for.'),
  cancels: z.string().optional().describe('Earlier options that it undoes.'),
});

const levelSchema = z.strictObject({
  ...behaviour,
  syntax: words(SYNTAXES).optional().describe('How its arguments are spelled.'),
  positional: z.string().optional().describe("A cmdlet's parameters that take a value by position, in order."),
  options: z.record(spellings, z.union([traits, optionSchema])).optional(),
  get subcommands(): z.ZodOptional<z.ZodType<DeclaredSubcommands>> {
    return subcommandsSchema.optional();
  },
});

const subcommandsSchema: z.ZodType<DeclaredSubcommands> = z.record(spellings, z.union([traits, levelSchema]));

const programSchema = levelSchema.extend({
  names: oneOrMore.optional().describe('Other names of the same program.'),
  like: z.string().optional().describe('A program whose data this one starts from.'),
});

/** A `programs:` map, and the whole of a file in policies/programs/. */
export const programsSchema = z.record(
  z.string().regex(/^[^\s/\\]+$/, 'name a program without folders or spaces'),
  programSchema,
);

type DeclaredPrograms = z.infer<typeof programsSchema>;
type DeclaredOption = z.infer<typeof optionSchema>;
type DeclaredSubcommands = Record<string, string | DeclaredLevel>;
interface DeclaredLevel extends Omit<DeclaredOption, 'implies' | 'cancels'> {
  syntax?: string;
  positional?: string;
  options?: Record<string, string | DeclaredOption>;
  subcommands?: DeclaredSubcommands;
}

/** Adds declared programs to `base`. An entry for a program that is there already extends it. */
export function compilePrograms(declared: DeclaredPrograms, base: Record<string, Program>): Record<string, Program> {
  const programs = new Map(Object.entries(base));
  const keyOf = (name: string): string => programs.get(name.toLowerCase())?.see ?? name.toLowerCase();
  const entries = Object.entries(declared);
  // A program is complete before another starts from it.
  for (const [spelled, entry] of [
    ...entries.filter(([, { like }]) => !like),
    ...entries.filter(([, { like }]) => like),
  ]) {
    const key = keyOf(spelled);
    const like = entry.like === undefined ? undefined : programs.get(keyOf(entry.like));
    const model = like ? { ...like, family: like.family ?? like.name } : {};
    if (entry.like !== undefined && !like)
      throw new Error(`program "${spelled}" is like "${entry.like}", which has no data`);
    const name = programs.get(key)?.name ?? spelled.replace(/^(powershell|cmd):/, '');
    programs.set(key, { ...mergeLevels(mergeLevels(model, programs.get(key) ?? {}), compileLevel(entry)), name });
    for (const other of listOf(entry.names) ?? []) {
      if (other.toLowerCase() !== key) programs.set(other.toLowerCase(), { name, see: key });
    }
  }
  return Object.fromEntries(programs);
}

const listOf = (value: string | string[] | undefined): string[] | undefined =>
  typeof value === 'string' ? [value] : value;

const wordsOf = <T extends string>(text: string | undefined): T[] | undefined =>
  text === undefined ? undefined : split<T>(text);

const withoutGaps = <T extends object>(object: T): T =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;

const compilePosition = (role: string): Traits => split<Trait>(role.replace(/\.\.\.$/, ' ...'));

function compileBehaviour(declared: DeclaredOption): Behaviour {
  const { operands } = declared;
  const keys =
    declared.keys &&
    Object.fromEntries(Object.entries(declared.keys).map(([key, role]) => [key.toLowerCase(), split<Trait>(role)]));
  return {
    is: wordsOf(declared.is),
    operands: (typeof operands === 'string' ? [`${operands}...`] : operands)?.map(compilePosition),
    afterDashes: wordsOf(declared.afterDashes),
    default: declared.default,
    stdin: wordsOf(declared.stdin),
    keys,
    wraps: wordsOf(declared.wraps),
    prints: declared.prints,
    reads: listOf(declared.reads),
    writes: listOf(declared.writes),
    deletes: listOf(declared.deletes),
    connects: listOf(declared.connects),
  };
}

function compileOption(names: string, declared: DeclaredOption): OptionGroup {
  const { implies, cancels } = declared;

  return withoutGaps({
    names,
    ...compileBehaviour(declared),
    implies: wordsOf(implies),
    cancels: wordsOf(cancels),
  });
}

function compileLevel(declared: DeclaredLevel): Level {
  const spelledOut = <T>(entry: string | T): T | { is: string } => (typeof entry === 'string' ? { is: entry } : entry);
  const { options, subcommands } = declared;
  return withoutGaps<Level>({
    ...compileBehaviour(declared),
    syntax: wordsOf(declared.syntax),
    positional: wordsOf(declared.positional),
    options: options && Object.entries(options).map(([names, entry]) => compileOption(names, spelledOut(entry))),
    subcommands:
      subcommands &&
      Object.entries(subcommands).map(([names, entry]) => ({ names, ...compileLevel(spelledOut(entry)) })),
  });
}
