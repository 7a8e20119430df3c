import { entriesOf, type Level } from '../model/program.ts';

/** `added` over `base`: options and subcommands add up, and any other key replaces the one in `base`. */
export function mergeLevels(base: Level, added: Level): Level {
  const options = mergeGroups(base.options, added.options, (old, group) => ({ ...old, ...group }));
  const subcommands = mergeGroups(base.subcommands, added.subcommands, mergeLevels);
  return { ...base, ...added, ...(options && { options }), ...(subcommands && { subcommands }) };
}

/** An entry that is there already keeps its name and spellings, so that rules about it go on matching. */
function mergeGroups<Group extends { readonly names: string }>(
  base: readonly Group[] | undefined,
  added: readonly Group[] | undefined,
  merge: (old: Group, group: Group) => Omit<Group, 'names'>,
): readonly Group[] | undefined {
  if (!base || !added) return base ?? added;
  const known = base.flatMap((group) => entriesOf(group).map((spellings) => ({ group, spellings })));
  const merged = added.flatMap((group) =>
    entriesOf(group).map((spellings) => {
      const old = known.find((entry) => entry.spellings.some((spelling) => spellings.includes(spelling)));
      const names = [...new Set([...(old?.spellings ?? []), ...spellings])].join('|');
      return { ...(old ? merge(old.group, group) : group), names } as Group;
    }),
  );
  return [...merged, ...base];
}
