import { baseName, joinPath, parentOf, resolvePath } from '../../model/path.ts';
import { ANY } from '../../model/text.ts';
import type { Repository, World } from '../../model/world.ts';

/** Git's state comes from its files: starting git would cost more than the rest of the hook, and run its config. */

interface Checkout {
  readonly root: string;
  readonly gitFolder: string;
  /** The folder that all worktrees share. */
  readonly common: string;
}

const lineOf = (world: World, file: string): string | undefined => world.read(file, 4096)?.trim();

function checkoutAround(world: World, folder: string): Checkout | undefined {
  for (let root = folder; ; root = parentOf(root)) {
    const dotGit = joinPath(root, '.git');
    if (world.kind(dotGit)) {
      const gitFolder = resolvePath(world.style, root, lineOf(world, dotGit)?.replace('gitdir: ', '') ?? dotGit);
      const common = resolvePath(world.style, gitFolder, lineOf(world, `${gitFolder}/commondir`) ?? '.');
      return { root, gitFolder, common };
    }
    if (root === parentOf(root)) return undefined;
  }
}

export function repositoryAround(world: World, folder: string): Repository | undefined {
  const checkout = checkoutAround(world, world.realPath(folder));
  if (!checkout) return undefined;
  const head = lineOf(world, `${checkout.gitFolder}/HEAD`);
  const branch = head?.startsWith('ref: refs/heads/') ? head.slice('ref: refs/heads/'.length) : null;
  return {
    root: checkout.root,
    // A repository that keeps its refs in a reftable has only this placeholder in HEAD.
    branch: head === undefined || branch === '.invalid' ? ANY : branch,
    linkedWorktree: checkout.common !== checkout.gitFolder,
    config: `${checkout.common}/config`,
  };
}

/** The place of `project` in each other worktree of its repository. */
export function worktreesOf(world: World, project: string): string[] {
  const checkout = checkoutAround(world, project);
  if (!checkout) return [];
  const { root, common } = checkout;
  const records = world.kind(`${common}/worktrees`) ? world.list(`${common}/worktrees`) : [];
  const dotGits = records.flatMap(({ name }) => {
    const record = `${common}/worktrees/${name}`;
    const dotGit = resolvePath(world.style, record, lineOf(world, `${record}/gitdir`) ?? '.');
    return world.kind(dotGit) === 'file' ? dotGit : [];
  });
  return [common, ...dotGits]
    .filter((dotGit) => baseName(dotGit) === '.git' && parentOf(dotGit) !== root)
    .map((dotGit) => parentOf(dotGit) + project.slice(root.length));
}
