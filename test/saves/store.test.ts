import { execFileSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { lastCheckpoint } from '../../src/records/saves/save.ts';
import { listRecords, storeOf } from '../../src/records/saves/store.ts';
import { DAY, saving } from './saving.ts';

const daysAgo = (days) => new Date(Date.now() - days * DAY);

describe('a save', () => {
  it('is private, and keeps equal content once', () => {
    const { save, state, contents } = saving({ a: 'same', b: 'same' });
    save({ files: ['a', 'b'] });
    save({ files: ['a'] });
    expect(contents()).toHaveLength(1);
    for (const name of readdirSync(state, { recursive: true }))
      expect(lstatSync(join(state, name)).mode & 0o077, name).toBe(0);
  });

  it.each([3, 2e6])('mends a damaged copy of the same %d bytes', (size) => {
    const { save, store, contents, read } = saving({ a: 'a'.repeat(size) });
    save({ files: ['a'] });
    const copy = join(store, 'contents', contents()[0]);
    writeFileSync(copy, Buffer.alloc(size));
    save({ files: ['a'] });
    expect(readFileSync(copy, 'utf8') === read('a')).toBe(true);
  });

  it('is not made of nothing, nor of a FIFO, nor of the store', () => {
    const { save, at, state } = saving({ a: '1' });
    execFileSync('mkfifo', [at('pipe')]);
    save({ files: ['a'] });
    expect(save({ files: ['missing', 'a/below', 'pipe'], extras: [join(state, 'saves')] })).toBeUndefined();
  });

  it.each([
    [{ callFiles: 2 }, 'there are more than 2 files'],
    [{ callSize: 1500 }, 'it is larger than 1.5 kB'],
    [{ size: 1500 }, 'it is larger than 1.5 kB'],
  ])('is refused past %o before anything is copied', (limits, message) => {
    const { save, ids } = saving({ a: 'a'.repeat(1000), b: 'b'.repeat(1000), c: '' });
    expect(() => save({ files: ['a', 'b', 'c'], limits })).toThrow(
      expect.objectContaining({ name: 'CannotSave', message }),
    );
    expect(ids()).toEqual([]);
  });

  it.runIf(process.platform === 'linux')('is refused for a name that is not UTF-8', () => {
    const { save, at } = saving({ 'd/a': '1' });
    writeFileSync(Buffer.concat([Buffer.from(at('d/b')), Buffer.from([0xff])]), '2');
    expect(() => save({ files: ['d'] })).toThrow('is not UTF-8');
  });

  it('takes the extras that fit, without .git and what is skipped', () => {
    const { save, at } = saving({
      must: '1',
      'd/big': 'x'.repeat(99),
      'd/z': '2',
      'd/.git/HEAD': '3',
      'd/deps/a': '4',
    });
    const skips = (path) => path === at('d/deps');
    expect(save({ files: ['must'], extras: ['d'], skips, limits: { callSize: 50 } })).toMatchObject({
      paths: [at('must'), at('d/z')],
      leftOut: 1,
    });
  });

  it('belongs to the same project through a link, and names paths as its caller does', () => {
    const { save, home, project, ids } = saving({ a: '1' });
    const link = join(home, 'link');
    symlinkSync(project, link);
    const { id, paths } = save({ project: link, files: [`${link}/a`] });
    expect([ids(), paths]).toEqual([[id], [`${link}/a`]]);
  });
});

describe('a checkpoint', () => {
  const prompt = { cause: 'prompt', label: '', extras: ['a'] };

  it('is made again only if something changed, even with the same size and time', async () => {
    const { save, ids, write, at } = saving({ a: '1' });
    utimesSync(at('a'), 1000, 1000);
    await setTimeout(40);
    const first = save(prompt);
    expect(save(prompt)).toEqual(first);
    write({ a: '2' });
    utimesSync(at('a'), 1000, 1000);
    expect(ids()).toEqual([first.id]);
    expect([save(prompt).id, first.id]).toEqual(ids());
  });

  it('does not expire while it is still true', () => {
    const { save, store } = saving({ a: '1' });
    const { id } = save({ ...prompt, now: daysAgo(13) });
    const now = new Date();
    save({ ...prompt, now });
    expect(listRecords(store)).toMatchObject([{ id, time: now.getTime() }]);
  });

  it('tells what the user had, also when that was nothing', () => {
    const { save, state, project, at } = saving({ a: '1' });
    expect(lastCheckpoint(state, project)).toBeUndefined();
    save(prompt);
    expect(lastCheckpoint(state, project)).toEqual({ paths: [at('a')] });
    expect(save({ ...prompt, extras: [] })).toBeUndefined();
    expect(lastCheckpoint(state, project)).toEqual({ paths: [] });
  });
});

describe('pruning', () => {
  function filling() {
    const made = saving();
    const add = (letter, options = {}) => {
      made.write({ a: letter.repeat(10_000) });
      return made.save({ files: ['a'], ...options }).id;
    };
    return { ...made, add };
  }

  it('drops old saves with their contents', () => {
    const { add, ids, contents } = filling();
    add('a', { now: daysAgo(15) });
    const kept = [add('b', { now: daysAgo(13) }), add('c')];
    expect(ids()).toEqual(kept.reverse());
    expect(contents()).toHaveLength(2);
  });

  it('drops checkpoints before the saves of calls, and the oldest first', () => {
    const { add, ids, contents } = filling();
    const limits = { size: 42_000 };
    const [, second, , fourth] = ['call', 'call', 'prompt', 'call'].map((cause, at) =>
      add(String(at), { cause, limits: {} }),
    );
    const last = add('z', { limits });
    expect(ids()).toEqual([last, fourth, second]);
    expect(contents()).toHaveLength(3);
  });

  it('keeps the latest save, and the latest of a call, whatever the size', () => {
    const { add, ids } = filling();
    const limits = { size: 10_000 };
    const [, call, prompt] = [add('a', { limits }), add('b', { limits }), add('c', { limits, cause: 'prompt' })];
    expect(ids()).toEqual([prompt, call]);
  });

  it('bounds the number of checkpoints', () => {
    const { add, ids } = filling();
    for (let count = 0; count < 101; count++) add(String(count), { cause: 'prompt' });
    expect(ids().length).toBeLessThanOrEqual(100);
  });

  it("goes by each project's own limits, and empties the store of a deleted one", () => {
    const { add, home, state } = filling();
    const [patient, idle, deleted] = ['patient', 'idle', 'deleted'].map((name) => join(home, name));
    for (const project of [patient, idle, deleted]) {
      mkdirSync(project);
      const limits = { days: project === patient ? 90 : 14 };
      for (const days of [31, 30]) add(String(days), { project, limits, now: daysAgo(days) });
    }
    rmSync(deleted, { recursive: true });
    add('c', { limits: { days: 1, size: 10_000 } });
    const left = (project) => readdirSync(join(storeOf(state, project), 'contents')).length;
    expect([patient, idle, deleted].map(left)).toEqual([2, 1, 0]);
  });
});
