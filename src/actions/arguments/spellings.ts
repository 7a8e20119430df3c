import type { OptionGroup, SubcommandGroup, Syntax } from '../../model/program.ts';
import { allSpellings, type DataEntry, entryFor } from './entries.ts';
import { shortCommand } from './nopt.ts';

export type OptionEntry = DataEntry<OptionGroup>;

/** `--x` for `--no-x`, and the other way round. */
export const opposite = (name: string): string =>
  name.startsWith('--no-') ? `--${name.slice(5)}` : `--no-${name.slice(2)}`;

export function subcommandSpelled(
  text: string,
  groups: readonly SubcommandGroup[],
  syntax: readonly Syntax[],
): DataEntry<SubcommandGroup> | undefined {
  const exact = entryFor(groups, text) ?? (syntax.includes('ignore-case') ? inAnyCase(text, groups) : undefined);
  if (exact) return exact;
  if (syntax.includes('short-commands')) return shortCommand(text, groups);
  const wild = allSpellings(groups.filter(({ names }) => names.includes('*')));
  const data = wild.find(({ spelling }) => spelling.endsWith('*') && text.startsWith(spelling.slice(0, -1)))?.data;
  return data && { name: text, data };
}

const inAnyCase = <Group extends { readonly names: string }>(
  text: string,
  groups: readonly Group[],
): DataEntry<Group> | undefined =>
  allSpellings(groups).find(({ spelling }) => spelling.toLowerCase() === text.toLowerCase());

/** The option that a whole word spells, up to its `=`, in any way that the program accepts. */
export function optionSpelled(
  spelling: string,
  groups: readonly OptionGroup[],
  syntax: readonly Syntax[],
): OptionEntry | undefined {
  const long = spelling.startsWith('--');
  const exact = (text: string): OptionEntry | undefined => entryFor(groups, text);
  const negated = (find: typeof exact): OptionEntry | undefined => {
    const undone = long && syntax.includes('negations') ? find(opposite(spelling)) : undefined;
    if (!undone) return undefined;
    const name = undone.name.startsWith('--') ? opposite(undone.name) : spelling;
    return { name, data: { names: name, is: ['flag'], cancels: [undone.name] } };
  };
  const abbreviated = (text: string): OptionEntry | undefined => {
    if (!long || text.length < 3 || !syntax.includes('abbreviations')) return undefined;
    // A program refuses an ambiguous abbreviation, so any choice is safe. The nearest level's shortest is the likeliest.
    const fitting = allSpellings(groups.filter(({ names }) => names.includes(text))).filter((each) =>
      each.spelling.startsWith(text),
    );
    const [first] = fitting;
    return fitting
      .filter((each) => first?.spelling.startsWith(each.spelling))
      .sort((a, b) => a.spelling.length - b.spelling.length)[0];
  };
  return (
    exact(spelling) ??
    (syntax.includes('single-dash') ? exact(long ? spelling.slice(1) : `-${spelling}`) : undefined) ??
    (syntax.includes('ignore-case') ? inAnyCase(spelling, groups) : undefined) ??
    negated(exact) ??
    abbreviated(spelling) ??
    negated(abbreviated)
  );
}
