import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { allSaves } from '../../src/records/saves/find.ts';
import { prune } from '../../src/records/saves/prune.ts';
import { savedBytes } from '../../src/records/saves/restore.ts';
import { DAY, saving, tree, UNDO } from './saving.ts';

const run = (args) => promisify(execFile)(process.execPath, args);

/** It throws if any save lacks a content, or has a wrong one. */
const savedTexts = (state) =>
  [...allSaves(state)].flatMap(({ store, record }) => record.files.map((file) => savedBytes(store, file).toString()));

describe('nothing is lost', { timeout: 120_000 }, () => {
  it('to a kill at any write of a save that prunes', () => {
    const { save, saver, diesAt, state, write } = saving({ old: 'old', kept: 'kept', a: 'a', b: 'b' });
    const args = saver({ files: ['a', 'b'] });
    let count = 0;
    for (let killed = true; killed; ) {
      rmSync(state, { recursive: true, force: true });
      write({ old: 'old' });
      save({ files: ['old'], now: new Date(Date.now() - 20 * DAY) });
      save({ files: ['kept'], now: new Date(Date.now() - 10 * DAY) });
      killed = diesAt(++count, args);
      expect(savedTexts(state)).toContain('kept');
      save({ files: ['a', 'old'] });
      expect(savedTexts(state)).toEqual(expect.arrayContaining(['a', 'old', 'kept']));
    }
    expect(count).toBeGreaterThan(12);
  });

  it('to a kill at any write of an undo, which a second run finishes', () => {
    let count = 0;
    for (let killed = true; killed; ) {
      const { save, diesAt, write, remove, undo, project, at, state } = saving({ a: 'old a', b: 'old b', 'd/c': 'c' });
      symlinkSync('a', at('link'));
      const before = tree(project);
      save({ files: ['a', 'b', 'd/c', 'link'] });
      remove('d', 'link');
      write({ a: 'new a', b: 'new b' });
      killed = diesAt(++count, UNDO);
      expect(readFileSync(at('a'), 'utf8')).toMatch(/^(old|new) a$/);
      if (killed) expect(undo('--yes').status).toBe(0);
      expect(tree(project), `write ${count}`).toEqual(before);
      expect(savedTexts(state).slice(0, 2)).toEqual(['new a', 'new b']);
    }
    expect(count).toBeGreaterThan(20);
  });

  it('to 50 saves at once, while the store is pruned', async () => {
    const names = Array.from({ length: 50 }, (_, at) => `file${at}`);
    const { save, saver, state, store } = saving(Object.fromEntries([...names, 'shared'].map((name) => [name, name])));
    save({ files: ['shared'] });
    const limits = { days: 14, size: 1e9, callSize: 1e9, callFiles: 99 };
    const pruning = setInterval(() => prune(store, limits, Date.now()), 1);
    const results = await Promise.all(names.map((name) => run(saver({ files: [name, 'shared'] })))).finally(() =>
      clearInterval(pruning),
    );
    expect([...allSaves(state)].map(({ record }) => record.id)).toEqual(
      expect.arrayContaining(results.map(({ stdout }) => stdout.trim())),
    );
    expect(new Set(savedTexts(state))).toEqual(new Set([...names, 'shared']));
  });

  it('to a file that is written while it is read', async () => {
    const { saver, state, write } = saving({ log: '' });
    let size = 0;
    const writing = setInterval(() => write({ log: 'x'.repeat(1_500_000 + ++size) }), 1);
    await run(saver(...Array(10).fill({ files: ['log'] }))).finally(() => clearInterval(writing));
    expect(savedTexts(state).map((text) => /^x*$/.test(text))).toEqual(Array(10).fill(true));
  });

  it('to a full disk: the save is refused, and leaves nothing behind', () => {
    const { saver, onFullDisk, ids, store, contents } = saving({
      tiny: '1',
      small: 'x'.repeat(50_000),
      large: 'x'.repeat(2e6),
    });
    const { stdout } = onFullDisk(saver({ files: ['tiny', 'small'] }, { files: ['large'] }));
    expect(stdout).toBe('CannotSave the disk has no room for it\n'.repeat(2));
    expect([ids(), contents(), readdirSync(join(store, 'drafts'))]).toEqual([[], [], []]);
  });

  it('to a full disk: an undo that cannot save what it overwrites changes nothing', () => {
    const { save, write, onFullDisk, project } = saving({ a: 'old' });
    save({ files: ['a'] });
    write({ a: 'x'.repeat(50_000) });
    const before = tree(project);
    expect(onFullDisk(UNDO)).toMatchObject({ status: 1, stderr: expect.stringContaining('Nothing was changed') });
    expect(tree(project)).toEqual(before);
  });
});
