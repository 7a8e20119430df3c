import { dirname, isAbsolute, join, posix, relative, resolve } from 'node:path';
import { isPersonal, isPolicyFile, isWithin, type SourceOptions } from './compiled/sources.ts';
import { Absent, type Disk, diskFrom, mayHoldRules, nameFrom } from './disk.ts';
import { filesInstalled, isPath, PACK_PREFIX, shippedPacks } from './extends.ts';
import { PIN_FILE, type Pins, parsePins } from './pin-file.ts';
import { Mistake, mistakesIn, PolicyError } from './problems.ts';

export interface FindOptions extends SourceOptions {
  /** Leaves out personal files, for whatever reaches other people. */
  readonly shared?: boolean;
  /** Takes what is installed over what is pinned. */
  readonly refresh?: boolean;
}

/** A file that an entry stands for. */
export interface Found {
  readonly file: string;
  /** Its path from the policy folder as the pin file has it, which is the same on every machine. */
  readonly name: string;
  readonly pinned: boolean;
}

/** Finds and reads the files of one compile, on the disk or in the pin file. */
export interface Finder {
  readonly disk: Disk;
  /** What each entry stood for, by its name in the pin file. */
  readonly entries: ReadonlyMap<string, readonly Found[]>;
  /** The files of the policy folder. */
  ownFiles(): string[];
  /** The files for an entry of `extends` in the file `from`. */
  extended(entry: string, from: string): string[];
  text(file: string): string;
  isPinned(file: string): boolean;
}

/** Where a package is taken to be, wherever this machine has it. */
const PACKAGES = '../../node_modules/';

