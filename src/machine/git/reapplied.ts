import { fitsArguments, type Git } from './process.ts';

const MAX_COMMITS = 1000;
const MAX_TARGETS = 4;

/** Commits that only one ref holds. */
interface Line {
  readonly tip: string;
  /** Of each of the commits. */
  readonly parents: ReadonlyMap<string, readonly string[]>;
  /** Arguments that name all the refs that stay. */
  readonly holders: readonly string[];
  /** The branches that work is usually merged into. */
  readonly targets: readonly string[];
}

/**
 * How many of the commits have changes that were not made again elsewhere: one by one, as by a rebase, or all at once,
 * as by a squash. It compares patches, since a trial merge would write objects and run merge drivers.
 */
export function notReapplied(git: Git, { tip, parents, holders, targets }: Line): number {
  const commits = [...parents.keys()];
  if (commits.length > MAX_COMMITS) return commits.length;
  const lines = (args: readonly string[]): string[] => git(args)?.split('\n').filter(Boolean) ?? [];

  const touched = git(
    ['diff-tree', '--stdin', '-r', '-z', '--root', '--no-commit-id', '--name-only'],
    asInput(commits),
  );
  const paths = [...new Set(touched?.split('\0').filter(Boolean))];
  const only = ['--', ...(fitsArguments(paths) ? paths : [])];
  const search = ['rev-list', '--ignore-missing', '--no-merges', '--full-history', `-${MAX_COMMITS}`];
  const others = lines([...search, ...holders, `^${tip}`, ...only]);
  if (others.length === 0) return commits.length;

  // A squash starts where the branch left its target, which is further back if some of the branch was pushed.
  const bases = new Set([
    ...[...parents.values()].flat().filter((parent) => !parents.has(parent)),
    ...targets.slice(0, MAX_TARGETS).flatMap((target) => lines(['merge-base', tip, target])),
  ]);
  const wholes = [...bases].map((base) => `${tip} ${base}`);
  // Git keeps the parents that a line gives a commit, so those lines come last.
  const patches = patchesOf(git, [...others, ...commits, ...wholes], only);
  const elsewhere = new Set(patches.slice(0, others.length).filter(Boolean));
  if (patches.slice(others.length + commits.length).some((patch) => elsewhere.has(patch))) return 0;
  return commits.filter((_, at) => !elsewhere.has(patches[others.length + at] ?? '')).length;
}

const asInput = (lines: readonly string[]): string => `${lines.join('\n')}\n`;

const DIFF = 'diff-tree --stdin --always --root -p -U0 --full-index --no-renames --no-ext-diff --no-textconv'.split(
  ' ',
);

/**
 * The patch of each `COMMIT` or `COMMIT BASE`, without what depends on the rest of the file. `git patch-id` would
 * overlook changes of indentation.
 */
function patchesOf(git: Git, commits: readonly string[], only: readonly string[]): string[] {
  const patches = git([...DIFF, ...only], asInput(commits))?.split(/(?<=^|\n)[0-9a-f]{40,64}\n/) ?? [];
  return patches.slice(1).map((patch) => patch.replace(/\n(?:(@@) |index (?![^\n]*\nBinary ))[^\n]*/g, '\n$1'));
}
