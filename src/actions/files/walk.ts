import { cached } from '../../model/cached.ts';
import { COST_OF_FOLDER, costOfListing, holdsDependencies } from '../../model/listing.ts';
import { joinPath } from '../../model/path.ts';
import { isKnown } from '../../model/text.ts';
import type { FolderEntry } from '../../model/world.ts';
import type { RunContext } from '../context.ts';
import { MAX_SAMPLED_FILES } from '../limits.ts';

/**
 * A call lists its first names in full. After those, listings are thinned: they keep the folders, the links and the
 * files that some rule names. So no number of other files can hide one that matters, and they cost almost nothing.
 */

export interface Found {
  /** From the folder where the walk began. */
  readonly relative: string;
  readonly name: string;
  readonly kind: FolderEntry['kind'];
  readonly depth: number;
}

/** How much was seen. Ordered, so that the whole is the least of its parts. */
export type Seen = number;
export const SOME: Seen = 0;
/** All that a rule names. */
export const WATCHED: Seen = 1;
export const ALL: Seen = 2;

/** What is done with a name that thinning keeps costs about as much as looking at this many. */
const COST_OF_KEPT = 3;

/** What is in a folder. It is thinned if the call would otherwise have less than `reserve` left to list in full. */
export function entriesIn(
  folder: string,
  context: RunContext,
  reserve = 0,
): { entries: readonly FolderEntry[]; seen: Seen } {
  const { reading, disk, remote, world } = context;
  const { left, watch } = reading;
  if (remote || world.isGuestPath?.(folder) || !isKnown(folder) || left.names < 0) return { entries: [], seen: SOME };
  const all = disk.list(folder);
  if (left.entries - COST_OF_FOLDER - all.length >= reserve) {
    left.entries -= COST_OF_FOLDER + all.length;
    return { entries: all, seen: ALL };
  }
  const entries = cached(reading.thinned, all, () => {
    left.names -= costOfListing(folder, all.length, world.project);
    const samples = reserve < Infinity && all.length > MAX_SAMPLED_FILES * 10 ? MAX_SAMPLED_FILES : 0;
    const isWatched = watch.namesIn(folder);
    return all.filter(({ name, kind }, at) => kind !== 'file' || at < samples || isWatched(name));
  });
  left.names -= 1 + entries.length * COST_OF_KEPT;
  return { entries, seen: entries.length < all.length ? WATCHED : ALL };
}

/**
 * Visits what is below `root`, the shallowest first, and enters the folders for which `visit` gives true. One walk
 * takes at most half of what the call has left to list in full, so that later globs have some too.
 */
export function walk(root: string, context: RunContext, visit: (found: Found) => boolean): Seen {
  const { left, watch } = context.reading;
  const reserve = left.entries / 2;
  const pending = [{ relative: '', name: '', depth: 0 }];
  let least = ALL;
  for (const { relative, name: own, depth } of pending) {
    const folder = depth > 0 ? joinPath(root, relative) : root;
    if (least < ALL && holdsDependencies(own) && watch.patternsOf(folder).length === 0) continue;
    const { entries, seen } = entriesIn(folder, context, least < ALL ? Infinity : reserve);
    if (seen === SOME) return SOME;
    least = Math.min(least, seen);
    for (const { name, kind } of entries) {
      const found = { relative: depth > 0 ? `${relative}/${name}` : name, name, kind, depth: depth + 1 };
      if (visit(found) && kind === 'folder') pending.push(found);
    }
  }
  return least;
}
