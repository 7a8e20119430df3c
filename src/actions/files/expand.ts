import { hasWildcard, matchesGlob } from '../../model/glob.ts';
import { resolvePath } from '../../model/path.ts';
import { BELOW, isKnown } from '../../model/text.ts';
import { withHoles, withoutClasses } from '../../shell/bash/expand/globs.ts';
import { bashPath } from '../../shell/bash/paths.ts';
import type { Scope } from '../scope.ts';
import { entriesIn, walk } from './walk.ts';

/** Ends a path that stands for all that is below a folder, where `BELOW` stands for some of it. */
export const EVERYTHING = `/${BELOW}${BELOW}`;

export const MAX_MATCHES = 1_000;

const unescaped = (glob: string): string => glob.replace(/\\(.)/g, '$1');

/** The glob as partly known text. */
export const holesFor = (glob: string): string => withHoles(withoutClasses(glob));

/**
 * The existing paths that a glob names, spelled as it spells them, or `undefined` when they cannot be listed.
 * `**` reaches any depth, as in zsh. With `dotfiles`, a wildcard matches a leading dot.
 */
export function expandGlob(glob: string, cwd: string, scope: Scope, dotfiles = false): string[] | undefined {
  if (scope.remote || !isKnown(glob)) return undefined;
  const { world, disk } = scope;
  if (world.isGuestPath?.(bashPath(world, cwd, glob))) return undefined;
  const absolute = (spelled: string): string => resolvePath(world.style, cwd, spelled);
  const visible = (name: string, part: string): boolean => dotfiles || name[0] !== '.' || unescaped(part)[0] === '.';
  const parts = withoutClasses(glob).split('/');
  let reached = [''];
  for (const [at, part] of parts.entries()) {
    const last = at === parts.length - 1;
    const next: string[] = [];
    const keep = (prefix: string, name: string): number => next.push(prefix + name + (last ? '' : '/'));
    for (const prefix of reached) {
      if (!hasWildcard(part.replace(/\\./g, ''))) keep(prefix, unescaped(part));
      else if (part === '**' && !last) {
        next.push(prefix);
        const complete = walk(
          absolute(prefix),
          scope,
          ({ relative, name, kind }) => kind === 'folder' && visible(name, part) && keep(prefix, relative) > 0,
        );
        if (!complete) return undefined;
      } else {
        const entries = entriesIn(absolute(prefix), scope);
        if (!entries) return undefined;
        for (const { name, kind } of entries) {
          const fits = (last || kind !== 'file') && visible(name, part);
          if (fits && matchesGlob(part, name, { ignoreCase: world.style === 'windows' })) keep(prefix, name);
        }
      }
    }
    reached = next;
  }
  if (reached.length > MAX_MATCHES) return undefined;
  if (hasWildcard(parts.at(-1) ?? '')) return reached;
  return reached.filter((spelled) =>
    spelled.endsWith('/') ? disk.kind(absolute(spelled)) === 'folder' : disk.kind(absolute(spelled)),
  );
}
