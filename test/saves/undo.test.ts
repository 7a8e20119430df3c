import { chmodSync, existsSync, mkdirSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { saving, tree } from './saving.ts';

describe('policy undo', () => {
  it('brings back bytes, modes, times, links and empty folders after the project is deleted', () => {
    const { save, at, project, remove, undo } = saving({ 'd/run': '#!', 'd/private/key': 'k', 'd/empty': '' });
    writeFileSync(at('d/big'), Buffer.alloc(2_500_001, '\xff\0\r\n', 'latin1'));
    chmodSync(at('d/run'), 0o751);
    chmodSync(at('d/private'), 0o700);
    utimesSync(at('d/run'), 1e9, 1e9 + 0.5);
    symlinkSync('nowhere', at('d/link'));
    mkdirSync(at('d/hollow'), 0o750);
    const before = tree(project);
    save({ files: ['d/run'], extras: ['d'] });
    remove('.');
    mkdirSync(project);
    expect(undo('--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('Restored 6 files.') });
    expect(tree(project)).toEqual(before);
    expect(statSync(at('d/run')).mtimeMs).toBe(1e12 + 500);
    expect(undo('--yes').stdout).toBe('Nothing to undo: everything is as it was saved.\n');
  });

  it('only shows its plan where it cannot ask', () => {
    const { save, remove, write, undo, project } = saving({ a: 'one', b: 'two', same: '3' });
    const { id } = save({ files: ['a', 'b', 'same'] });
    remove('a');
    write({ b: 'newer' });
    const before = tree(project);
    expect(undo()).toEqual({
      status: 1,
      stdout: `Save ${id}, just now, before rm -rf it\n  overwrite  b  3 B, now 5 B\n  restore    a  3 B\n\n`,
      stderr: 'Nothing was changed. There is no terminal to ask in: add --yes to go ahead.\n',
    });
    expect(tree(project)).toEqual(before);
  });

  it('can be undone, also where a file and a folder have changed places', () => {
    const { save, remove, write, undo, project } = saving({ a: 'old', file: '1', 'folder/in': '2' });
    const before = tree(project);
    save({ files: ['a', 'file', 'folder/in'] });
    remove('file', 'folder');
    write({ a: 'new', 'file/.git/HEAD': '3', folder: '4' });
    const after = tree(project);
    undo('-y');
    expect(tree(project)).toEqual(before);
    undo('-y');
    expect(tree(project)).toEqual(after);
  });

  it('writes through no link, be it the file or a folder above it', () => {
    const { save, remove, write, undo, project, at } = saving({ a: '1', 'd/e/b': '2' });
    const before = tree(project);
    save({ files: ['a', 'd/e/b'] });
    remove('a', 'd');
    write({ '../other/a': 'theirs', '../other/e/b': 'theirs' });
    const other = tree(at('../other'));
    symlinkSync('../other/a', at('a'));
    symlinkSync('../other', at('d'));
    undo('--yes');
    expect([tree(project), tree(at('../other'))]).toEqual([before, other]);
    undo('--yes');
    expect(tree(project)).toEqual({ a: '-> ../other/a', d: '-> ../other' });
  });

  it('leaves a project alone that has become a link', () => {
    const { save, remove, undo, project, at, home } = saving({ a: '1' });
    const { id } = save({ files: ['a'] });
    remove('.');
    mkdirSync(join(home, 'moved'));
    symlinkSync('moved', project);
    expect(undo(id, '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining('Move it aside') });
    expect(existsSync(at('a'))).toBe(false);
  });

  it('chooses by id and by path, and passes over saves that change nothing', () => {
    const { save, remove, write, undo, read, at } = saving({ a: 'first', b: 'b', c: 'c' });
    const first = save({ files: ['a', 'b'] });
    write({ a: 'second' });
    save({ files: ['a'] });
    save({ files: ['c'] });
    remove('a', 'b');
    undo('--yes');
    expect(read('a')).toBe('second');
    undo(first.id.slice(0, 6), 'a', '--yes');
    expect([read('a'), existsSync(at('b'))]).toEqual(['first', false]);
    undo('b', '--yes');
    expect([read('a'), read('b')]).toEqual(['first', 'b']);
    expect(undo('nope').stderr).toContain('No save has the id or holds the path nope');
    expect(JSON.parse(undo('b', '--json').stdout)).toMatchObject([{ id: first.id, cause: 'call' }]);
  });

  it('prefers a later save of a call to an undo that was killed', () => {
    const { save, store, remove, undo, project } = saving({ a: '1', b: '2' });
    const { id } = save({ files: ['a'] });
    writeFileSync(join(store, 'undoing'), JSON.stringify({ id, only: [], time: Date.now() - 1 }));
    save({ files: ['b'] });
    remove('a', 'b');
    undo('--yes');
    expect(Object.keys(tree(project))).toEqual(['b']);
  });

  it('restores what is sound, and names what is damaged', () => {
    const { save, write, undo, project, store, contents, remove } = saving({ a: 'one', b: 'two' });
    save({ files: ['a'] });
    const [copy] = contents();
    save({ files: ['a', 'b'] });
    writeFileSync(join(store, 'contents', copy), 'eno');
    remove('b');
    write({ a: 'present' });
    expect(undo('-y')).toMatchObject({ status: 1, stderr: expect.stringMatching(/a: its copy .* damaged/) });
    expect(tree(project)).toEqual({ a: expect.stringContaining('present'), b: expect.stringContaining('two') });
  });

  it('finds saves from any folder or worktree of the repository, and no others', () => {
    const { save, git, at, policy, write } = saving({ 'api/a': '1', 'web/b': '2' });
    git('init');
    git('commit', '--allow-empty', '-m', 'Start');
    git('worktree', 'add', '../linked');
    write({ '../linked/c': '3', '../other/d': '4' });
    const [api, linked, other] = ['api/a', '../linked/c', '../other/d'].map(
      (file) => save({ project: at(`${file}/..`), files: [file] }).id,
    );
    const ids = (cwd, ...more) => JSON.parse(policy(['undo', '--json', ...more], { cwd }).stdout).map(({ id }) => id);
    expect(ids('web')).toEqual([api, linked]);
    expect(ids('../linked')).toEqual([linked, api]);
    expect(ids('..')).toEqual([]);
    expect(ids('..', '--all').sort()).toEqual([api, linked, other].sort());
  });

  it('shows a diff as text, without secrets', () => {
    const token = ['ghp', 'a1B2'.repeat(9)].join('_');
    const name = 'a\x1b[2J\nb';
    const { save, write, undo, read } = saving({ [name]: `kept\nold \x1b[31m\nTOKEN=${token}\n`, image: '\0' });
    save({ files: [name, 'image'], label: 'rm \x1b[1m' });
    write({ [name]: 'kept\nnew\n', image: '' });
    const { stdout, status } = undo('--diff');
    expect(stdout).toMatch(/ kept\n-new\n\+old .*\n\+TOKEN=\[redacted\]\n\nimage\nNot text\.\n$/);
    expect(stdout + undo('--list').stdout).not.toContain('\x1b');
    expect([status, read(name)]).toEqual([0, 'kept\nnew\n']);
  });

  it('still works after policy uninstall', () => {
    const { save, policy, remove, undo, read } = saving({ a: '1' });
    policy(['init', '--yes']);
    save({ files: ['a'] });
    remove('a');
    expect(policy(['uninstall']).status).toBe(0);
    undo('--yes');
    expect(read('a')).toBe('1');
  });
});
