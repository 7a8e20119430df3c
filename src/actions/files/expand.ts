import { hasWildcard, matchesGlob } from '../../model/glob.ts';
import { COST_OF_FOLDER } from '../../model/listing.ts';
import { resolvePath } from '../../model/path.ts';
import { BELOW, isKnown } from '../../model/text.ts';
import { withHoles, withoutClasses } from '../../shell/bash/expand/globs.ts';
import { bashPath } from '../../shell/bash/paths.ts';
import type { RunContext } from '../context.ts';
import { MAX_SHORT_LIST } from '../limits.ts';
import { type Listed, watchedFirst } from './long-lists.ts';
import { ALL, entriesIn, SOME, walk } from './walk.ts';

/** Ends a path that stands for all that is below a folder, where `BELOW` stands for some of it. */
export const EVERYTHING = `/${BELOW}${BELOW}`;

const unescaped = (glob: string): string => glob.replace(/\\(.)/g, '$1');

/** The glob as partly known text. */
export const holesFor = (glob: string): string => withHoles(withoutClasses(glob));

/**
 * The existing paths that a glob names, spelled as it spells them, or `undefined` when they cannot be listed.
 * `**` reaches any depth, as in zsh. With `dotfiles`, a wildcard matches a leading dot. Where there are more than
 * `most`, the first has holes and stands for those that are left out.
 */
export function expandGlob(
  glob: string,
  cwd: string,
  context: RunContext,
  dotfiles = false,
  most = MAX_SHORT_LIST,
): string[] | undefined {
  if (context.remote || !isKnown(glob)) return undefined;
  const { world, disk } = context;
  if (world.isGuestPath?.(bashPath(world, cwd, glob))) return undefined;
  const absolute = (spelled: string): string => resolvePath(world.style, cwd, spelled);
  const visible = (name: string, part: string): boolean => dotfiles || name[0] !== '.' || unescaped(part)[0] === '.';
  const parts = withoutClasses(glob).split('/');
  let reached: Omit<Listed, 'path'>[] = [{ text: '' }];
  let least = ALL;
  for (const [at, part] of parts.entries()) {
    const last = at === parts.length - 1;
    const next: typeof reached = [];
    const keep = (text: string, kind?: Listed['kind']): number => next.push({ text: last ? text : `${text}/`, kind });
    for (const { text: prefix } of reached) {
      if (!hasWildcard(part.replace(/\\./g, ''))) keep(prefix + unescaped(part));
      else if (part === '**' && !last) {
        next.push({ text: prefix });
        const seen = walk(
          absolute(prefix),
          context,
          ({ relative, name, kind }) => kind === 'folder' && visible(name, part) && keep(prefix + relative, kind) > 0,
        );
        least = Math.min(least, seen);
      } else {
        const { entries, seen } = entriesIn(absolute(prefix), context);
        // Thinning leaves out only files, and a name in the middle is a folder's.
        if (last || seen === SOME) least = Math.min(least, seen);
        for (const { name, kind } of entries) {
          const fits = (last || kind !== 'file') && visible(name, part);
          if (fits && matchesGlob(part, name, { ignoreCase: world.style === 'windows' })) keep(prefix + name, kind);
        }
      }
      if (least === SOME) return undefined;
    }
    reached = next;
  }
  const existing = reached.flatMap(({ text, kind }): Listed | [] => {
    const path = absolute(text);
    if (hasWildcard(parts.at(-1) ?? '')) return { text, path, kind };
    context.reading.left.names -= COST_OF_FOLDER;
    const found = disk.kind(path);
    return found === 'folder' || (found && !text.endsWith('/')) ? { text, path } : [];
  });
  if (least === ALL && existing.length <= most) return existing.map(({ text }) => text);
  const { texts, cutWatched } = watchedFirst(existing, context, most - 1);
  const others = holesFor(glob);
  if (!cutWatched) context.disk.absent.add(absolute(others));
  return [others, ...texts];
}
