// What an undo would do. It only looks.
import { readlinkSync, type Stats } from 'node:fs';
import { isWithin, parentOf, rootOf } from '../../model/path.ts';
import { modeOf } from './capture.ts';
import { lookAt } from './choose.ts';
import { hashOf, readThrough, withFile } from './contents.ts';
import type { Found } from './find.ts';
import { planRefs, type RefChange } from './refs.ts';
import type { SavedFile } from './store.ts';

export interface FileChange {
  readonly file: SavedFile;
  /** What is at its path now. */
  readonly over?: Stats;
  /** Only the mode differs. */
  readonly sameContent: boolean;
}

export interface Plan extends Found {
  /** Absolute. With none, the whole save is meant. */
  readonly only: readonly string[];
  /** Files and links that stand where the save has a folder. */
  readonly obstacles: readonly string[];
  readonly files: readonly FileChange[];
  readonly refs: readonly RefChange[];
}

export const changesNothing = ({ files, refs }: Plan): boolean => files.length + refs.length === 0;

/** Outermost first, without the root. */
export function foldersOf(path: string): string[] {
  const folder = parentOf(path);
  return folder === rootOf(folder) || folder === path ? [] : [...foldersOf(folder), folder];
}

export const isSelected = (only: readonly string[], path: string): boolean =>
  only.length === 0 || only.some((folder) => isWithin(folder, path));

export function planOf(found: Found, only: readonly string[], env: NodeJS.ProcessEnv): Plan {
  const folders = new Map<string, Stats | undefined>();
  const obstacles = new Set<string>();
  const files: FileChange[] = [];
  for (const file of found.record.files.filter(({ path }) => isSelected(only, path))) {
    const gap = foldersOf(file.path).find((folder) => {
      if (!folders.has(folder)) folders.set(folder, lookAt(folder));
      return !folders.get(folder)?.isDirectory();
    });
    if (gap && folders.get(gap)) obstacles.add(gap);
    const over = gap ? undefined : lookAt(file.path);
    const sameContent = over !== undefined && holds(file, over);
    const hasMode = file.kind === 'file' && process.platform !== 'win32';
    if (!sameContent || (hasMode && modeOf(over) !== file.mode)) files.push({ file, over, sameContent });
  }
  const refs = only.length === 0 ? planRefs(found.record.commits, env) : [];
  return { ...found, only, obstacles: [...obstacles], files, refs };
}

/** Whether what is at the file's path has its content. */
export function holds({ path, kind, size, hash }: SavedFile, stats: Stats): boolean {
  if (kind === 'folder') return stats.isDirectory();
  if (kind === 'link') return stats.isSymbolicLink() && hashOf(readlinkSync(path, 'buffer')) === hash;
  return stats.isFile() && stats.size === size && withFile(path, (fd) => readThrough(fd, size).hash) === hash;
}
