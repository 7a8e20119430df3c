// A cached file's time is set from its size, so one `stat` shows whether anything has written to it since.
// templates/hook.cjs, which can import nothing, seals the engine's files in the same way.
import { chmodSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const sealFor = (size: number): number => 1e9 + 2 * size;

export function isSealed(file: string): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats !== undefined && stats.mtimeMs === sealFor(stats.size) * 1000;
  } catch {
    return false;
  }
}

/** Readers see the old file or the new. */
export function writeSealed(file: string, content: Uint8Array): void {
  const partial = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.partial`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    // Without the flush, a power cut could leave the seal on content that never reached the disk.
    writeFileSync(partial, content, { flush: true });
    chmodSync(partial, 0o644);
    utimesSync(partial, sealFor(content.length), sealFor(content.length));
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}
