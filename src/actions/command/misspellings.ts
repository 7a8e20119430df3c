import type { Level, Programs } from '../../model/program.ts';
import type { Command } from '../../model/step.ts';
import { allSpellings } from '../arguments/entries.ts';
import { optionsAt } from '../arguments/levels.ts';
import { subcommandSpelled } from '../arguments/spellings.ts';
import { understand } from './understand.ts';

interface Misspelling {
  readonly word: string;
  /** What program data lists in that place. */
  readonly candidates: string[];
}

const spellingsOf = (groups: Level['options']): string[] => allSpellings(groups).map(({ spelling }) => spelling);

/** The subcommands and options that program data does not list, where it lists others. */
export function misspellings({ words, shell }: Command, programs: Programs): Misspelling[] {
  const { command, levels, options } = understand(words, programs, shell);
  const subcommands = command.subcommand.flatMap((word, at) => {
    const listed = levels[at]?.subcommands ?? [];
    return subcommandSpelled(word, listed, []) ? [] : [{ word, candidates: spellingsOf(listed) }];
  });
  // Below an unlisted subcommand, nothing is known about options.
  if (subcommands.length > 0) return subcommands;
  const candidates = spellingsOf(optionsAt(levels));
  return candidates.length === 0
    ? []
    : options.filter(({ data }) => !data).map(({ name }) => ({ word: name, candidates }));
}
