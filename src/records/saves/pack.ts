// Git deletes commits that no ref holds, so a save keeps its own pack of them.
import type { UnsavedCommits } from '../../model/loss.ts';
import { sizeText } from './choose.ts';
import { hashOf } from './contents.ts';
import { refsIn, runGit } from './git.ts';
import { CannotSave, codeOf, realPath, type SavedCommits } from './store.ts';

interface Pack {
  readonly bytes: Buffer;
  readonly commits: readonly SavedCommits[];
}

export const refOf = ({ kind, name }: Pick<UnsavedCommits, 'kind' | 'name'>): string =>
  ({ stash: 'refs/stash', head: 'HEAD', branch: `refs/heads/${name}`, tag: `refs/tags/${name}` })[kind];

/** One for each repository, of at most `room` bytes together. */
export function packsOf(commits: readonly UnsavedCommits[], room: number, env: NodeJS.ProcessEnv): Pack[] {
  let left = room;
  return [...new Set(commits.map(({ repository }) => repository))].map((repository) => {
    try {
      const own = commits.filter((each) => each.repository === repository);
      const pack = packOf(repository, own, left, env);
      left -= pack.bytes.length;
      return pack;
    } catch (thrown) {
      if (codeOf(thrown) === 'ENOBUFS') throw new CannotSave(`its commits are larger than ${sizeText(room)}`);
      throw new CannotSave(`git could not pack its commits (${(thrown as Error).message})`);
    }
  });
}

function packOf(repository: string, commits: readonly UnsavedCommits[], room: number, env: NodeJS.ProcessEnv): Pack {
  const refs = refsIn(repository, env);
  const named = commits.map((each) => ({
    ...each,
    object: (each.kind === 'tag' && refs.get(refOf(each))) || each.commit,
  }));
  const going = new Set(commits.map(refOf));
  const wanted = new Set(named.flatMap(({ object, commit }) => [object, commit]));
  const staying = [...refs].filter(
    ([ref, object]) => /^refs\/(heads|tags|remotes)\//.test(ref) && !going.has(ref) && !wanted.has(object),
  );
  const input = `${[...wanted, ...staying.map(([, object]) => `^${object}`)].join('\n')}\n`;
  const args = ['pack-objects', '--revs', '--stdout', '--quiet', '--delta-base-offset'];
  const bytes = runGit(repository, args, env, { input, maxBuffer: Math.max(room, 1) });
  const place = { repository: realPath(repository), hash: hashOf(bytes) };
  return { bytes, commits: named.map((each) => ({ ...each, ...place })) };
}
