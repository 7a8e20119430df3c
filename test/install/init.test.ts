import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKS } from '../../src/install/scaffold.ts';
import { COMPILED, denying, HANDLER, HOOKS, initialised, machine, RULES, SETTINGS } from './machine.ts';

describe('init', () => {
  test('leaves a project protected, tested and in good health', () => {
    const made = machine();
    const { status, stdout } = made.run('init');
    expect([status, stdout]).toEqual([0, expect.stringContaining('Denied by guard/compiled-hook')]);
    expect(made.json().hooks).toEqual({
      ...HOOKS,
    });
    expect([made.decide('git push -f'), made.decide('git status')]).toEqual(['deny', 'pass']);
    expect(
      [made.run('test', '--strict'), made.run('compile', '--check'), made.run('doctor')].map((run) => run.status),
    ).toEqual([0, 0, 0]);
    expect(made.has(`${COMPILED}/policy.schema.json`) && made.has(`${COMPILED}/test.schema.json`)).toBe(true);
  });

  test("with --scope project leaves only caches in the user's home, and no log of its proof", () => {
    const made = initialised({ 'a.txt': '' });
    expect([readdirSync(made.path('../.claude')), readdirSync(made.path('../.claude/hookrail'))]).toEqual([
      ['hookrail'],
      ['compiled', 'engines'],
    ]);
  });

  test('in a clone changes no file, even where a compile would', () => {
    const made = initialised();
    made.write({ '.claude/policies/more.yaml': 'extends: recommended' });
    const before = made.snapshot();
    expect(made.run('init', '--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('stale-compile') });
    expect(made.snapshot()).toEqual(before);
  });

  test('selects the pack that a lockfile calls for', () => {
    const made = machine({ 'uv.lock': '' });
    expect(made.run('init', '--scope=project').stdout).toContain('Chose the uv pack: the project has uv.lock');
    expect(made.read('.claude/policies/policy.yaml')).toContain('- uv');
  });

  test('changes nothing the second time', () => {
    const made = initialised();
    const before = made.snapshot();
    expect(made.run('init', '--yes').status).toBe(0);
    expect(made.snapshot()).toEqual(before);
  });

  test.each(['', 'strict', Object.keys(PACKS).join(',')])(
    'with the packs "%s" guards itself and passes its tests',
    (packs) => {
      const made = initialised({}, `--packs=${packs}`);
      expect([made.decide(`rm ${COMPILED}/hook.cjs`), made.run('test').status]).toEqual(['deny', 0]);
    },
  );

  test("has examples in the scaffold's comments that compile", () => {
    const made = initialised();
    const file = '.claude/policies/policy.yaml';
    made.write({ [file]: made.read(file).replace(/^# (?=rules:|exceptions:| )/gm, ''), 'db/migrations/1.sql': '' });
    expect(made.run('compile').stderr).toBe('');
    expect(made.decide('echo > db/migrations/1.sql')).toBe('deny');
  });

  test('suggests the pack that was meant', () => {
    expect(machine().run('init', '--packs', 'lockfile').stderr).toContain('Did you mean "lockfiles"?');
  });

  test('keeps a policy that exists, and says if it does not guard itself', () => {
    const made = machine({ [RULES]: denying('command: make') });
    const { status, stdout } = made.run('init', '--yes');
    expect([status, stdout]).toEqual([0, expect.stringContaining('Add `guard` to its `extends`')]);
    expect(Object.keys(made.snapshot('.claude/policies'))).toEqual(['team.yaml']);
  });

  test.each([
    ['settings that do not parse', { [SETTINGS]: '{ "model": "opus", }' }, 'settings.json:1:20'],
    ['a policy with a mistake', { [RULES]: 'rulez: []' }, 'team.yaml:1:1'],
  ])('writes nothing, given %s', (_, files, place) => {
    const made = machine(files);
    const before = made.snapshot();
    expect(made.run('init', '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining(place) });
    expect(made.snapshot()).toEqual(before);
  });

  test('fails if the registered command cannot start', () => {
    const made = machine();
    rmSync(made.path('../bin/node'));
    expect(made.run('init', '--yes')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('node was not found'),
    });
  });

  test("finds the repository's root from a folder below it", () => {
    const made = machine({ '.git/HEAD': '', 'src/a.ts': '' });
    made.policy(['init', '--yes'], { cwd: 'src' });
    expect([made.has(SETTINGS), made.has('src/.claude')]).toEqual([true, false]);
  });

  test('does not take the home folder for a project', () => {
    expect(machine().policy(['init', '--yes'], { cwd: '..' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--scope user'),
    });
  });

  test('installs for the user in CLAUDE_CONFIG_DIR', () => {
    const made = machine();
    const config = join(made.home, 'my config');
    Object.assign(made.env, { CLAUDE_CONFIG_DIR: config });
    expect(made.run('init', '--yes', '--scope', 'user').status).toBe(0);
    const settings = '../my config/settings.json';
    expect(made.read(settings)).not.toContain(made.home);
    expect([made.decide('git push -f', settings), made.has('.claude')]).toEqual(['deny', false]);
    expect([made.run('test', '--scope', 'user').status, made.run('doctor').status]).toEqual([0, 0]);
  });

  describe('beside another PreToolUse hook', () => {
    const other = { matcher: 'Bash', hooks: [{ type: 'command', command: './check.sh' }] };
    const text = JSON.stringify({ hooks: { PreToolUse: [other] } });

    test('names it, and keeps it', () => {
      const made = machine({ [SETTINGS]: text });
      expect(made.run('init', '--yes')).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/check\.sh\n.*side by side/),
      });
      expect(made.json().hooks.PreToolUse).toEqual([other, { hooks: [HANDLER] }]);
    });

    test('removes it when told to, with a backup that replaces no other', () => {
      const made = initialised({ [SETTINGS]: text, [`${SETTINGS}.backup`]: 'older' }, '--remove-other-hooks');
      expect(made.json().hooks.PreToolUse).toEqual([{ hooks: [HANDLER] }]);
      expect([made.read(`${SETTINGS}.backup`), made.read(`${SETTINGS}.backup-2`)]).toEqual(['older', text]);
    });
  });
});

describe('uninstall', () => {
  test('restores the settings, and keeps the policy', () => {
    const text = '{\r\n\t"model": "opus"\r\n}';
    const made = initialised({ [SETTINGS]: text });
    expect(made.run('uninstall').status).toBe(0);
    expect([made.read(SETTINGS), made.has('.claude/hooks')]).toEqual([text, false]);
    expect(Object.keys(made.snapshot())).toEqual([
      '.gitignore',
      'biome.json',
      'policies/policy.yaml',
      'rules-tests/policy.golden.json',
      'rules-tests/policy.yaml',
      'settings.json',
    ]);
  });

  test("leaves files that are not hookrail's", () => {
    const made = initialised({ [`${COMPILED}/notes.md`]: 'mine', '.claude/hooks/check.sh': '' });
    expect(made.run('uninstall').stdout).toContain('notes.md');
    expect(Object.keys(made.snapshot('.claude/hooks'))).toEqual(['check.sh', 'policy/notes.md']);
  });

  test('finds a registration in the local settings', () => {
    const made = initialised();
    made.write({ '.claude/settings.local.json': made.read(SETTINGS) });
    made.run('uninstall');
    expect(made.json('.claude/settings.local.json').hooks).toBeUndefined();
  });

  test('keeps the hook while settings that do not parse may name it', () => {
    const made = initialised();
    made.write({ [SETTINGS]: `${made.read(SETTINGS)},` });
    expect([made.run('uninstall').status, made.has(`${COMPILED}/hook.cjs`)]).toEqual([1, true]);
  });

  test('does nothing where nothing is installed', () => {
    const made = machine();
    expect([made.run('uninstall').status, made.has('.claude')]).toEqual([0, false]);
  });
});
