import { cached, remembering } from '../../model/cached.ts';
import { matchesGlob } from '../../model/glob.ts';
import type { Loss } from '../../model/loss.ts';
import { baseName, isWithin, joinPath, parentOf } from '../../model/path.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import { isKnown, isLiteral } from '../../model/text.ts';
import type { Inquiry } from './inquiry.ts';
import { MAX_NAMES_LISTED, MAX_NEARBY_FILES } from './limits.ts';
import { movesIn } from './moves.ts';
import { destroys, isLink } from './signs.ts';

export interface StepAccess {
  readonly step: Step;
  readonly access: FileAccess;
}

/** What deleting and overwriting would lose. */
export function fileLoss(accesses: readonly StepAccess[], inquiry: Inquiry): Partial<Loss> {
  const { world, rebuildable, limit } = inquiry;
  const { destroyed, touched, moved, unknown } = reachOf(accesses, inquiry);
  const paths = [...destroyed];
  // A repository's own folder is listed only if it is named.
  const histories = paths.map((path) => joinPath(path, '.git')).filter((path) => world.kind(path) === 'folder');
  const found =
    paths.length > 0
      ? world.stakes?.files([...paths, ...histories], rebuildable, limit)
      : { files: [], unknown: false, tooMany: false };
  // A save has little room for what is only nearby, so what git could not bring back goes first.
  const exposed = touched.size > 0 ? world.stakes?.files([...touched], rebuildable, MAX_NEARBY_FILES).files : [];
  const nearby = [...paths, ...(exposed ?? []).map(({ path }) => path), ...touched];
  return {
    ...found,
    unknown: unknown || (found?.unknown ?? true),
    nearby: nearby.length > 0 ? [...nearby, ...moved] : [],
  };
}

/** Paths as they are before the call. */
interface Reach {
  readonly destroyed: Set<string>;
  /** Folders in which some files are destroyed, but which ones cannot be told. */
  readonly touched: Set<string>;
  readonly moved: Set<string>;
  unknown: boolean;
}

function reachOf(accesses: readonly StepAccess[], { world, steps, rebuildable }: Inquiry): Reach {
  const reach: Reach = { destroyed: new Set(), touched: new Set(), moved: new Set(), unknown: false };
  const moves = movesIn(world);
  const realFolder = remembering((folder) => world.realPath(folder));
  const itself = (path: string): string =>
    parentOf(path) === path ? path : joinPath(realFolder(parentOf(path)), baseName(path));
  const exists = (path: string): boolean => world.kind(path) !== undefined || isLink(path, world);
  const isFolder = (path: string): boolean => world.kind(path) === 'folder' && world.realPath(path) === path;
  let namesLeft = MAX_NAMES_LISTED;

  function destroy(path: string, recursive = false): void {
    for (const origin of moves.originsOf(path)) {
      if (exists(origin) && (recursive || !isFolder(origin))) reach.destroyed.add(origin);
    }
    // If the move that took it away fails, it is still here.
    if (world.kind(path) === 'file' && !reach.destroyed.has(path)) reach.touched.add(path);
  }

  function touch(path: string): void {
    if (!world.kind(path) || rebuildable(path, false)) return;
    reach.touched.add(path);
    reach.unknown = true;
  }

  /** Visits the files below a folder, in the folders that `enters` takes. */
  function walk(folder: string, enters: (folder: string) => boolean, visit: (file: string) => void): void {
    const entries = world.list(folder);
    namesLeft -= entries.length;
    if (namesLeft < 0) touch(realFolder(folder));
    for (const { name, kind } of namesLeft < 0 ? [] : entries) {
      const path = joinPath(folder, name);
      if (kind !== 'folder') visit(path);
      else if (enters(path)) walk(path, enters, visit);
    }
  }

  function followPartlyKnown({ path, kind, word, recursive, absent }: FileAccess): void {
    const start = path.slice(0, path.search(/[\uFDD0-\uFDD3]/));
    const folder = start.includes('/') ? parentOf(`${start}x`) : '';
    // A made-up name is new, as `mktemp`'s are. A deletion's may stand for the rest of a long list.
    if (isKnown(path) && (kind === 'write' || world.temp.includes(folder))) return;
    const glob = word?.glob === undefined ? undefined : baseName(word.glob);
    if (glob && folder === parentOf(path) && isKnown(glob) && !glob.includes('[:') && (kind === 'delete' || absent)) {
      for (const { name } of world.list(folder)) {
        const isHidden = name[0] === '.' && glob[0] !== '.' && world.style === 'posix';
        if (!isHidden && matchesGlob(glob, name, { ignoreCase: !world.caseSensitive }))
          destroy(itself(joinPath(folder, name)), recursive);
      }
    } else if (!absent || word?.glob !== undefined) {
      reach.unknown = true;
      // A write to a name of which nothing is known is mostly to a new file.
      if (folder === '' && kind === 'write') return;
      if (folder === '' || isWithin(folder, world.project)) touch(realFolder(world.project));
      else if (!world.temp.includes(folder) && folder !== world.home) touch(realFolder(folder));
    }
  }

  /** A file that is copied or moved to a folder goes into it. */
  function landing({ path, source, noFollow }: FileAccess): string {
    const isInto = source !== undefined && !noFollow && world.kind(source) === 'file' && world.kind(path) === 'folder';
    return isInto ? joinPath(path, baseName(source)) : path;
  }

  function follow(access: FileAccess, { command }: Step): void {
    const { kind, word, source, noFollow, reaches, enters = () => true } = access;
    if (!isLiteral(access.path)) followPartlyKnown(access);
    else if (kind === 'delete') {
      const follows = !noFollow && (/[\\/]\.?$/.test(word?.text ?? '') || command?.family === 'shred');
      const path = follows ? world.realPath(access.path) : itself(access.path);
      // cmd's `del` empties a folder that it is given.
      if (!reaches || !isFolder(path)) destroy(path, access.recursive || command?.family === 'cmd:del');
      else
        walk(
          access.path,
          (folder) => enters(folder) && !rebuildable(folder, false),
          (file) => reaches(file) && destroy(itself(file)),
        );
    } else {
      const path = noFollow || access.moved ? itself(landing(access)) : world.realPath(landing(access));
      if (!isFolder(path)) destroy(path);
      else if (source === undefined || world.kind(source) !== 'folder') touch(path);
      else if (!access.moved) {
        const copyOf = (original: string): string => joinPath(path, original.slice(joinPath(source, '').length));
        const isThere = (folder: string): boolean =>
          world.kind(copyOf(folder)) === 'folder' && !rebuildable(copyOf(folder), false);
        walk(source, isThere, (file) => world.kind(copyOf(file)) && destroy(world.realPath(copyOf(file))));
      }
    }
  }

  const asked = new Map<Step, Set<FileAccess>>();
  for (const { step, access } of accesses) if (destroys(access)) cached(asked, step, () => new Set()).add(access);
  for (const step of asked.size > 0 ? steps : []) {
    const own = asked.get(step) ?? new Set();
    // A rule may have narrowed an access to a path below it. That is none of the step's own, and goes first.
    const all = new Set(step.files);
    for (const access of [...[...own].filter((each) => !all.has(each)), ...all]) {
      if (own.has(access)) follow(access, step);
      const { source, moved, remote, keeps, path } = access;
      if (!moved || remote || source === undefined || !isLiteral(source) || (keeps && exists(path))) continue;
      moves.add(itself(source), itself(landing(access)));
      if (exists(source)) reach.moved.add(itself(source));
    }
  }
  return reach;
}
