import type { OptionGroup, SubcommandGroup } from '../../model/program.ts';
import { allSpellings, type DataEntry, entryFor } from './entries.ts';

/** What nopt, the parser of npm and pnpm, takes for a flag's value. The last three are those of `--color`. */
export const isFlagValue = (text = ''): boolean => /^(?:true|false|null|always|auto|never)$/.test(text);

/** The one entry with a spelling that starts so. */
function onlyStarting<Group extends { readonly names: string }>(
  start: string,
  groups: readonly Group[],
): DataEntry<Group> | undefined {
  const [first, ...others] = allSpellings(groups.filter(({ names }) => names.includes(start))).filter(({ spelling }) =>
    spelling.startsWith(start),
  );
  return others.every(({ name }) => name === first?.name) ? first : undefined;
}

/**
 * The usual spelling of an option. To nopt the number of dashes means nothing, and an ambiguous abbreviation is no
 * error but a flag that it does not know.
 */
export function usualSpelling(spelling: string, groups: readonly OptionGroup[]): string {
  const name = spelling.replace(/^-+/, '');
  const listed = (text: string): string | undefined => entryFor(groups, text) && text;
  const exact = name === '' ? spelling : (listed(`--${name}`) ?? listed(`-${name}`));
  if (exact) return exact;
  if ([...name].every((letter) => listed(`-${letter}`))) return `-${name}`;
  const [, noes = '', rest = name] = /^((?:no-)*)(.+)/i.exec(name) ?? [];
  const full = listed(`--${rest}`) ?? onlyStarting(`--${rest}`, groups)?.name ?? `--${rest}`;
  if ((noes.length / 'no-'.length) % 2 === 1) return `--no-${full.slice(2)}`;
  // A pattern's wildcard, or an unknown part, is kept as it is written.
  return /^[\w.-]{2,}$/.test(name) ? full : spelling;
}

/** npm takes `distTag` for `dist-tag`, and any unambiguous start of a command's name. */
export function shortCommand(text: string, groups: readonly SubcommandGroup[]): DataEntry<SubcommandGroup> | undefined {
  const name = text.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return entryFor(groups, name) ?? onlyStarting(name, groups);
}
