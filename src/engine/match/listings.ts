import { cached, remembering } from '../../model/cached.ts';
import type { Budget } from '../../model/limits.ts';
import { costOfListing, holdsDependencies, MAX_NAMES } from '../../model/listing.ts';
import { baseName, isWithin, joinPath } from '../../model/path.ts';
import type { PathPattern } from '../../model/policy.ts';
import type { FileAccess } from '../../model/step.ts';
import type { FolderEntry, World } from '../../model/world.ts';
import { COST_OF_FOLDER_VISIT } from '../limits.ts';

/** What lies below a folder. */
interface Listing {
  /** The paths that have the pattern's plain text, which are all that can match it. */
  candidates(pattern: PathPattern): readonly string[];
  readonly complete: boolean;
}

export type Lister = (folder: string, enters: FileAccess['enters'], budget: Budget) => Listing;

interface Folder {
  readonly path: string;
  readonly entries: readonly FolderEntry[];
  /** The names of the entries in lower case, so that one search rules most of them out. */
  readonly names: string;
}

const isOpaque = (name: string): boolean => name === '.git' || holdsDependencies(name);

/** For one call. A folder counts towards the limit once, however many accesses reach it. */
export function listerIn(world: World): Lister {
  const liesInOpaque = (path: string): boolean =>
    (isWithin(world.project, path) ? path.slice(world.project.length) : path).split('/').some(isOpaque);
  const opened = new Map<string, Folder>();
  let listed = 0;

  function open(path: string): Folder {
    const entries = world.list(path);
    const project = isWithin(world.project, path) ? world.project : world.realPath(world.project);
    listed += costOfListing(path, entries.length, project);
    const names = entries.map(({ name }) => name).join('/');
    return { path, entries, names: names.toLowerCase() };
  }

  const list: Lister = (root, enters, budget) => {
    const folders: Folder[] = [];
    const pending = liesInOpaque(root) ? [] : [root];
    // Breadth first: if the limit is reached, the shallow files, where settings and secrets live, were seen.
    for (const path of pending) {
      if (listed > MAX_NAMES && !opened.has(path)) continue;
      const folder = cached(opened, path, open);
      folders.push(folder);
      budget.spend(COST_OF_FOLDER_VISIT);
      for (const { name, kind } of folder.entries) {
        const inner = kind === 'folder' && joinPath(path, name);
        if (inner && !isOpaque(name) && (enters?.(inner) ?? true)) pending.push(inner);
      }
    }
    return { candidates: searcherOf(folders), complete: folders.length === pending.length };
  };

  const listingsFor = remembering((_: FileAccess['enters']) => new Map<string, Listing>());
  return (root, enters, budget) => cached(listingsFor(enters), root, () => list(root, enters, budget));
}

function searcherOf(folders: readonly Folder[]): Listing['candidates'] {
  const texts = folders.map(({ path, names }) => `${path.toLowerCase()}/${names}`);
  const everything = texts.join('/');
  return remembering(({ glob, needle }: PathPattern) => {
    const piece = needle.split('/').reduce((a, b) => (b.length > a.length ? b : a));
    if (!everything.includes(piece)) return [];
    // Where the needle ends in the last name, a folder that happens to hold it says nothing.
    const last = baseName(glob).toLowerCase();
    const inName = last.includes(baseName(needle)) && !last.includes('[') ? baseName(needle) : '';
    return folders
      .filter(({ names }, at) => texts[at]?.includes(piece) && names.includes(inName))
      .flatMap(({ path, entries }) =>
        entries.filter(({ name }) => name.toLowerCase().includes(inName)).map(({ name }) => joinPath(path, name)),
      )
      .filter((path) => path.toLowerCase().includes(needle));
  });
}
