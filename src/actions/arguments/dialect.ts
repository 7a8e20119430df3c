import type { Level, OptionGroup, Program } from '../../model/program.ts';
import type { Option, Word } from '../../model/step.ts';

/** An option as it was given. One with several values is given once for each. */
export interface GivenOption extends Omit<Option, 'harmless'> {
  /** Absent when the data does not list it. */
  readonly data?: OptionGroup;
}

/** A command's words, sorted by what they are. Roles, `implies` and `cancels` are applied afterwards. */
export interface Arguments {
  readonly subcommand: readonly string[];
  /** The program's data, then that of each subcommand. An unlisted subcommand has none. */
  readonly levels: readonly Level[];
  readonly options: readonly GivenOption[];
  /** The words of a wrapped command included. */
  readonly operands: readonly Word[];
  readonly maybeOptions: readonly Word[];
  /** How many operands stand before `--`, if that is there. */
  readonly dashesAt?: number;
}

/** One way to spell arguments. `words` are those after the program's name. */
export type Dialect = (words: readonly Word[], program: Program) => Arguments;
