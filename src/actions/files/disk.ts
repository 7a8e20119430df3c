import { cached } from '../../model/cached.ts';
import { baseName, parentOf } from '../../model/path.ts';
import type { Step, Stream } from '../../model/step.ts';
import { ANY, isKnown } from '../../model/text.ts';
import type { FileKind, FolderEntry, World } from '../../model/world.ts';
import type { Reading } from '../context.ts';
import { MAX_FOLLOWED_PATH_LENGTH, MAX_JOINED_TEXTS_LENGTH, MAX_TEXTS_PER_FILE } from '../limits.ts';

/** What the call has put at a path. */
export interface Made {
  /** Absent where program data does not tell. */
  readonly kind?: FileKind;
  /** Each text that it was given, the latest last. All are kept, since a later write may not happen. */
  readonly texts: readonly string[];
  /** The file on disk whose text it has as well: its own after an edit, the source's after a copy. */
  readonly origin?: string;
  /** It is a link to that path, or was moved from there. */
  readonly aliasOf?: string;
  readonly isLink?: boolean;
  readonly from: readonly Step[];
}

/** The world's files as the call has left them so far. */
export interface Disk {
  kind(path: string): FileKind | undefined;
  /** What the call has removed is still listed, since the removal may not happen. */
  list(folder: string): readonly FolderEntry[];
  made(path: string): Made | undefined;
  /** The file on disk whose text the path has, if any. */
  originOf(path: string): string | undefined;
  /** The paths with this last name that the call has made. */
  named(name: string): readonly string[];
  /** All the text that the file may have, if the call wrote it. */
  textOf(path: string): string | undefined;
  /** With `extends`, the new text takes the place of the latest one, which it starts with. */
  make(path: string, made: Made, how?: 'extends'): void;
  remove(path: string): void;
  /** The other name of a path that is, or lies below, something that the call linked or moved. */
  aliasOf(path: string, linksOnly?: boolean): string | undefined;
  /** Whether the call made the path itself a link, or moved something there. */
  isAlias(path: string): boolean;
  /** Paths with holes that stand for a search that found nothing. */
  readonly absent: Set<string>;
}

/** The files on disk whose text, and nothing else, an unknown stream carries. */
export function filesCarriedBy(stream: Stream, { passedOn }: Reading): readonly string[] | undefined {
  const [only, ...others] = stream.from;
  return (
    passedOn.get(stream) ?? (only && others.length === 0 && stream.text.trim() === ANY ? passedOn.get(only) : undefined)
  );
}

/** The earliest texts become one, since any of them may still be the file's. */
function fewEnough(texts: readonly string[]): readonly string[] {
  if (texts.length <= MAX_TEXTS_PER_FILE) return texts;
  const earliest = [...new Set(texts.slice(0, 1 - MAX_TEXTS_PER_FILE))].join('\n');
  return [earliest.length > MAX_JOINED_TEXTS_LENGTH ? ANY : earliest, ...texts.slice(1 - MAX_TEXTS_PER_FILE)];
}

export function diskOver(world: World): Disk {
  const made = new Map<string, Made>();
  const added = new Map<string, FolderEntry[]>();
  const byName = new Map<string, string[]>();
  const removed = new Set<string>();
  /** Of the paths that are removed or have another name, to spare most look-ups. */
  const lengths = new Set<number>();
  let hasAliases = false;
  const keyOf = (path: string): string => (world.caseSensitive ? path : path.toLowerCase());

  function nearest(path: string, holds: (key: string) => boolean): string | undefined {
    if (path.length > MAX_FOLLOWED_PATH_LENGTH) return undefined;
    for (let at = path; ; at = parentOf(at)) {
      if (lengths.has(at.length) && holds(keyOf(at))) return at;
      if (parentOf(at) === at) return undefined;
    }
  }

  function aliasOf(path: string, linksOnly = false): string | undefined {
    const link = hasAliases
      ? nearest(path, (key) => (linksOnly ? made.get(key)?.isLink === true : made.get(key)?.aliasOf !== undefined))
      : undefined;
    return link === undefined ? undefined : `${made.get(keyOf(link))?.aliasOf}${path.slice(link.length)}`;
  }

  const madeAt = (path: string): Made | undefined =>
    made.get(keyOf(aliasOf(path, true) ?? path)) ?? made.get(keyOf(path)) ?? made.get(keyOf(aliasOf(path) ?? path));

  return {
    absent: new Set(),
    aliasOf,
    isAlias: (path) => made.get(keyOf(path))?.aliasOf !== undefined,
    made: madeAt,
    originOf(path) {
      const file = madeAt(path);
      return file ? file.origin : (aliasOf(path) ?? path);
    },
    named: (name) => byName.get(name) ?? [],
    textOf(path) {
      // Two unknown paths need not be the same file.
      const file = isKnown(path) ? madeAt(path) : undefined;
      return file && (file.origin !== undefined || file.texts.length === 0 ? ANY : '') + file.texts.join('');
    },
    kind(path) {
      if (!isKnown(path) || removed.has(keyOf(path))) return undefined;
      const own = made.get(keyOf(path))?.kind ?? (added.has(keyOf(path)) ? 'folder' : undefined);
      if (own || (removed.size > 0 && nearest(path, (key) => removed.has(key)))) return own;
      return world.kind(aliasOf(path) ?? path);
    },
    list(folder) {
      const listed = world.list(aliasOf(folder) ?? folder);
      const more = added.get(keyOf(folder));
      if (!more) return listed;
      const names = new Set(listed.map(({ name }) => name));
      return [...listed, ...more.filter(({ name }) => !names.has(name))];
    },
    make(spelled, next, how) {
      // Writing through a link changes its target.
      const path = next.aliasOf !== undefined ? spelled : (aliasOf(spelled, true) ?? spelled);
      const key = keyOf(path);
      const before = made.get(key);
      if (!before && isKnown(path)) {
        cached(byName, baseName(path), () => []).push(path);
        cached(added, keyOf(parentOf(path)), () => []).push({ name: baseName(path), kind: next.kind ?? 'file' });
      }
      const texts = fewEnough([...(before?.texts.slice(0, how === 'extends' ? -1 : undefined) ?? []), ...next.texts]);
      made.set(key, { ...before, ...next, texts });
      removed.delete(key);
      if (next.aliasOf !== undefined) lengths.add(path.length);
      hasAliases ||= next.aliasOf !== undefined;
    },
    remove(path) {
      removed.add(keyOf(path));
      lengths.add(path.length);
    },
  };
}
