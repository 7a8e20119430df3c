// Which files go into a save. It only looks, so that "too large" is known before anything is copied.
import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { baseName, isWithin, joinPath, parentOf, rootOf } from '../../model/path.ts';
import { CannotSave, isMissing, realPath } from './store.ts';

export interface Budget {
  readonly files: number;
  readonly size: number;
}

export interface Chosen {
  readonly path: string;
  readonly stats: Stats;
  readonly required: boolean;
}

interface Wanted {
  readonly files: readonly string[];
  readonly extras: readonly string[];
  skips(path: string): boolean;
}

interface Choice {
  readonly chosen: readonly Chosen[];
  /** A folder that was not entered counts as one. */
  readonly leftOut: number;
}

export function sizeText(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}

/** `undefined` if nothing is there. */
export function lookAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (thrown) {
    if (isMissing(thrown)) return undefined;
    throw thrown;
  }
}

/** `whole` bounds the save, and `spare` the extras in it. Nothing in the folder `own` is taken. */
export function choose(wanted: Wanted, whole: Budget, spare: Budget, own: string): Choice {
  const chosen = new Map<string, Chosen>();
  const realFolders = new Map<string, string>();
  let room = whole;
  let size = 0;
  let leftOut = 0;

  function withRealFolder(path: string): string {
    if (path === rootOf(path)) return path;
    const folder = parentOf(path);
    const real = realFolders.get(folder) ?? realPath(folder);
    realFolders.set(folder, real);
    return joinPath(real, baseName(path));
  }

  function take(path: string, stats: Stats, required: boolean): void {
    const bytes = stats.isDirectory() ? 0 : stats.size;
    if (chosen.size >= room.files)
      throw new CannotSave(`there are more than ${room.files.toLocaleString('en-US')} files`);
    if (size + bytes > room.size) throw new CannotSave(`it is larger than ${sizeText(room.size)}`);
    chosen.set(path, { path, stats, required });
    size += bytes;
  }

  function enter(path: string, spelled: string, required: boolean): void {
    const stats = lookAt(path);
    if (!stats && path.includes('\uFFFD')) throw new CannotSave(`the name of ${spelled} is not UTF-8`);
    if (stats?.isFile() || stats?.isSymbolicLink()) take(path, stats, required);
    if (!stats?.isDirectory()) return;
    const names = readdirSync(path).sort();
    if (names.length === 0) take(path, stats, required);
    for (const name of names) {
      const inner = joinPath(spelled, name);
      if (required || chosen.size >= room.files || (name !== '.git' && !wanted.skips(inner)))
        visit(joinPath(path, name), inner, required);
    }
  }

  function visit(path: string, spelled: string, required: boolean): void {
    if (chosen.has(path) || isWithin(own, path)) return;
    if (!required && chosen.size >= room.files) leftOut++;
    else
      try {
        enter(path, spelled, required);
      } catch (thrown) {
        if (required) throw thrown;
        leftOut++;
      }
  }

  for (const path of wanted.files) visit(withRealFolder(path), path, true);
  room = { files: Math.min(whole.files, chosen.size + spare.files), size: Math.min(whole.size, size + spare.size) };
  for (const path of wanted.extras) visit(withRealFolder(path), path, false);
  return { chosen: [...chosen.values()], leftOut };
}
