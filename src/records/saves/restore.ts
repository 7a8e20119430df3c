// Carries out a plan, one whole file at a time.
import { chmodSync, lutimesSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { isWithin, joinPath, parentOf } from '../../model/path.ts';
import { lookAt } from './choose.ts';
import { copyOut, findContent, hashOf, sizeOf, withFile } from './contents.ts';
import type { Found } from './find.ts';
import { foldersOf, holds, type Plan, planOf } from './plan.ts';
import { planRefs, restoreRef } from './refs.ts';
import { save } from './save.ts';
import {
  CannotSave,
  isMissing,
  listRecords,
  readRecord,
  type SavedFile,
  type SaveRecord,
  writeWhole,
} from './store.ts';

/** An undo that has begun. It is removed at the end, so one that is there was killed. */
interface Begun {
  readonly id: string;
  readonly only: readonly string[];
  readonly backup?: string;
  readonly time: number;
}

export interface Restored {
  /** The save of what was overwritten. */
  readonly backup?: string;
  readonly files: number;
  readonly refs: number;
  readonly failures: readonly { readonly what: string; readonly why: string }[];
}

const DAMAGED = 'its copy in the store is damaged or missing';

export function unfinishedIn(store: string): Begun | undefined {
  try {
    return JSON.parse(readFileSync(`${store}/undoing`, 'utf8'));
  } catch (thrown) {
    if (thrown instanceof SyntaxError || isMissing(thrown)) return undefined;
    throw thrown;
  }
}

export const endUndo = (store: string): void => rmSync(`${store}/undoing`, { force: true });

/** The saved bytes, if they are as they were saved. */
export function savedBytes(store: string, { hash = '' }: SavedFile): Buffer {
  const file = findContent(store, hash);
  const bytes = sizeOf(file) === undefined ? undefined : readFileSync(file);
  if (!bytes || hashOf(bytes) !== hash) throw new Error(DAMAGED);
  return bytes;
}

/** Throws, with nothing changed, if what it would overwrite cannot be saved. */
export function restore(found: Found, only: readonly string[], stateFolder: string, env: NodeJS.ProcessEnv): Restored {
  const { store, record } = found;
  // Files may have changed while the person thought about it.
  const plan = planOf(found, only, env);
  const moved = plan.obstacles.find((path) => isWithin(path, record.project));
  if (moved) throw new Error(`${moved} was a folder, and is now a link or a file. Move it aside, and run this again.`);

  const backup = backUp(plan, stateFolder, env);
  writeWhole(
    store,
    `${store}/undoing`,
    JSON.stringify({ id: record.id, only, backup, time: Date.now() } satisfies Begun),
  );

  const failures: { what: string; why: string }[] = [];
  function succeeds(what: string, action: () => void): boolean {
    try {
      action();
      return true;
    } catch (thrown) {
      failures.push({ what, why: (thrown as Error).message });
      return false;
    }
  }
  const made: string[] = [];
  const files = plan.files.filter(({ file }) => succeeds(file.path, () => put(file, plan, made)));
  for (const folder of made.reverse()) succeeds(folder, () => chmodSync(folder, modeOfFolder(record, folder)));
  // The files may have brought the repository back. The oldest stash goes in first.
  const refs = (only.length === 0 ? planRefs(record.commits, env) : [])
    .reverse()
    .filter((change) => succeeds(change.saved.name, () => restoreRef(store, change, env)));
  endUndo(store);
  return { backup, files: files.length, refs: refs.length, failures };
}

function backUp(
  { store, record, files, obstacles }: Plan,
  stateFolder: string,
  env: NodeJS.ProcessEnv,
): string | undefined {
  const overwritten = [...obstacles, ...files.filter(({ over }) => over).map(({ file }) => file.path)];
  // One that was killed has saved them already, along with those that it got to.
  const begun = unfinishedIn(store);
  const listed = listRecords(store).find(({ id }) => begun?.id === record.id && id === begun.backup);
  const earlier = listed && readRecord(listed);
  const kept = new Map(earlier?.files.map((file) => [file.path, file]));
  const isKept = (path: string): boolean => {
    const [file, stats] = [kept.get(path), lookAt(path)];
    return file !== undefined && stats !== undefined && file.kind !== 'folder' && holds(file, stats);
  };
  if (overwritten.every(isKept)) return earlier?.id;
  try {
    const { project, limits, id } = record;
    const request = { project, limits, env, files: overwritten, commits: [], extras: [], skips: () => false };
    return save(stateFolder, { ...request, cause: 'undo', label: `policy undo ${id}`, now: new Date() })?.id;
  } catch (thrown) {
    if (!(thrown instanceof CannotSave)) throw thrown;
    throw new Error(`Nothing was changed, since what this overwrites cannot be saved: ${thrown.message}.`);
  }
}

const modeOfFolder = ({ folders, files }: SaveRecord, folder: string): number =>
  folders[folder] ?? files.find(({ path }) => path === folder)?.mode ?? 0o700;

/** Each is looked at afresh, so that nothing goes through a link that has only just appeared. */
function makeFolders(folders: readonly string[], replaceable: readonly string[], plan: Plan, made: string[]): void {
  for (const folder of folders) {
    const stats = lookAt(folder);
    if (stats?.isDirectory()) continue;
    if (stats && !replaceable.includes(folder)) throw new Error(`${folder} is no longer a folder`);
    if (stats) rmSync(folder);
    mkdirSync(folder, { mode: modeOfFolder(plan.record, folder) | 0o700 });
    made.push(folder);
  }
}

function put(file: SavedFile, plan: Plan, made: string[]): void {
  const { path, kind, hash = '' } = file;
  if (kind === 'folder') {
    makeFolders([...foldersOf(path), path], [...plan.obstacles, path], plan, made);
    return;
  }
  const content = findContent(plan.store, hash);
  if (sizeOf(content) !== file.size) throw new Error(DAMAGED);
  makeFolders(foldersOf(path), plan.obstacles, plan, made);

  // Always the same name, so that a second run clears what a killed one left.
  const draft = joinPath(parentOf(path), `.hookrail-undo-${plan.record.id}`);
  rmSync(draft, { force: true });
  try {
    if (kind === 'link') symlinkSync(savedBytes(plan.store, file), draft);
    else {
      if (withFile(content, (fd) => copyOut(fd, file.size, draft)).hash !== hash) throw new Error(DAMAGED);
      chmodSync(draft, file.mode);
    }
    lutimesSync(draft, new Date(), file.modified / 1000);
    if (lookAt(path)?.isDirectory()) rmSync(path, { recursive: true });
    renameSync(draft, path);
  } catch (thrown) {
    rmSync(draft, { force: true });
    throw thrown;
  }
}
