import { remembering } from '../../model/cached.ts';
import { matchesGlob } from '../../model/glob.ts';
import { baseName, isWithin, joinPath, parentOf } from '../../model/path.ts';
import type { World } from '../../model/world.ts';

interface IgnoreRule {
  readonly glob: string;
  /** It is matched against the path from the file's folder, and not against the name alone. */
  readonly anchored: boolean;
  readonly foldersOnly: boolean;
  readonly ignores: boolean;
}

const MAX_BYTES = 65_536;
const PATHS = { paths: true };

function rulesOf(text: string): IgnoreRule[] {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => line !== '' && line[0] !== '#')
    .map((line) => {
      const foldersOnly = line.endsWith('/');
      const glob = line.slice(line[0] === '!' ? 1 : 0, foldersOnly ? -1 : undefined);
      return {
        glob: glob.replace(/^\//, ''),
        anchored: glob.includes('/'),
        foldersOnly,
        ignores: line[0] !== '!',
      };
    });
}

/** Tells whether the `.gitignore` files from the repository's root down name a path below `root`. */
export function ignoredBelow(root: string, world: World): (path: string, isFolder: boolean) => boolean {
  const top = world.repository(root)?.root;
  const rulesIn = remembering((folder) => rulesOf(world.read(joinPath(folder, '.gitignore'), MAX_BYTES) ?? ''));
  return (path, isFolder) => {
    const name = baseName(path);
    for (let folder = path; top !== undefined && folder !== top && isWithin(top, folder); ) {
      folder = parentOf(folder);
      const relative = path.slice(joinPath(folder, '').length);
      const rule = rulesIn(folder).findLast(
        ({ glob, anchored, foldersOnly }) =>
          (isFolder || !foldersOnly) && matchesGlob(glob, anchored ? relative : name, PATHS),
      );
      if (rule) return rule.ignores;
    }
    return false;
  };
}
