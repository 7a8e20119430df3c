import type { UnsavedCommits } from '../../model/loss.ts';
import type { Git } from './process.ts';
import { notReapplied } from './reapplied.ts';

/** The repository's settings could have `log` check signatures, with a program that they name. */
const LOG = ['log', '--no-show-signature', '--encoding=UTF-8', '--ignore-missing'];

const USUAL_TARGETS = /^refs\/(?:heads|remotes\/[^/]+)\/(?:main|master|develop|trunk|HEAD)$/;

const rowsOf = (text: string | undefined): string[][] | undefined =>
  text?.split('\n').flatMap((line) => (line ? [line.split('\0')] : []));

export function stashesOf(git: Git, repository: string): UnsavedCommits[] | undefined {
  return rowsOf(git([...LOG, '--walk-reflogs', '--format=%H%x00%gs', 'refs/stash', '--']))?.map(
    ([commit = '', subject = ''], at) => ({
      repository,
      kind: 'stash',
      name: `stash@{${at}}`,
      commit,
      count: 1,
      subject,
    }),
  );
}

/** Whether there is a commit or a stash that no remote is known to have. Tags are mostly fetched ones. */
export function hasUnpushed(git: Git): boolean | undefined {
  const first = git(['rev-list', '-1', '--exclude=refs/tags/*', '--all', '--not', '--remotes']);
  return first === undefined ? undefined : first !== '';
}

export function unsavedCommits(
  git: Git,
  repository: string,
  refs: readonly string[],
  movedTo?: string,
): UnsavedCommits[] | undefined {
  const rows = rowsOf(git(['for-each-ref', '--format=%(refname)%00%(HEAD)%00%(symref)']));
  if (!rows || movedTo?.startsWith('-')) return undefined;
  const names = rows.map(([name = '']) => name);
  const current = rows.find(([, mark]) => mark === '*')?.[0] ?? 'HEAD';
  const going = new Set(refs.map((ref) => (ref === 'HEAD' ? current : ref)));
  // A stash is soon dropped, and a symbolic ref holds nothing of its own.
  const excluded = rows.flatMap(([name = '', , target = '']) =>
    going.has(name) || going.has(target) || name === 'refs/stash' ? name : [],
  );
  const moved = movedTo === undefined ? [] : [`${movedTo}^{commit}`];
  const holders = [...excluded.map((name) => `--exclude=${name}`), '--glob=refs/*', ...moved];
  const targets = names.filter((name) => !excluded.includes(name) && (name === current || USUAL_TARGETS.test(name)));

  const lost: UnsavedCommits[] = [];
  for (const ref of going) {
    if (ref !== 'HEAD' && !names.includes(ref)) continue;
    const format = '--format=%H%x00%P%x00%s';
    const own = rowsOf(git([...LOG, '--topo-order', format, ref, '--not', ...holders, '--']));
    if (!own) return undefined;
    if (!own[0]) continue;
    const [commit = '', , subject = ''] = own[0];
    const parents = new Map(own.map(([id = '', ids]) => [id, ids ? ids.split(' ') : []]));
    const count = notReapplied(git, { tip: commit, parents, holders, targets });
    const kind = ref === 'HEAD' ? 'head' : ref.startsWith('refs/tags/') ? 'tag' : 'branch';
    if (count > 0) lost.push({ repository, kind, name: ref.replace(/^refs\/[^/]+\//, ''), commit, count, subject });
  }
  return lost;
}
