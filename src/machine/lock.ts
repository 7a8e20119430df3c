// These locks only save work. Whatever they guard is safe to do twice, so one that has stood too long is ignored.
import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';

const isHeld = (lock: string, patience: number): boolean =>
  Math.abs(Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < patience;

/** Gives what releases the lock, or `undefined` if another process has held it for less than `patience` milliseconds. */
export function tryLock(lock: string, patience: number): (() => void) | undefined {
  if (mkdirSync(lock, { recursive: true, mode: 0o700 }) === undefined) {
    if (isHeld(lock, patience)) return undefined;
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, new Date(), new Date());
  }
  return () => rmSync(lock, { recursive: true, force: true });
}

export function awaitRelease(lock: string, patience: number): void {
  while (isHeld(lock, patience)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
}
