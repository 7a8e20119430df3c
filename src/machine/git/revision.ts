import { joinPath } from '../../model/path.ts';
import { fitsArguments, type Git } from './process.ts';

/** `a`, `a/b` and `a/b/c`, for the last. */
const stepsTo = (path: string): string[] => path.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'));

/** Those of the files that a checkout would replace: the revision has their path, or a file in place of their folder. */
export function inRevision(git: Git, root: string, revision: string, paths: readonly string[]): string[] | undefined {
  if (revision.startsWith('-')) return undefined;
  const stepsOf = (path: string): string[] => stepsTo(path.slice(joinPath(root, '').length));
  const steps = [...new Set(paths.flatMap(stepsOf))];
  const listing = git([
    'ls-tree',
    '-z',
    '-t',
    ...(fitsArguments(steps) ? [revision, '--', ...steps] : ['-r', revision]),
  ]);
  if (listing === undefined) return undefined;
  const types = new Map([...listing.matchAll(/\d+ (\w+) \w+\t([^\0]+)\0/g)].map(([, type, name]) => [name, type]));
  return paths.filter((path) =>
    stepsOf(path).some((step, at, all) => (at === all.length - 1 ? types.has(step) : types.get(step) === 'blob')),
  );
}
