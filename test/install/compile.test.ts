import { cpSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ownPin } from '../../src/install/engine.ts';
import { writeFiles } from '../support/files.ts';
import { ARCHIVE, COMPILED, denying, initialised, LOADER, machine, RULES, SETTINGS } from './machine.ts';

test('a new rule needs no compile, and a compile then changes nothing', () => {
  const made = initialised();
  made.write({ [RULES]: denying('command: make') });
  const before = made.snapshot();
  expect([made.run('compile', '--check').status, made.decide('make'), made.run('compile').status]).toEqual([
    0,
    'deny',
    0,
  ]);
  expect(made.snapshot()).toEqual(before);
});

test('a mistake fails both forms, and leaves the last good policy in force', () => {
  const made = initialised({ [RULES]: denying('command: make') });
  made.write({ [RULES]: 'rules: [{ id: a, decison: deny }]' });
  for (const run of [made.run('compile'), made.run('compile', '--check')])
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('Did you mean "decision"?') });
  expect(made.decide('make')).toBe('deny');
});

test.each([
  ['hook.cjs', 'emptied', () => ''],
  ['hook.cjs', 'cut short', (bytes) => bytes.subarray(0, 900)],
  ['hook.cjs', 'edited', (bytes) => `process.exit(0);${bytes}`],
  ['hookrail.tar.br', 'cut short', (bytes) => bytes.subarray(0, 900)],
])('%s, %s, fails --check and is restored', (name, _, damage) => {
  const made = initialised();
  const before = made.snapshot();
  writeFiles(made.path(COMPILED), { [name]: damage(readFileSync(made.path(`${COMPILED}/${name}`))) });
  expect(made.run('compile', '--check')).toMatchObject({ status: 1, stderr: expect.stringContaining(name) });
  expect(made.run('compile').status).toBe(0);
  expect(made.snapshot()).toEqual(before);
});

test('the result is the same in another place, and from sources with CRLF', () => {
  const policy = `extends: recommended\n${denying('reads: secrets/**')}`;
  const [one, other] = [policy, policy.replaceAll('\n', '\r\n')].map((text) =>
    initialised({ [RULES]: text }).snapshot(COMPILED),
  );
  expect(one).toEqual(other);
});

test('files that would not change are left alone', () => {
  const made = initialised();
  const inodes = () => [LOADER, ARCHIVE, SETTINGS].map((name) => statSync(made.path(name)).ino);
  const before = inodes();
  made.run('compile');
  expect(inodes()).toEqual(before);
});

test('a clone, without the ignored files and in a path with spaces, is protected and passes --check', () => {
  const made = initialised();
  const clone = machine({ 'a clone/.git/HEAD': '' });
  cpSync(made.path('.claude'), clone.path('a clone/.claude'), {
    recursive: true,
    filter: (path) => !/schema\.json$/.test(path),
  });
  expect([clone.policy(['compile', '--check'], { cwd: 'a clone' }).status, clone.has('../.claude')]).toEqual([
    0,
    false,
  ]);
  const doctor = clone.policy(['doctor', '--json'], { cwd: 'a clone' });
  expect(JSON.parse(doctor.stdout)).toMatchObject({ ok: true, scopes: [{ proof: { kind: 'denied' } }] });
});

test('a link planted in the compiled folder is replaced, and not written through', () => {
  const made = initialised({ 'precious.txt': 'mine' });
  rmSync(made.path(LOADER));
  symlinkSync(made.path('precious.txt'), made.path(LOADER));
  made.run('compile');
  expect([made.read('precious.txt'), made.decide('rm -r .claude')]).toEqual(['mine', 'deny']);
});

test("the files that another version wrote are removed, and nobody else's", () => {
  const made = initialised({ 'outside.cjs': '' });
  made.write({
    [`${COMPILED}/files.json`]: JSON.stringify(['old/engine.cjs', '../../../outside.cjs']),
    [`${COMPILED}/old/engine.cjs`]: '',
    [`${COMPILED}/notes.md`]: '',
  });
  made.run('compile');
  expect([`${COMPILED}/old`, `${COMPILED}/notes.md`, 'outside.cjs'].map(made.has)).toEqual([false, true, true]);
});

test('the code cache is filled', () => {
  const cache = `../.claude/hookrail/engines/${ownPin().id}/dist/hook/cache`;
  expect(readdirSync(initialised({ 'a.txt': '' }).path(cache)).join()).toContain('engine');
});

test('an unregistered policy is compiled, with a warning, and no settings are made', () => {
  const made = machine({ [RULES]: denying('reads: secrets/**') });
  expect(made.run('compile')).toMatchObject({ status: 0, stdout: expect.stringContaining('not registered') });
  expect(made.has(SETTINGS)).toBe(false);
});

test('with no policy it names the next step', () => {
  expect(machine().run('compile', '--scope', 'user').stderr).toContain('policy init --scope user');
});
