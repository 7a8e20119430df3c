import { cached } from '../../model/cached.ts';
import { holdsDependencies } from '../../model/listing.ts';
import { baseName, joinPath } from '../../model/path.ts';
import { BELOW, FRESH, isKnown, NAME } from '../../model/text.ts';
import type { FolderEntry } from '../../model/world.ts';
import type { RunContext } from '../context.ts';
import { MAX_MATCHES, MAX_SHORT_LIST, MAX_UNWATCHED_MATCHES } from '../limits.ts';
import { entriesIn } from './walk.ts';

/** Long lists of files get cut, here and by loops and `xargs`. What rules name goes first, so that it is never cut. */

export interface Listed {
  /** As the listing prints it. */
  readonly text: string;
  readonly path: string;
  readonly kind?: FolderEntry['kind'];
}

interface Kept {
  readonly texts: string[];
  /** Whether some were left out. */
  readonly cut: boolean;
  /** Whether a rule names one of those. */
  readonly cutWatched: boolean;
}

/** At most `most` of the files. The rules' patterns take turns, so that one with many files displaces no other. */
export function watchedFirst(files: readonly Listed[], context: RunContext, most = MAX_MATCHES): Kept {
  if (files.length <= Math.min(MAX_SHORT_LIST, most))
    return { texts: files.map(({ text }) => text), cut: false, cutWatched: false };
  const namesakes = counter<string>();
  const turns = counter<number>();
  const others: string[] = [];
  const watched = files
    .flatMap((file) => {
      const patterns = patternsAt(file, context);
      if (patterns.length > 0) return { text: file.text, patterns, repeats: namesakes(baseName(file.path)) };
      if (others.push(file.text) <= most) context.reading.unwatched.add(file.text);
      return [];
    })
    .sort((a, b) => a.repeats - b.repeats)
    .map(({ text, patterns }) => ({ text, turn: Math.min(...patterns.map(turns)) }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ text }) => text);
  const cut = files.length > most;
  const texts = watched.concat(cut ? others.slice(0, MAX_UNWATCHED_MATCHES) : others).slice(0, most);
  return { texts, cut, cutWatched: watched.length > most };
}

/** Tells how often it was given the key before. */
function counter<Key>(): (key: Key) => number {
  const counts = new Map<Key, number>();
  return (key) => {
    const before = counts.get(key) ?? 0;
    counts.set(key, before + 1);
    return before;
  };
}

/** The patterns that name the file, what it links to, or something below it. */
function patternsAt({ path, kind }: Omit<Listed, 'text'>, context: RunContext): readonly number[] {
  const { reading, world, disk } = context;
  if (!isKnown(path)) return [];
  const real = kind === 'file' || kind === 'folder' ? path : world.realPath(path);
  const own = real === path ? reading.watch.patternsOf(path) : [path, real].flatMap(reading.watch.patternsOf);
  const isFolder = kind === 'folder' || (kind !== 'file' && disk.kind(real) === 'folder');
  return isFolder ? own.concat(patternsBelow(real, context)) : own;
}

function patternsBelow(folder: string, context: RunContext): readonly number[] {
  if (holdsDependencies(baseName(folder))) return [];
  const { watch, watchedBelow } = context.reading;
  return cached(watchedBelow, folder, () => {
    const patterns = entriesIn(folder, context, Infinity).entries.flatMap(({ name, kind }) => {
      const path = joinPath(folder, name);
      return kind === 'folder' ? patternsAt({ path, kind }, context) : watch.patternsOf(path);
    });
    return [...new Set(patterns)];
  });
}

/**
 * What stands for the files of a long listing that were left out, none of which a rule names. A made-up name says so
 * however the call goes on to change it, where a hole could be any name.
 */
export function standIn(holes: string, pathOf: (text: string) => string, { reading, disk }: RunContext): string {
  const madeUp = holes.replaceAll(BELOW, `${FRESH}/${FRESH}`).replaceAll(NAME, FRESH);
  if (reading.watch.patternsOf(pathOf(madeUp)).length > 0) {
    disk.absent.add(pathOf(holes));
    return holes;
  }
  reading.unwatched.add(madeUp);
  return madeUp;
}
