import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(resolve(folder, name)), { recursive: true });
    writeFileSync(resolve(folder, name), content);
  }
}

/** A new folder with these files, for the caller to remove. */
export function newFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hookrail-')));
  writeFiles(folder, files);
  return folder;
}

export const removeFolder = (folder: string) => rmSync(folder, { recursive: true, force: true });

/** Removed when the test ends. */
export function tempFolder(files: Files = {}) {
  const folder = newFolder(files);
  onTestFinished(() => removeFolder(folder));
  return folder;
}
