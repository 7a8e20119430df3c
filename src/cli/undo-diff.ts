import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { secretHider } from '../engine/secrets/hide.ts';
import { withFile } from '../records/saves/contents.ts';
import type { FileChange, Plan } from '../records/saves/plan.ts';
import { savedBytes } from '../records/saves/restore.ts';
import { newDraft } from '../records/saves/store.ts';
import { bold, cyan, dim, green, oneLine, print, red, type Text } from './terminal.ts';
import { nameOf } from './undo-views.ts';

const MAX_BYTES = 1e6;

/** From each file as it is now to what the save holds. */
export function printDiffs({ store, files }: Plan): void {
  for (const change of files) {
    if (change.sameContent || change.file.kind === 'folder') continue;
    print();
    print(bold(nameOf(change.file.path)));
    try {
      for (const line of diffOf(store, change)) print(line);
    } catch (thrown) {
      print(red(`Cannot be shown: ${oneLine((thrown as Error).message)}.`));
    }
  }
}

function presentBytes({ file, over }: FileChange): Buffer {
  if (over?.isSymbolicLink()) return readlinkSync(file.path, 'buffer');
  return over?.isFile() ? withFile(file.path, (fd) => readFileSync(fd)) : Buffer.alloc(0);
}

function diffOf(store: string, change: FileChange): Text[] {
  if (Math.max(change.file.size, change.over?.size ?? 0) > MAX_BYTES) return [dim('Too large to show.')];
  const sides = [presentBytes(change), savedBytes(store, change.file)];
  if (sides.some((bytes) => bytes.includes(0) || !isUtf8(bytes))) return [dim('Not text.')];
  if (sides.every((bytes) => bytes.length === 0)) return [dim('Empty.')];
  // Whole texts, since a few lines from the middle of a private key do not look like one.
  const hide = secretHider([]);
  const lines = hunks(
    store,
    sides.map((bytes) => hide(bytes.toString())),
  );
  if (lines.length === 0) return [dim('Only secrets differ, and they are hidden.')];
  const colours: Record<string, typeof red> = { '+': green, '-': red, '@': cyan };
  return lines.map((line) => colours[line.charAt(0)]?.(line) ?? line);
}

function hunks(store: string, texts: readonly string[]): string[] {
  const drafts = texts.map(() => newDraft(store));
  try {
    for (const [at, draft] of drafts.entries()) writeFileSync(draft, texts[at] ?? '', { flag: 'wx', mode: 0o600 });
    const { stdout, status } = spawnSync('git', ['diff', '--no-index', '--text', '--no-color', ...drafts], {
      cwd: dirname(process.execPath),
      // No repository and no settings, which could name a program to compare with.
      env: { PATH: process.env.PATH, GIT_DIR: `${store}/none`, GIT_CONFIG_NOSYSTEM: '1' },
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    if (status !== 0 && status !== 1) throw new Error('a diff needs git');
    const start = stdout.indexOf('\n@@');
    return start < 0 ? [] : stdout.slice(start + 1, -1).split(/\r?\n/);
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
}
