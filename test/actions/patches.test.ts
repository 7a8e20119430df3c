import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/files.ts';
import { effects, shown, stepsOfBash } from './summary.ts';

const HUNK = '@@ -1 +1 @@\n-old\n+new\n';
const unified = (before, after) => `--- ${before}\n+++ ${after}\n${HUNK}`;
const inGit = (name) => `diff --git a/${name} b/${name}\n${unified(`a/${name}`, `b/${name}`)}`;

const DIFFS = {
  plain: unified('a/src/x', 'b/src/x'),
  bare: unified('src/x.orig\t2026-01-01 10:00:00', 'src/x\t2026-01-01 10:01:00'),
  context: '*** a/src/x\n--- b/src/x\n***************\n*** 1 ****\n! old\n--- 1 ----\n! new\n',
  two: inGit('src/x') + inGit('x'),
  spaced: `diff --git a/a b b/a b\n--- a/a b\t\n+++ b/a b\t\n${HUNK}`,
  quoted: unified('"a/caf\\303\\251"', '"b/caf\\303\\251"'),
  created: 'diff --git a/n b/n\nnew file mode 100644\n--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+new\n',
  deleted: 'diff --git a/x b/x\ndeleted file mode 100644\n--- a/x\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n',
  undone: 'diff --git a/x b/x\nnew file mode 100644\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+old\n',
  renamed: 'diff --git a/x b/src/y\nsimilarity index 100%\nrename from x\nrename to src/y\n',
  copied: 'diff --git a/x b/src/y\nsimilarity index 100%\ncopy from x\ncopy to src/y\n',
  sql: '--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- note\n+++ x\n',
};
const files = { ...DIFFS, x: 'old\n', 'src/x': 'old\n', 'a b': 'old\n', café: 'old\n', 'q.sql': '-- note\n' };

async function changesFound(command) {
  const steps = await stepsOfBash(command, { files });
  const changes = steps.flatMap((step) => step.files).filter(({ kind }) => kind === 'write' || kind === 'delete');
  return changes.map(({ kind, path }) => `${kind} ${shown(path)}`).sort();
}

function changesMade(command) {
  const cwd = tempFolder(files);
  const env = { PATH: process.env.PATH, HOME: cwd };
  expect(spawnSync('sh', ['-c', `git init -q && ${command}`], { cwd, env }).status).toBe(0);
  const now = new Map(
    readdirSync(cwd, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(cwd, join(parentPath, name)))
      .filter((path) => !path.startsWith('.git/'))
      .map((path) => [path, readFileSync(join(cwd, path), 'utf8')]),
  );
  return [
    ...[...now].flatMap(([path, text]) => (files[path] === text ? [] : `write ${path}`)),
    ...Object.keys(files).flatMap((path) => (now.has(path) ? [] : `delete ${path}`)),
  ].sort();
}

const hasGnuPatch = /GNU/.test(spawnSync('patch', ['--version'], { encoding: 'utf8' }).stdout ?? '');

describe.skipIf(process.platform === 'win32' || !hasGnuPatch)(
  'a patch changes the files that the real tool does',
  () => {
    test.each([
      ...['plain', 'two', 'spaced', 'quoted', 'created', 'deleted', 'renamed', 'copied', 'sql'].flatMap((name) => [
        `git apply ${name}`,
        `patch -p1 < ${name}`,
      ]),
      'patch -p1 -i context',
      'patch -p0 < bare',
      'patch < plain',
      'patch -d src -p2 < plain',
      'patch x plain',
      'patch -p1 -o out < plain',
      'patch -p1 --dry-run < plain',
      'cat two | git apply -',
      'cat plain | git apply',
      'git apply /dev/fd/0 < plain',
      'git apply -p2 plain',
      'git apply -p2 --directory src plain',
      'git apply -R undone',
      'git apply --exclude "src/*" two',
      'git apply --include "src/*" two',
      'git apply --check two',
      'git apply --apply --stat plain',
      `cd src && git apply <<'END'\n${inGit('src/x')}END`,
      `cd src && git apply <<'END'\n${unified('a/x', 'b/x')}END`,
    ])('%s', async (command) => expect(await changesFound(command)).toEqual(changesMade(command)));
  },
);

test('a patch that the call writes is read too', async () =>
  expect(effects(await stepsOfBash(`cat > p <<'END'\n${DIFFS.plain}END\ngit am p`))).toBe(
    'write p, read p, write src/x',
  ));

test('the index is not the working tree', async () =>
  expect(await changesFound('git apply --cached plain')).toEqual([]));

test.each([
  ['git apply plain', ['new']],
  ['git apply -R plain', ['old']],
  ['patch -p1 < deleted', []],
])('the content of %s is what it adds', async (command, expected) =>
  expect((await stepsOfBash(command, { files })).at(-1).content).toEqual(expected),
);

test('a patch is found through a link that the call made', async () => {
  const steps = await stepsOfBash('ln -s d e; git apply e/p', { files: { 'd/p': DIFFS.plain } });
  expect(effects(steps).split(', ')).toContain('write src/x');
});

test('another file that git writes does not take the place of the patched ones', async () =>
  expect(await changesFound('git apply --apply --build-fake-ancestor i plain')).toEqual(['write i', 'write src/x']));

test.each([
  ['git apply big', true],
  ['patch -p"$N" < plain', true],
  ['git apply --check big', false],
  ['git apply missing', false],
])('whether %s is unreadable: %s', async (command, expected) => {
  const steps = await stepsOfBash(command, { files: { ...files, big: DIFFS.plain.padEnd(5_000_000, '\n') } });
  expect(steps.some(({ unreadable }) => unreadable !== undefined)).toBe(expected);
});
