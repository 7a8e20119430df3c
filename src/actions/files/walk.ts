import { joinPath } from '../../model/path.ts';
import { isKnown } from '../../model/text.ts';
import type { Entry } from '../../model/world.ts';
import type { Scope } from '../scope.ts';

export interface Found {
  /** From the folder where the walk began. */
  readonly relative: string;
  readonly name: string;
  readonly kind: Entry['kind'];
  readonly depth: number;
}

/** Opening a folder costs about as much as looking at this many names. */
const COST_OF_FOLDER = 10;

/** What is in a folder, or `undefined` if that cannot be known or the call has listed too much already. */
export function entriesIn(folder: string, { reading, disk, remote, world }: Scope): readonly Entry[] | undefined {
  if (remote || world.isGuestPath?.(folder) || !isKnown(folder) || reading.left.entries <= 0) return undefined;
  const entries = disk.list(folder);
  reading.left.entries -= COST_OF_FOLDER + entries.length;
  return reading.left.entries < 0 ? undefined : entries;
}

/**
 * Visits all below `root`, the shallowest first, and enters the folders for which `visit` gives true. Returns whether
 * it saw everything. One walk takes at most half of what the call has left, so that later globs can still be expanded.
 */
export function walk(root: string, scope: Scope, visit: (found: Found) => boolean): boolean {
  const { left } = scope.reading;
  const reserve = left.entries / 2;
  const pending = [{ relative: '', depth: 0 }];
  for (const folder of pending) {
    const entries =
      left.entries < reserve ? undefined : entriesIn(folder.depth > 0 ? joinPath(root, folder.relative) : root, scope);
    if (!entries) return false;
    for (const { name, kind } of entries) {
      const found = {
        relative: folder.depth > 0 ? `${folder.relative}/${name}` : name,
        name,
        kind,
        depth: folder.depth + 1,
      };
      if (visit(found) && kind === 'folder') pending.push(found);
    }
  }
  return true;
}
