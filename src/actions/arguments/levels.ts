import type { Behaviour, Level, OptionGroup, Syntax, Traits, Wrapping } from '../../model/program.ts';

/** What a subcommand takes from the levels above it. */
const NOT_INHERITED: readonly Syntax[] = ['options-first', 'local-options', 'any-options', 'short-commands'];

export function syntaxAt(levels: readonly Level[]): readonly Syntax[] {
  let syntax: readonly Syntax[] = [];
  for (const level of levels) {
    syntax = syntax.filter((word) => !NOT_INHERITED.includes(word)).concat(level.syntax ?? []);
  }
  return syntax;
}

/** The options that may stand at the last level, its own first. */
export function optionsAt(levels: readonly Level[]): readonly OptionGroup[] {
  let options = levels.at(-1)?.options ?? [];
  for (let at = levels.length - 2; at >= 0; at--) {
    const level = levels[at];
    if (level?.options && !level.syntax?.includes('local-options')) options = options.concat(level.options);
  }
  return options;
}

/** The last level's behaviour, with the keys of each option laid over it. */
export function behaviourAt(levels: readonly Level[], options: readonly { readonly data?: OptionGroup }[]): Behaviour {
  const last: Behaviour = levels.at(-1) ?? {};
  if (options.length === 0 && (last.operands || levels.length === 1)) return last;
  const behaviour: Behaviour = Object.assign({ operands: levels.findLast((level) => level.operands)?.operands }, last);
  for (const { data } of options) Object.assign(behaviour, data);
  return behaviour;
}

const QUALIFIERS: readonly Wrapping[] = ['vars', 'remote', 'harmless', 'listed', 'fd'];

/** How the remaining words are run, if they are a command at all. */
export const wrappingOf = ({ wraps }: Behaviour): Wrapping | undefined =>
  wraps?.find((word) => !QUALIFIERS.includes(word));

export const repeats = (role: Traits): boolean => role.includes('...');

/** The operands that a wrapper takes for itself. */
export const leadingOperands = ({ operands = [] }: Behaviour): readonly Traits[] =>
  operands.filter((role) => !repeats(role));

export const isAssignment = (text: string): boolean => /^[^-=\s/][^=\s/]*=/.test(text);

/** A level without data has a name at most. */
export const hasData = (level: Level = {}): boolean => Object.keys(level).some((key) => key !== 'name');
