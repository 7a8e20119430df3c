// Which saves a person means, from the folder that they are in.
import { isWithin } from '../../model/path.ts';
import { linesOf, runGit } from './git.ts';
import { allStores, isEmpty, listRecords, readRecord, realPath, type SaveRecord } from './store.ts';

export interface Found {
  readonly store: string;
  readonly record: SaveRecord;
}

/** Newest first. Each is read only when it is reached. */
export function* allSaves(stateFolder: string, id = ''): Generator<Found> {
  const listed = allStores(stateFolder).flatMap(listRecords);
  const seen = new Set<string>();
  for (const each of listed.sort((one, other) => other.time - one.time)) {
    // A checkpoint that was being renewed may be there twice.
    const record = each.id.startsWith(id) && !seen.has(each.store + each.id) ? readRecord(each) : undefined;
    seen.add(each.store + each.id);
    if (record && !isEmpty(record)) yield { store: each.store, record };
  }
}

const placesOf = ({ files, commits }: SaveRecord): string[] => [
  ...files.map(({ path }) => path),
  ...commits.map(({ repository }) => repository),
];

/**
 * The saves of sessions that started in the project `root`, in a folder of it or in another of its worktrees, and those of
 * sessions elsewhere that destroyed something in it. Those of this worktree come first.
 */
export function* savesAround(stateFolder: string, root: string, env: NodeJS.ProcessEnv): Generator<Found> {
  // Home holds other projects, and is not one with them, even as a repository of dotfiles.
  const home = realPath(env.HOME ?? env.USERPROFILE ?? '/');
  const repository = repositoryAround(root, env);
  const { top: own, worktrees } = repository && repository.top !== home ? repository : { top: root, worktrees: [] };
  const others: Found[] = [];
  for (const found of allSaves(stateFolder)) {
    const { record } = found;
    const isOwn = record.project === own || (own !== home && (isWithin(own, record.project) || touches(record, own)));
    if (isOwn) yield found;
    else if (worktrees.some((worktree) => isWithin(worktree, record.project))) others.push(found);
  }
  yield* others;
}

const touches = (record: SaveRecord, folder: string): boolean =>
  placesOf(record).some((path) => isWithin(folder, path));

function repositoryAround(folder: string, env: NodeJS.ProcessEnv): { top: string; worktrees: string[] } | undefined {
  try {
    const [top = folder] = linesOf(runGit(folder, ['rev-parse', '--show-toplevel'], env));
    const worktrees = linesOf(runGit(folder, ['worktree', 'list', '--porcelain'], env))
      .filter((line) => line.startsWith('worktree '))
      .map((line) => realPath(line.slice('worktree '.length)));
    return { top: realPath(top), worktrees };
  } catch {
    return undefined;
  }
}
