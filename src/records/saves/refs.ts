// Brings back stashes, branches and tags. No ref that exists is ever moved.
import { readFileSync } from 'node:fs';
import { findContent, hashOf } from './contents.ts';
import { linesOf, refsIn, runGit } from './git.ts';
import { refOf } from './pack.ts';
import { realPath, type SavedCommits } from './store.ts';

export interface RefChange {
  readonly saved: SavedCommits;
  /** The branch or tag to make. It is not the saved name where that is taken, or was a detached head's. */
  readonly name: string;
}

interface Repository {
  readonly refs: Map<string, string>;
  readonly stashes: readonly string[];
}

/** Git would otherwise take a repository further up for one that has been deleted. */
function open(repository: string, env: NodeJS.ProcessEnv): Repository {
  const [up] = linesOf(runGit(repository, ['rev-parse', '--show-cdup'], env));
  if (up || realPath(repository) !== repository) throw new Error('it is not the root of a repository');
  const refs = refsIn(repository, env);
  const stashes = refs.has('refs/stash') ? linesOf(runGit(repository, ['rev-list', '-g', 'refs/stash'], env)) : [];
  return { refs, stashes };
}

function orElse<Result>(attempt: () => Result, fallback: Result): Result {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

export function planRefs(commits: readonly SavedCommits[], env: NodeJS.ProcessEnv): RefChange[] {
  const repositories = new Map<string, Repository>();
  return commits.flatMap((saved) => {
    const { repository, kind, commit, object } = saved;
    const known = repositories.get(repository) ?? orElse(() => open(repository, env), { refs: new Map(), stashes: [] });
    repositories.set(repository, known);
    if (kind === 'stash') return known.stashes.includes(commit) ? [] : [{ saved, name: saved.name }];

    const holders = ['for-each-ref', '--count=1', '--contains', commit, 'refs/heads', 'refs/tags'];
    const isGone = kind !== 'head' && !known.refs.has(refOf(saved));
    if (!isGone && orElse(() => runGit(repository, holders, env).length > 0, false)) return [];

    const stem = kind === 'head' ? `restored-${commit.slice(0, 7)}` : `${saved.name.replaceAll('/', '-')}-restored`;
    for (let count = kind === 'head' ? 1 : 0; ; count++) {
      const name = [saved.name, stem][count] ?? `${stem}-${count}`;
      const ref = refToMake({ saved, name });
      if (known.refs.get(ref) === object) return [];
      // Git cannot have both `a` and `a/b`.
      if ([...known.refs.keys()].some((other) => `${other}/`.startsWith(`${ref}/`) || ref.startsWith(`${other}/`)))
        continue;
      known.refs.set(ref, object);
      return [{ saved, name }];
    }
  });
}

const refToMake = ({ saved, name }: RefChange): string =>
  refOf({ kind: saved.kind === 'tag' ? 'tag' : 'branch', name });

export function restoreRef(store: string, change: RefChange, env: NodeJS.ProcessEnv): void {
  const { repository, kind, object, subject, hash } = change.saved;
  const git = (args: string[], input?: Buffer): Buffer => runGit(repository, args, env, { input, timeout: undefined });
  if (!orElse(() => open(repository, env), undefined))
    throw new Error(`${repository} is no longer a repository. Clone it again, or run git init there`);

  const isWhole = (): boolean =>
    orElse(() => Boolean(git(['rev-list', '--quiet', '--objects', object, '--not', '--all'])), false);
  if (!isWhole()) {
    const pack = readFileSync(findContent(store, hash));
    if (hashOf(pack) !== hash) throw new Error('its copy in the store is damaged');
    git(['index-pack', '--stdin'], pack);
    if (!isWhole())
      throw new Error('it builds on commits that the repository no longer has. Fetch them, or undo a later save first');
  }
  if (kind === 'stash') git(['update-ref', '--create-reflog', '-m', subject || 'restored', 'refs/stash', object]);
  else git(['update-ref', '--no-deref', '-m', 'policy undo', refToMake(change), object, '']);
}
