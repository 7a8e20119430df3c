import { execFileSync } from 'node:child_process';
import { realpathSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from '../../src/agents/claude/agent.ts';
import { FRESH } from '../../src/model/text.ts';
import { withFiles } from '../support/policy.ts';

const inFolder = (files, work) => withFiles(files, (folder) => work(realpathSync(folder)));
const worldAt = (cwd, env = {}) => claude.worldAt(cwd, { HOME: cwd, ...env });

test('links resolve, also dangling ones and those above a file that does not exist yet', () => {
  inFolder({ 'real/a': '' }, (root) => {
    for (const [link, target] of [
      ['folder', 'real'],
      ['dangling', 'real/new'],
      ['loop', 'loop'],
    ])
      symlinkSync(target, `${root}/${link}`);
    const resolved = ['folder/a', 'folder/x/y', 'dangling', 'loop'].map((path) =>
      worldAt(root).realPath(`${root}/${path}`),
    );
    expect(resolved).toEqual(['real/a', 'real/x/y', 'real/new', 'loop'].map((path) => `${root}/${path}`));
  });
});

test('only regular files of a bounded size are read', () => {
  inFolder({ a: 'text' }, (root) => {
    execFileSync('mkfifo', [`${root}/pipe`]);
    const { read } = worldAt(root);
    expect([read(`${root}/a`, 4), read(`${root}/a`, 3), read(`${root}/pipe`, 9), read(root, 9999)]).toEqual([
      'text',
      undefined,
      undefined,
      undefined,
    ]);
  });
});

test('branches and worktrees are read as git has them', () => {
  inFolder({ 'main/api/a': '' }, (root) => {
    const env = { PATH: process.env.PATH, HOME: root };
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
        cwd: `${root}/main`,
        env,
        stdio: 'pipe',
      });
    git('init', '-b', 'release/1');
    git('commit', '--allow-empty', '-m', 'a');
    git('worktree', 'add', '--detach', '../linked');
    const world = worldAt(`${root}/main/api`);
    expect([world.repository(`${root}/main/api`), world.repository(`${root}/linked`), world.worktrees()]).toEqual([
      { root: `${root}/main`, branch: 'release/1', linkedWorktree: false, config: `${root}/main/.git/config` },
      { root: `${root}/linked`, branch: null, linkedWorktree: true, config: `${root}/main/.git/config` },
      [`${root}/linked/api`],
    ]);
  });
});

test('the values of secrets never leave the environment', () => {
  const world = worldAt('/', { ANTHROPIC_API_KEY: 'a', DATABASE_URL: 'pg://me:pw@db/a', CI: 'true' });
  expect(['ANTHROPIC_API_KEY', 'DATABASE_URL', 'CI', 'UNSET', 'toString'].map(world.env)).toEqual([
    FRESH,
    `pg://me:${FRESH}@db/a`,
    'true',
    undefined,
    undefined,
  ]);
});

test('a file reads the same with a byte order mark, and in UTF-16', () => {
  const text = 'Remove-Item é\r\n';
  const utf16 = Buffer.from(`\uFEFF${text}`, 'utf16le');
  inFolder({ plain: text, marked: `\uFEFF${text}`, little: utf16, big: Buffer.from(utf16).swap16() }, (root) => {
    for (const name of ['plain', 'marked', 'little', 'big'])
      expect(worldAt(root).read(`${root}/${name}`, 100)).toBe(text);
  });
});