export function finderFor(folder: string, options: FindOptions): Finder {
  const disk = diskFrom(folder, options);
  const alsoFrom = options.alsoFrom && resolve(options.alsoFrom);
  const entries = new Map<string, readonly Found[]>();
  const names = new Map<string, string>();
  const filesByName = new Map<string, string>();
  const pinnedTexts = new Map<string, string>();
  let pins: Pins | undefined;

  const nameOf = (file: string): string => names.get(file) ?? nameFrom(folder, file);
  const isWanted = (file: string): boolean => !(options.shared && isPersonal(file));

  function pinned(key: string): Found[] | undefined {
    pins ??= pinsIn(folder, disk, options);
    const files = pins.get(key);
    return (
      files &&
      [...files].map(([name, text]) => {
        const file = filesByName.get(name) ?? resolve(folder, name);
        if (!filesByName.has(name)) pinnedTexts.set(file, text);
        return { file, name, pinned: true };
      })
    );
  }

  function find(keys: readonly string[], installed: () => [key: string, found: Found[]]): string[] {
    const fromPins = (): [string, Found[]] | undefined => {
      const key = keys.find((each) => pinned(each));
      return key === undefined ? undefined : [key, pinned(key) ?? []];
    };
    const orPinned = (): [string, Found[]] => {
      try {
        return installed();
      } catch (thrown) {
        const kept = thrown instanceof Absent && fromPins();
        if (kept) return kept;
        throw thrown;
      }
    };
    const [key, found] = options.refresh ? orPinned() : (fromPins() ?? installed());
    const wanted = found.filter(({ file }) => isWanted(file));
    entries.set(key, wanted);
    return wanted.map(({ file, name, pinned }) => {
      // One file is loaded once, also where one entry to it is pinned and another is not yet.
      const first = filesByName.get(name) ?? file;
      if (first !== file && !pinned && !pinnedTexts.has(first) && disk.text(first) !== disk.text(file))
        throw new Mistake('another version of this package is extended already. Install just one.');
      filesByName.set(name, first);
      names.set(first, name);
      return first;
    });
  }

  function extended(entry: string, from: string): string[] {
    if (shippedPacks().includes(entry)) return [PACK_PREFIX + entry];
    if (isPersonal(entry) && !isPersonal(from))
      throw new Mistake('that file is personal, so others do not have it. Name it from a personal file only.');
    const written = entry.replaceAll('\\', '/');
    const target = resolve(dirname(from), written);
    const joined = isAbsolute(written) ? written : posix.join(posix.dirname(nameOf(from)), written);
    const path = joined.replace(/(?<=.)\/$/, '');
    const pathKey = isPath(path) ? path : `./${path}`;
    // A package may have its own version of another.
    const packageKey = nameOf(from).includes('node_modules/') ? `${entry} in ${nameOf(from)}` : entry;
    const keys = isPath(entry) ? [pathKey] : isPolicyFile(entry) ? [pathKey, packageKey] : [packageKey];

    const files = find(keys, () => {
      const { files: found, packagesIn } = filesInstalled(entry, dirname(from), disk);
      const nameFor = (file: string): string => {
        if (!packagesIn) return posix.join(path, nameFrom(target, file));
        const near = nameFrom(folder, file);
        const start = near.indexOf('node_modules/');
        return PACKAGES + (start < 0 ? nameFrom(packagesIn, file) : near.slice(start + 'node_modules/'.length));
      };
      return [packagesIn ? packageKey : pathKey, found.map((file) => ({ file, name: nameFor(file), pinned: false }))];
    });
    // The worktree has its own version of the main checkout's shared files.
    return files.filter((file) => !alsoFrom || !isWithin(alsoFrom, file) || isWithin(folder, file) || isPersonal(file));
  }

  /** A link brings files in as `extends` does, and is pinned in the same way. */
  function linked(link: string): string[] {
    const key = `./${nameOf(link)}`;
    return find([key], () => {
      if (!disk.kind(link) && !mayHoldRules(link)) return [key, []];
      const found = disk.filesAt(link, folder).filter(isPolicyFile);
      return [key, found.map((file) => ({ file, name: nameOf(file), pinned: false }))];
    });
  }

  function ownFiles(): string[] {
    const { files, links } = mistakesIn(folder, () => {
      try {
        return disk.list(folder);
      } catch (thrown) {
        if (!(thrown instanceof Absent)) throw thrown;
        const where = options.untrusted ? 'is missing, or leads out of the repository' : 'is missing';
        throw new Mistake(`the policy folder ${where}. Restore it, or run \`policy init\` to make one.`);
      }
    });
    for (const file of files) filesByName.set(nameOf(file), file);
    const own = [...files, ...links.filter(isWanted).flatMap((link) => mistakesIn(link, () => linked(link)))].sort();
    // Git leaves personal files behind when it removes the others, and they must not pass for the whole policy.
    mistakesIn(folder, () => {
      if (own.every(isPersonal)) throw new Mistake(`the folder holds no .yaml file${own[0] ? ONLY_PERSONAL : '.'}`);
    });
    return [...own, ...(alsoFrom && alsoFrom !== folder ? personalFilesIn(alsoFrom, own) : [])].filter(isWanted);
  }

  function personalFilesIn(other: string, own: readonly string[]): string[] {
    if (disk.kind(other) !== 'folder') return [];
    const { files, links } = mistakesIn(other, () => disk.list(other));
    return [...files, ...links].filter(
      (file) => isPersonal(file) && !own.includes(join(folder, relative(other, file))),
    );
  }

  return {
    disk,
    entries,
    ownFiles,
    extended,
    text: (file) => pinnedTexts.get(file) ?? disk.text(file),
    isPinned: (file) => pinnedTexts.has(file),
  };
}

const ONLY_PERSONAL = ' but personal ones. Restore the shared policy, or add a policy.yaml.';

function pinsIn(folder: string, disk: Disk, { refresh }: FindOptions): Pins {
  const file = join(folder, PIN_FILE);
  try {
    return disk.kind(file)
      ? parsePins(
          mistakesIn(file, () => disk.text(file)),
          file,
        )
      : new Map();
  } catch (thrown) {
    if (refresh && thrown instanceof PolicyError) return new Map();
    throw thrown;
  }
}
