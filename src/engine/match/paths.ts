import { remembering } from '../../model/cached.ts';
import { isWithin, joinPath, rootOf } from '../../model/path.ts';
import type { PathPattern } from '../../model/policy.ts';
import type { FileAccess } from '../../model/step.ts';
import { knownStart } from '../../model/text.ts';
import type { World } from '../../model/world.ts';
import { type Lister, listerIn } from './listings.ts';

/** The file system as rules see it during one call. Each question reaches the World once. */
export interface PathLookup {
  /** The folders that a pattern with this anchor may start from, for this path. */
  bases(anchor: PathPattern['anchor'], path: string, remote?: boolean): readonly string[];
  /** The path as spelled and, where links make it differ, as it really is. */
  spellings(access: FileAccess): readonly string[];
  holds(folder: string, path: string): boolean;
  readonly below: Lister;
}

export function pathLookupIn(world: World): PathLookup {
  const fold = (path: string): string => (world.caseSensitive ? path : path.toLowerCase());
  const holds = (folder: string, path: string): boolean => isWithin(fold(folder), fold(path));
  const withReal = (folders: readonly string[]): string[] => [
    ...new Set(folders.flatMap((folder) => [folder, world.realPath(folder)])),
  ];

  const folders = remembering((anchor: 'project' | 'home' | 'config' | 'temp') =>
    withReal(anchor === 'project' ? [world.project, ...world.worktrees()] : [world[anchor]].flat()),
  );

  /** A home or a project that someone keeps under /tmp is not scratch space. */
  const isScratch = (temp: string, path: string): boolean =>
    ![...folders('home'), ...folders('project')].some(
      (kept) => kept !== temp && holds(temp, kept) && holds(kept, path),
    );

  return {
    holds,
    bases(anchor, path, remote) {
      if (anchor === 'anywhere') return [''];
      if (anchor === 'root') return [rootOf(path) || '/'];
      if (remote) return [];
      return anchor === 'temp' ? folders('temp').filter((temp) => isScratch(temp, path)) : folders(anchor);
    },
    spellings({ path, remote, noFollow }) {
      if (remote || rootOf(path) === '') return [path];
      const unknownAt = knownStart(path).length;
      const end = noFollow || unknownAt < path.length ? path.lastIndexOf('/', unknownAt) : path.length;
      if (end < rootOf(path).length) return [path];
      const real = world.realPath(path.slice(0, end));
      const whole = end < path.length ? joinPath(real, path.slice(end + 1)) : real;
      return whole === path ? [path] : [path, whole];
    },
    below: listerIn(world),
  };
}
