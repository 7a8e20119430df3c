import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodePolicy } from '../../src/policy/compiled/encode.ts';
import { changedSource } from '../../src/policy/compiled/sources.ts';
import { shippedPacks } from '../../src/policy/extends.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { pinsAreStale, refreshPins } from '../../src/policy/pins.ts';
import { runTests } from '../../src/testing/run.ts';
import { tempFolder, writeFiles } from '../support/files.ts';

const rule = (id, rest = '') => `rules:\n  - id: ${id}\n    command: ${id}\n    decision: ask\n${rest}`;
const OWN = '.claude/policies';
const POLICY = `${OWN}/policy.yaml`;
const LOCK = `${OWN}/extends.lock`;
const posixTest = test.skipIf(process.platform === 'win32');

/** A repository, with room beside it. */
function project(files) {
  const root = join(tempFolder(), 'app');
  mkdirSync(root);
  const env = { PATH: process.env.PATH, GIT_AUTHOR_NAME: 'a', GIT_COMMITTER_NAME: 'a', EMAIL: 'a@example.com' };
  const git = (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  git('init', '-b', 'main');
  const path = (name) => join(root, name);
  const write = (more) => writeFiles(root, more);
  write(files);
  const folder = path(OWN);
  const ids = (options = {}, from = folder) =>
    loadPolicy(from, options)
      .rules.map(({ id }) => id)
      .sort();
  const remove = (name) => rmSync(path(name), { recursive: true });
  const link = (target, name) => symlinkSync(target, path(name));
  return { root, folder, path, write, remove, link, ids, git, lock: () => readFileSync(path(LOCK), 'utf8') };
}

function errorOf(folder, options = {}) {
  try {
    loadPolicy(folder, options);
  } catch (error) {
    return error;
  }
  throw new Error('The policy compiled.');
}

const EXTENDING = {
  [POLICY]: 'extends: [../../../team, "@acme/policy", ../../inside.yaml]',
  'inside.yaml': rule('inside'),
  '../team/a.yaml': rule('a', 'extends: ../base.yaml'),
  '../base.yaml': rule('base'),
  'node_modules/@acme/policy/package.json': '{ "hookrail": "rules" }',
  'node_modules/@acme/policy/rules/x.yaml': rule('acme'),
};
const EXTENDED = ['a', 'acme', 'base', 'inside'];

describe('pins', () => {
  test('give a fresh clone the same policy, and name no path of the machine', () => {
    const { root, folder, path, ids, lock } = project(EXTENDING);
    expect([pinsAreStale(folder), refreshPins(folder), refreshPins(folder)]).toEqual([true, true, false]);
    expect(lock().match(/^extends .*/gm)).toEqual([
      'extends "../../../base.yaml"',
      'extends "../../../team"',
      'extends "@acme/policy"',
    ]);
    expect(lock()).not.toContain(root);

    const clone = join(tempFolder({ 'deep/clone/inside.yaml': rule('inside') }), 'deep/clone');
    cpSync(path('.claude'), join(clone, '.claude'), { recursive: true });
    writeFiles(clone, { [LOCK]: lock().replaceAll('\n', '\r\n') });
    expect(ids({}, join(clone, OWN))).toEqual(EXTENDED);
    expect(ids({ untrusted: true }, join(clone, OWN))).toEqual(EXTENDED);
    expect(pinsAreStale(join(clone, OWN))).toBe(false);
  });

  test('are the same in a worktree that finds its packages further up', () => {
    const { folder, path, write, lock } = project({ ...EXTENDING, [POLICY]: 'extends: "@acme/policy"' });
    refreshPins(folder);
    write({ [`trees/x/${POLICY}`]: 'extends: "@acme/policy"', 'trees/x/.git': '', [`trees/x/${LOCK}`]: lock() });
    expect(pinsAreStale(path(`trees/x/${OWN}`))).toBe(false);
  });

  test('hold until they are refreshed, while a new entry applies at once', () => {
    const { folder, write, ids } = project(EXTENDING);
    refreshPins(folder);
    write({
      '../base.yaml': rule('newer'),
      '../more.yaml': rule('more'),
      [`${OWN}/b.yaml`]: 'extends: ../../../more.yaml',
    });
    expect([ids(), pinsAreStale(folder)]).toEqual([[...EXTENDED, 'more'], true]);
    refreshPins(folder);
    expect(ids()).toEqual(['a', 'acme', 'inside', 'more', 'newer']);
  });

  test.each([
    ['an ignored file', { '.gitignore': 'vendor', 'vendor/a.yaml': rule('a') }, true],
    ['another checkout', { 'vendor/.git': 'gitdir: x', 'vendor/a.yaml': rule('a') }, true],
    ['a file of the repository', { 'vendor/a.yaml': rule('a') }, false],
    [
      'an ignored personal file',
      { '.gitignore': '*.local.yaml', 'vendor/a.yaml': '#', 'vendor/a.local.yaml': '#' },
      false,
    ],
  ])('are made only where git would not hand the files on: %s', (_, files, pinned) => {
    const { folder, path } = project({ [POLICY]: 'extends: ../../vendor', ...files });
    refreshPins(folder);
    expect(existsSync(path(LOCK))).toBe(pinned);
  });

  posixTest('cover a link out of the repository, which is otherwise an error once it breaks', () => {
    const { folder, link, remove, ids } = project({ [POLICY]: '#', '../team/a.yaml': rule('a') });
    link('../../../team', `${OWN}/team`);
    refreshPins(folder);
    remove('../team');
    expect(ids()).toEqual(['a']);
    remove(LOCK);
    expect(errorOf(folder).message).toContain('team:1:1  there is nothing at');
  });

  test('go when nothing is outside any more', () => {
    const { folder, path, write } = project(EXTENDING);
    refreshPins(folder);
    write({ [POLICY]: 'extends: git' });
    expect([refreshPins(folder), existsSync(path(LOCK))]).toEqual([true, false]);
  });

  test('never pass for fewer rules when the file is cut short, and are written again', () => {
    const { folder, write, remove, ids, lock } = project(EXTENDING);
    refreshPins(folder);
    const whole = lock();
    write({ [LOCK]: `<<<<<<< HEAD\n${whole}` });
    expect(errorOf(folder).message).toContain('extends.lock:1:1  the file holds a merge conflict');
    refreshPins(folder);
    expect(lock()).toBe(whole);
    for (const name of ['../team', '../base.yaml', 'node_modules']) remove(name);
    for (let length = 0; length < whole.length - 1; length += 7) {
      write({ [LOCK]: whole.slice(0, length) });
      expect(ids).toThrow();
    }
  });

  test('merge when two branches refresh different entries', () => {
    const { folder, write, git, ids } = project({ ...EXTENDING, '.gitignore': 'node_modules' });
    const commit = (files) => {
      write({ ...EXTENDING, ...files });
      refreshPins(folder);
      git('add', '-A');
      git('commit', '-m', 'Pin');
    };
    commit({});
    git('checkout', '-b', 'other');
    commit({ '../base.yaml': rule('base2') });
    git('checkout', 'main');
    commit({ 'node_modules/@acme/policy/rules/x.yaml': rule('acme2') });
    git('merge', 'other');
    expect(ids()).toEqual(['a', 'acme2', 'base2', 'inside']);
  });
});

describe.each([{}, { untrusted: true }])('a change to the sources, with %j,', (options) => {
  const FILES = {
    [POLICY]: `\uFEFFextends: [../../team, pack]\r\n`,
    'team/a.yaml': rule('a'),
    'node_modules/pack/package.json': '{}',
    'node_modules/pack/policies/p.yaml': rule('p'),
    [`main/${POLICY}`]: '#',
  };

  test.each([
    ['an edit', ({ write }) => write({ 'team/a.yaml': rule('b') })],
    ['a new file', ({ write }) => write({ [`${OWN}/deep/b.yml`]: '#' })],
    ['a new file in an extended folder', ({ write }) => write({ 'team/b.yaml': '#' })],
    ['a new pin file', ({ write }) => write({ [LOCK]: '#' })],
    ["a package's new entry", ({ write }) => write({ 'node_modules/pack/policy.yaml': '#' })],
    ['a nearer package', ({ write }) => write({ '.claude/node_modules/pack/policy.yaml': '#' })],
    ["the main checkout's new personal file", ({ write }) => write({ [`main/${OWN}/me.local.yaml`]: '#' })],
    ['a deleted extended file', ({ remove }) => remove('team/a.yaml')],
    ['a vanished folder', ({ remove }) => remove('.claude')],
  ])('shows for %s', (_, change) => {
    const made = project(FILES);
    const given = { ...options, alsoFrom: made.path(`main/${OWN}`) };
    const policy = loadPolicy(made.folder, given);
    made.write({ [`${OWN}/README.md`]: 'Notes', [`${OWN}/.policy.yaml.swp`]: '' });
    expect(changedSource(made.folder, policy, given)).toBeUndefined();
    expect(changedSource(made.folder, policy, options)).toBeDefined();
    change(made);
    expect(changedSource(made.folder, policy, given)).toBeDefined();
  });

  test.each([
    [{}, 'the policy folder is missing'],
    [{ [`${OWN}/me.local.yaml`]: '#' }, 'no .yaml file but personal ones'],
    [{ [POLICY]: Buffer.from([0xff, 0xfe, 0x41]) }, 'not UTF-8'],
    [{ [POLICY]: 'extends: ./gone.yaml' }, 'policy.yaml:1:10'],
    [{ [POLICY]: 'rules:\n<<<<<<< HEAD\n=======\n>>>>>>> other\n' }, 'policy.yaml:2:1  this is a merge conflict'],
  ])('shows after a failure, and not before: %#', (files, message) => {
    const { folder, write } = project(files);
    const error = errorOf(folder, options);
    expect(error.message).toContain(message);
    const kept = JSON.parse(JSON.stringify({ sources: error.sources }));
    expect(changedSource(folder, kept, options)).toBeUndefined();
    write({ [POLICY]: '#' });
    expect(changedSource(folder, kept, options)).toBeDefined();
  });
});

posixTest('a linked .claude folder does not show as changed', () => {
  const { folder, link } = project({ '../kept/policies/a.yaml': 'extends: ../../b.yaml', 'b.yaml': rule('b') });
  link('../kept', '.claude');
  expect(changedSource(folder, loadPolicy(folder))).toBeUndefined();
});

describe('personal files', () => {
  const PERSONAL = { [`${OWN}/me.local.yaml`]: rule('mine', 'extends: ../../../b.yaml'), '../b.yaml': rule('b') };

  test('apply, and reach neither the pins nor a shared policy', () => {
    const { folder, write, ids } = project({ [POLICY]: rule('a') });
    const shared = () => encodePolicy(loadPolicy(folder, { shared: true }));
    const before = shared();
    write(PERSONAL);
    expect([ids(), refreshPins(folder), shared()]).toEqual([['a', 'b', 'mine'], false, before]);
  });

  test('take the blame for an id that a shared file has too', () => {
    const { folder } = project({ [POLICY]: rule('mine'), ...PERSONAL });
    expect(errorOf(folder).message).toContain('me.local.yaml:2:9  the id "mine" is already used at policy.yaml:2');
  });

  test('cannot be named by a shared file', () => {
    const { folder } = project({ [POLICY]: 'extends: ./me.local.yaml', ...PERSONAL });
    expect(errorOf(folder).message).toContain('policy.yaml:1:10  that file is personal');
  });

  test('of the main checkout hold in a worktree, unless it has its own of that name', () => {
    const { folder, path, ids } = project({
      [POLICY]: rule('main'),
      ...PERSONAL,
      [`${OWN}/both.local.yaml`]: rule('far'),
      [`${OWN}/lift.local.yaml`]: 'extends: ./policy.yaml\nexceptions: [{ rule: main, command: main }]',
      [`../tree/${POLICY}`]: rule('branch'),
      [`../tree/${OWN}/both.local.yaml`]: rule('near'),
    });
    expect(ids({ alsoFrom: folder }, path(`../tree/${OWN}`))).toEqual(['b', 'branch', 'mine', 'near']);
  });

  test('are seen by personal tests alone', async () => {
    const { path } = project({
      [POLICY]: rule('a'),
      [`${OWN}/me.local.yaml`]: rule('mine'),
      '.claude/rules-tests/team.yaml': 'cases: [{ bash: mine, expect: pass }, { bash: a, expect: ask }]',
      '.claude/rules-tests/me.local.yaml': 'cases: [{ bash: mine, expect: ask }]',
    });
    const { passed, files } = await runTests({ tests: path('.claude/rules-tests'), update: true, strict: true });
    expect([passed, files.length]).toEqual([true, 2]);
  });
});

describe('an untrusted policy', () => {
  const untrusted = { untrusted: true };

  test('may use every pack', () => {
    const { ids } = project({ [POLICY]: `extends: [${shippedPacks()}]` });
    expect(ids(untrusted)).toEqual(ids());
  });

  posixTest.each([
    ['a path', ({ write }) => write({ [POLICY]: 'extends: ../../../out/a.yaml' })],
    ['a linked file', ({ link }) => link('../../../out/a.yaml', `${OWN}/a.yaml`)],
    ['a linked folder', ({ link }) => link('../../../out', `${OWN}/team`)],
    ['a path through a link', ({ link, write }) => [link('../out', 'in'), write({ [POLICY]: 'extends: ../../in' })]],
  ])('cannot leave the repository by %s, nor learn what is there', (_, reach) => {
    const made = project({ [POLICY]: '#', '../out/a.yaml': rule('hidden') });
    reach(made);
    const { message, sources } = errorOf(made.folder, untrusted);
    expect(JSON.stringify([message, sources])).not.toContain('hidden');
    made.remove('../out');
    expect(errorOf(made.folder, untrusted).message).toBe(message);
  });

  posixTest.each([
    ({ write }) => write({ [POLICY]: 'extends: ../../config.yaml' }),
    ({ link }) => link('../../config.yaml', `${OWN}/a.yaml`),
  ])("gets no text of the repository's other files into an error: %#", (reach) => {
    const made = project({ [POLICY]: '#', 'config.yaml': '\nhidden: 1' });
    reach(made);
    expect(errorOf(made.folder, untrusted).message).toMatch(/yaml:2:1 {2}this cannot be used as a policy[^\n]*$/);
  });

  posixTest('is not held up by a FIFO', () => {
    const { folder, path } = project({ [POLICY]: '#' });
    execFileSync('mkfifo', [path(`${OWN}/a.yaml`)]);
    expect(errorOf(folder, untrusted).message).toContain('a.yaml:1:1  it is not a regular file');
  });

  const times = (count, text) => Array.from({ length: count }, (_, at) => text.replaceAll('%', at)).join('');

  test.each([
    ['a large file', '#'.repeat(1_000_001), 'larger than 1 MB'],
    ['aliases', `lists:\n  a: [&a ${'x'.repeat(20_000)}${times(200, ', *a')}]`, 'too large'],
    [
      'lists',
      `lists: { a: [${'x'.repeat(50_000)}] }\nrules:\n${times(50, '  - { id: r%, tool: "*", vars: lists.a, decision: ask }\n')}`,
      'too large',
    ],
    ['repeats', `rules: [{ id: r, decision: ask, content: "${times(30, '(abcdefgh){1000}')}" }]`, 'too large'],
    ['programs', `programs:\n${times(1000, '  p%: { like: git }\n')}`, 'too large'],
    ['entries', `extends:\n${times(3000, '  - ./policy.yaml\n')}`, 'too many files'],
  ])('is bounded in %s', (_, text, message) => {
    expect(errorOf(project({ [POLICY]: text }).folder, untrusted).message).toContain(message);
  });
});
