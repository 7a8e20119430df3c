import { cpSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMPILED, denying, initialised, machine, RULES, SETTINGS } from './machine.ts';

test('a change applies only once it is compiled, and --check says so', () => {
  const made = initialised();
  made.write({ [RULES]: denying('command: make') });
  expect(made.run('compile', '--check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('policy.json differs'),
  });
  expect(made.decide('make')).toBe('pass');
  expect([made.run('compile').status, made.run('compile', '--check').status, made.decide('make')]).toEqual([
    0,
    0,
    'deny',
  ]);
});

test('a failed compile leaves the previous hook in force', () => {
  const made = initialised();
  const before = made.snapshot(COMPILED);
  made.write({ [RULES]: 'rules: [{ id: a, decison: deny }]' });
  expect(made.run('compile')).toMatchObject({ status: 1, stderr: expect.stringContaining('Did you mean "decision"?') });
  expect(made.snapshot(COMPILED)).toEqual(before);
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
  const inodes = () =>
    [`${COMPILED}/engine.cjs`, `${COMPILED}/policy.json`, SETTINGS].map((name) => statSync(made.path(name)).ino);
  const before = inodes();
  made.run('compile');
  expect(inodes()).toEqual(before);
});

test('a clone, without the ignored files and in a path with spaces, is protected and passes --check', () => {
  const made = initialised();
  expect(made.read(`${COMPILED}/.gitignore`).split('\n')).toEqual(expect.arrayContaining(['/native/', '/cache/']));
  const clone = machine({ 'a clone/.git/HEAD': '' });
  cpSync(made.path('.claude'), clone.path('a clone/.claude'), {
    recursive: true,
    filter: (path) => !/(native|cache)$/.test(path),
  });
  const doctor = clone.policy(['doctor', '--json'], { cwd: 'a clone' });
  expect(JSON.parse(doctor.stdout)).toMatchObject({ ok: true, scopes: [{ proof: { kind: 'denied' } }] });
  expect(clone.policy(['compile', '--check'], { cwd: 'a clone' }).status).toBe(0);
});

test('a link planted in the compiled folder is replaced, and not written through', () => {
  const made = initialised({ 'precious.txt': 'mine' });
  rmSync(made.path(`${COMPILED}/engine.cjs`));
  symlinkSync(made.path('precious.txt'), made.path(`${COMPILED}/engine.cjs`));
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
  expect(readdirSync(initialised({}, '--scope=project').path(`${COMPILED}/cache`)).join()).toContain('engine');
});

test('an unregistered policy is compiled, with a warning, and no settings are made', () => {
  const made = machine({ [RULES]: denying('reads: secrets/**') });
  expect(made.run('compile')).toMatchObject({ status: 0, stdout: expect.stringContaining('not registered') });
  expect(made.has(SETTINGS)).toBe(false);
});

test('with no policy it names the next step', () => {
  expect(machine().run('compile', '--scope', 'user').stderr).toContain('policy init --scope user');
});
