// The agent loads a project's hook only from the folder where the session began. Other hooks look further.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import { configFolder, scopeFiles } from '../agents/claude/locations.ts';
import type { Environment } from '../model/world.ts';
import { isAdopted } from '../policy/compiled/cache-folder.ts';
import { installedAs } from '../policy/compiled/layers.ts';

export interface Project {
  /** The folder that paths in its rules start from. */
  readonly root: string;
  /** The folder whose `.claude` has the policy: `root`, or its twin in the main checkout. */
  readonly holder: string;
  /** In a linked worktree, the twin of `root` in the main checkout. */
  readonly twin?: string;
}

interface Checkout {
  readonly root: string;
  /** The main checkout, if this is a linked worktree. */
  readonly main?: string;
}

function checkoutAround(folder: string): Checkout | undefined {
  const dotGit = `${folder}${sep}.git`;
  if (!existsSync(dotGit)) return folder === dirname(folder) ? undefined : checkoutAround(dirname(folder));
  const stats = statSync(dotGit);
  const link = stats.isFile() && stats.size < 4096 ? readFileSync(dotGit, 'utf8') : '';
  const common = /^gitdir: (.+)[\\/]worktrees[\\/][^\\/]+$/.exec(link.trim())?.[1];
  return { root: folder, main: common && basename(common) === '.git' ? dirname(resolve(folder, common)) : undefined };
}

const twinOf = (folder: string, checkout: Checkout | undefined): string | undefined =>
  checkout?.main && folder.length >= checkout.root.length
    ? checkout.main + folder.slice(checkout.root.length)
    : undefined;

export const projectAt = (root: string): Project => ({ root, holder: root, twin: twinOf(root, checkoutAround(root)) });

/**
 * The nearest project at or above `start`. Past the edge of the repository only one that the user has adopted counts,
 * since anyone can leave a policy in a folder such as /tmp.
 */
export function projectAbove(start: string, env: Environment): Project | undefined {
  const checkout = checkoutAround(start);
  const config = configFolder(env);

  function holdsPolicy(folder: string, near: boolean): boolean {
    const files = scopeFiles('project', folder, env);
    if (files.root === config) return false;
    return (near && installedAs('project', files) !== undefined) || isAdopted(files.policies, env);
  }

  for (let root = start; ; root = dirname(root)) {
    const near = root.length >= (checkout?.root ?? start).length;
    const twin = twinOf(root, checkout);
    if (holdsPolicy(root, near)) return { root, holder: root, twin };
    if (twin && holdsPolicy(twin, true)) return { root, holder: twin, twin };
    if (root === dirname(root)) return undefined;
  }
}
