// Keeps the store within its limits, while other processes save and prune.
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import type { SaveLimits } from '../../model/loss.ts';
import { SAVES } from '../limits.ts';
import { contentFile, sizeOf } from './contents.ts';
import {
  allStores,
  hashesOf,
  isEmpty,
  isMissing,
  type Listed,
  listRecords,
  namesIn,
  randomName,
  readRecord,
  type SaveRecord,
  storesIn,
  writeWhole,
} from './store.ts';

const DAY = 24 * 60 * 60 * 1000;

/** Pruning goes this far below a limit, so that the next save need not prune again. */
const SLACK = 0.8;

const isCheckpoint = ({ cause }: Listed): boolean => cause === 'prompt';

const isExpired = ({ time }: Listed, { days }: SaveLimits, now: number): boolean => now - time > days * DAY;

/**
 * After a save that `added` bytes. Reading every record is slow, so it is done only when a limit may have been passed.
 * Without `limits`, the bytes are only counted.
 */
export function tidy(
  stateFolder: string,
  store: string,
  added: number,
  limits: SaveLimits | undefined,
  now: number,
): void {
  appendFileSync(`${store}/sizes`, `${added}\n`, { mode: 0o600 });
  if (!limits) return;
  const size = readFileSync(`${store}/sizes`, 'utf8')
    .split('\n')
    .reduce((sum, line) => sum + Number(line), 0);
  const records = listRecords(store);
  // Saves expire one after another, so they are left to gather for a twentieth of their life.
  const overdue = records.some((each) => isExpired(each, { ...limits, days: limits.days * 1.05 }, now));
  const crowded = records.filter(isCheckpoint).length > SAVES.checkpoints;
  if (!(size <= limits.size) || overdue || crowded || hasDebris(store)) prune(store, limits, now);

  const swept = `${storesIn(stateFolder)}/swept`;
  const today = String(Math.floor(now / DAY));
  if (existsSync(swept) && readFileSync(swept, 'utf8') === today) return;
  writeWhole(store, swept, today);
  for (const other of allStores(stateFolder)) if (other !== store) expire(other, now);
}

/** Another project's saves, by the limits that its own policy last gave. */
function expire(store: string, now: number): void {
  const records = listRecords(store);
  const latest = records[0] && readRecord(records[0]);
  if (!latest) {
    if (namesIn(`${store}/contents`).some((hash) => isStale(contentFile(store, hash)))) dropUnnamed(store);
    return;
  }
  const keepsLatest = existsSync(latest.project);
  if (records.slice(keepsLatest ? 1 : 0).some((each) => isExpired(each, latest.limits, now)))
    prune(store, latest.limits, now, keepsLatest);
}

const isStale = (file: string): boolean =>
  Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > SAVES.draftAge;

const staleDrafts = (store: string): string[] =>
  namesIn(`${store}/drafts`)
    .map((name) => `${store}/drafts/${name}`)
    .filter(isStale);

/** Left by a process that was killed. */
const hasDebris = (store: string): boolean => staleDrafts(store).length > 0;

export function prune(store: string, limits: SaveLimits, now: number, keepsLatest = true): void {
  const records = listRecords(store);
  const sizes = new Map(namesIn(`${store}/contents`).map((hash) => [hash, sizeOf(contentFile(store, hash)) ?? 0]));
  const kept = new Map<string, readonly string[]>();
  const held = new Set<string>();
  let total = 0;
  let checkpoints = 0;

  // A prompt follows every call, and its checkpoint must not push out what that call destroyed.
  const calls = records.filter((each) => !isCheckpoint(each));
  const firm = keepsLatest ? [records[0], calls.find((each) => !isExpired(each, limits, now))] : [];
  for (const listed of new Set([...firm, ...calls, ...records])) {
    if (!listed) continue;
    const isFirm = firm.includes(listed);
    const surplus = isCheckpoint(listed) && ++checkpoints > SAVES.checkpoints * SLACK;
    const record = isFirm || !(surplus || isExpired(listed, limits, now)) ? readRecord(listed) : undefined;
    const hashes = record ? [...new Set(hashesOf(record))].filter((hash) => !held.has(hash)) : [];
    const size = hashes.reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), sizeOf(listed.file) ?? 0);
    if (record && (isFirm || (!isEmpty(record) && total + size <= limits.size * SLACK))) {
      kept.set(listed.file, hashes);
      for (const hash of hashes) held.add(hash);
      total += size;
    } else rmSync(listed.file, { force: true });
  }
  sweep(store, kept);
  writeWhole(store, `${store}/sizes`, `${total}\n`);
}

/** Deletes what a save that failed had already copied, and no record. */
export function dropUnnamed(store: string): void {
  const hashesIn = (record?: SaveRecord): string[] => (record ? hashesOf(record) : []);
  sweep(store, new Map(listRecords(store).map((listed) => [listed.file, hashesIn(readRecord(listed))])));
}

/**
 * Deletes the contents that no record names. They go to the trash first, and the records are then listed again. A save
 * writes its record first, and then looks for its contents. So either we see its record, or it sees what is missing.
 */
function sweep(store: string, kept: ReadonlyMap<string, readonly string[]>): void {
  const held = new Set([...kept.values()].flat());
  for (const hash of namesIn(`${store}/contents`))
    if (!held.has(hash)) move(contentFile(store, hash), `${store}/trash/${hash}.${randomName()}`);
  const trash = namesIn(`${store}/trash`);
  for (const listed of listRecords(store)) {
    // A save that has to start over writes its record again, so a recent one is read again.
    const record = kept.has(listed.file) && isStale(listed.file) ? undefined : readRecord(listed);
    for (const hash of record ? hashesOf(record) : []) held.add(hash);
  }
  for (const name of trash) {
    const [hash = ''] = name.split('.');
    if (held.has(hash)) move(`${store}/trash/${name}`, contentFile(store, hash));
    else rmSync(`${store}/trash/${name}`, { force: true });
  }
  for (const draft of staleDrafts(store)) rmSync(draft, { force: true });
}

/** Another pruning may have moved it first. */
function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (thrown) {
    if (!isMissing(thrown)) throw thrown;
  }
}
