// What files held, kept once under its SHA-256.
import { createHash } from 'node:crypto';
import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { namesIn, newDraft, writeWhole } from './store.ts';

const CHUNK_BYTES = 1024 * 1024;

export interface Content {
  readonly hash: string;
  readonly size: number;
}

export interface Kept extends Content {
  /** The store did not have it. */
  readonly isNew: boolean;
}

export const contentFile = (store: string, hash: string): string => `${store}/contents/${hash}`;

export const sizeOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.size;

export const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** The flags matter if a link or a FIFO has taken the file's place since it was looked at. */
export function withFile<Result>(path: string, use: (fd: number, stats: Stats) => Result): Result {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new Error(`${path} is no longer a file`);
    return use(fd, stats);
  } finally {
    closeSync(fd);
  }
}

/** Hands on at most `limit` bytes, so a file that keeps growing still ends. The hash is of exactly those. */
export function readThrough(fd: number, limit: number, take?: (chunk: Buffer) => void): Content {
  const hash = createHash('sha256');
  const buffer = Buffer.allocUnsafe(Math.min(limit, CHUNK_BYTES));
  let size = 0;
  while (size < limit) {
    const chunk = buffer.subarray(0, readSync(fd, buffer, 0, Math.min(buffer.length, limit - size), size));
    if (chunk.length === 0) break;
    hash.update(chunk);
    take?.(chunk);
    size += chunk.length;
  }
  return { hash: hash.digest('hex'), size };
}

/** To a new private file. */
export function copyOut(fd: number, limit: number, to: string): Content {
  const out = openSync(to, 'wx', 0o600);
  try {
    return readThrough(fd, limit, (chunk) => writeFileSync(out, chunk));
  } finally {
    closeSync(out);
  }
}

export function keepBytes(store: string, bytes: Uint8Array): Kept {
  const hash = hashOf(bytes);
  const isNew = !hasBytes(contentFile(store, hash), bytes);
  if (isNew) writeWhole(store, contentFile(store, hash), bytes);
  return { hash, size: bytes.length, isNew };
}

/** A copy that a power cut has damaged must not stand in for the only good one. */
function hasBytes(file: string, bytes: Uint8Array): boolean {
  try {
    return sizeOf(file) === bytes.length && readFileSync(file).equals(bytes);
  } catch {
    return false;
  }
}

export function keepFile(store: string, fd: number, size: number): Kept {
  if (size <= CHUNK_BYTES) {
    const bytes = Buffer.allocUnsafe(size);
    let read = 0;
    for (let more = 1; more > 0 && read < size; read += more) more = readSync(fd, bytes, read, size - read, read);
    return keepBytes(store, bytes.subarray(0, read));
  }
  const draft = newDraft(store);
  try {
    const content = copyOut(fd, size, draft);
    const isNew = sizeOf(contentFile(store, content.hash)) !== content.size;
    renameSync(draft, contentFile(store, content.hash));
    return { ...content, isNew };
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A pruning that was killed may have left it in the trash. */
export function findContent(store: string, hash: string): string {
  const file = contentFile(store, hash);
  if (sizeOf(file) !== undefined) return file;
  const trashed = namesIn(`${store}/trash`).find((name) => name.startsWith(hash));
  return trashed ? `${store}/trash/${trashed}` : file;
}
