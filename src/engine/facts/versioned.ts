import { ignoredBelow } from '../../actions/search/ignored.ts';
import { isWithin, joinPath, parentOf } from '../../model/path.ts';
import type { World } from '../../model/world.ts';

/** Whether git tracks the file, or `git add` would take it in. */
export function isVersioned(given: string, world: World): boolean {
  const path = world.realPath(given);
  const root = world.repository(parentOf(path))?.root;
  if (root === undefined || isWithin(joinPath(root, '.git'), path)) return false;
  const known = world.kind(path) === 'file' ? world.stakes?.files([path], () => false, 1) : undefined;
  if (known && !known.unknown) return known.files[0]?.state !== 'ignored';
  const ignored = ignoredBelow(root, world);
  for (let at = path; at !== root && isWithin(root, at); at = parentOf(at)) if (ignored(at, at !== path)) return false;
  return true;
}
