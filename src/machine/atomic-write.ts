import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

/** Ends the name of a file that is still being written, or whose writer was killed. */
export const PARTIAL = '.partial';

/**
 * Readers see the old content or the new, whenever the writer dies. A file that exists keeps its owner and, unless
 * `mode` is given, its permissions. A symbolic link at `file` is replaced, not followed. Missing folders are made.
 */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  const found = lstatSync(file, { throwIfNoEntry: false });
  const old = found?.isFile() ? found : undefined;
  const permissions = mode ?? (old && old.mode & 0o7777);
  const partial = `${file}.${process.pid}-${Math.random().toString(36).slice(2, 8)}${PARTIAL}`;
  const descriptor = openSync(partial, 'wx', permissions);
  try {
    try {
      if (old && process.getuid?.() === 0) fchownSync(descriptor, old.uid, old.gid);
      // The umask has narrowed what `openSync` was given.
      if (permissions !== undefined) fchmodSync(descriptor, permissions);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    replace(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    // Node names no file when a write to a descriptor fails, as on a full disk.
    throw new Error(`${file} could not be written, and is as it was: ${(error as Error).message}`, { cause: error });
  }
}

const BUSY_RETRIES = 20;
const BUSY_WAIT_MS = 50;

/** Windows refuses while another process, such as a hook or a virus scanner, has either file open. */
function replace(from: string, to: string, retries = process.platform === 'win32' ? BUSY_RETRIES : 0): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (retries === 0 || !['EPERM', 'EACCES', 'EBUSY'].includes(code)) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_WAIT_MS);
    replace(from, to, retries - 1);
  }
}
