import { entriesOf, isRole, type Traits } from '../../model/program.ts';

/** One option or subcommand of program data. */
export interface DataEntry<Group> {
  readonly name: string;
  readonly data: Group;
}

type Groups<Group> = readonly Group[] | undefined;

/** The entry with exactly this spelling. It searches the text, since a table would cost more to build than it saves. */
export function entryFor<Group extends { readonly names: string }>(
  groups: Groups<Group>,
  spelling: string,
): DataEntry<Group> | undefined {
  if (spelling === '' || spelling.includes(' ') || spelling.includes('|')) return undefined;
  for (const data of groups ?? []) {
    const { names } = data;
    for (let at = names.indexOf(spelling); at >= 0; at = names.indexOf(spelling, at + 1)) {
      if (!isEdge(names[at - 1]) || !isEdge(names[at + spelling.length])) continue;
      const start = names.lastIndexOf(' ', at) + 1;
      let end = start;
      while (!isEdge(names[end])) end++;
      return { name: names.slice(start, end), data };
    }
  }
  return undefined;
}

const isEdge = (char: string | undefined): boolean => char === undefined || char === ' ' || char === '|';

/** Every spelling with its entry, in the order of the data. */
export function allSpellings<Group extends { readonly names: string }>(
  groups: Groups<Group>,
): (DataEntry<Group> & { readonly spelling: string })[] {
  return (groups ?? []).flatMap((data) =>
    entriesOf(data).flatMap((spellings) =>
      spellings.map((spelling) => ({ spelling, name: spellings[0] ?? spelling, data })),
    ),
  );
}

/** An option takes a value when it has a role. */
export const hasRole = (traits: Traits | undefined): boolean => traits?.some(isRole) ?? false;
