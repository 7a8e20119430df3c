import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LAUNCHER } from '../agents/claude/settings/handler.ts';
import type { Site } from '../agents/claude/site.ts';
import { type FileTree, treeOf, writeTree } from '../machine/file-tree.ts';
import { PACKAGE_ROOT } from '../machine/package-files.ts';

/** The Nodes that the launcher tries first, the latest first. A folder that is shared with a container lists both sides'. */
const KNOWN_NODES = 'nodes.txt';
const MAX_KNOWN = 8;

export const LAUNCHER_FILES: readonly string[] = [LAUNCHER, KNOWN_NODES];

export const launcherOf = ({ scope }: Site): FileTree =>
  new Map(scope === 'user' ? [[LAUNCHER, readFileSync(join(PACKAGE_ROOT, 'templates', LAUNCHER))]] : []);

/** Returns the names of the files that it replaced. */
export function writeLauncher(site: Site): string[] {
  if (site.scope !== 'user') return [];
  const file = join(site.compiled, KNOWN_NODES);
  const known = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const nodes = [...new Set([process.execPath, ...known])].slice(0, MAX_KNOWN);
  writeTree(site.compiled, treeOf({ [KNOWN_NODES]: `${nodes.join('\n')}\n` }));
  return writeTree(site.compiled, launcherOf(site));
}

export const hasLauncher = ({ compiled }: Site): boolean =>
  Boolean(statSync(join(compiled, LAUNCHER), { throwIfNoEntry: false })?.size);
