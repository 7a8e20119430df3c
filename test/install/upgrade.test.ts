import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ownPin, pinIn } from '../../src/install/engine.ts';
import { isNewerThanOwn } from '../../src/install/pin.ts';
import { encodePolicy } from '../../src/policy/compiled/encode.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import {
  ARCHIVE,
  COMPILED,
  denying,
  HOOKS,
  initialised,
  LOADER,
  machine,
  pinOther,
  RULES,
  SETTINGS,
} from './machine.ts';

/** A project that is pinned to a version in which one of `guard`'s rules has another name, and one another reason. */
function pinned(version: string) {
  const made = initialised();
  pinOther(made.path(COMPILED), version, (text) =>
    text
      .replaceAll('guard/scheduled-tasks', 'guard/timers')
      .replaceAll('is managed by the organisation', 'is not yours'),
  );
  return made;
}

test('it pins this version, and lists what that does to the rules', () => {
  const made = pinned('0.1.5');
  expect(made.run('upgrade').stdout).toContain(
    '1 rule added\n  guard/scheduled-tasks\n\n1 rule removed\n  guard/timers\n\n1 rule changed\n  guard/managed-settings\n',
  );
  expect(made.snapshot()).toEqual(initialised().snapshot());
});

test('it goes back only when forced', () => {
  const made = pinned('9.0.0');
  expect([made.run('upgrade').status, pinIn(made.path(COMPILED)).version]).toEqual([1, '9.0.0']);
  expect([made.run('upgrade', '--force').status, pinIn(made.path(COMPILED))]).toEqual([0, ownPin()]);
});

test('it changes nothing if the policy does not compile with this version', () => {
  const made = pinned('0.1.5');
  made.write({ [RULES]: 'rulez: []' });
  const before = made.snapshot();
  expect([made.run('upgrade').status, made.snapshot()]).toEqual([1, before]);
});

test('versions are ordered by number, with a pre-release before its release', () => {
  const versions = ['0.0.10', `${ownPin().version}-rc.1`, ownPin().version, '0.100.0', '99.0.0-rc.1'];
  expect(versions.map((version) => isNewerThanOwn({ version }))).toEqual([false, false, false, true, true]);
});

describe('with another version pinned', () => {
  test('commands hand over to it, once the project is adopted', () => {
    const made = pinned('9.0.0');
    const handsOver = () => made.run('rules').stdout.includes('guard/timers');
    rmSync(made.path('../.claude'), { recursive: true, force: true });
    expect([handsOver(), made.run('compile', '--check').status, made.has('../.claude')]).toEqual([false, 0, false]);
    made.run('init', '--scope=project');
    expect([handsOver(), made.run('rules', '--unknown').status]).toEqual([true, 1]);
  });

  test.each([LOADER, ARCHIVE])('init and compile restore its %s, not their own', (file) => {
    const made = pinned('9.0.0');
    made.run('compile');
    const before = made.snapshot(COMPILED);
    for (const args of [['init', '--scope=project'], ['compile']]) {
      made.write({ [file]: '' });
      expect([made.run(...args).status, made.snapshot(COMPILED)]).toEqual([0, before]);
    }
  });

  test('an archive that this machine cannot restore is left to git', () => {
    const made = pinned('9.0.0');
    made.write({ [ARCHIVE]: '' });
    expect(made.run('compile')).toMatchObject({ status: 1, stderr: expect.stringContaining('Restore it from git') });
    expect(pinIn(made.path(COMPILED)).version).toBe('9.0.0');
  });
});

describe('the layout of 0.1', () => {
  /** Its files and its registration, in the `.claude` folder `root`. The hook denies whatever it is asked. */
  function installOld(made, root: string, args: string[]) {
    const answer = { hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'Denied by mine' } };
    const hooks = [{ type: 'command', command: 'node', args, onFailure: 'block' }];
    made.write({ [`${root}/policies/team.yaml`]: denying('command: make') });
    made.write({
      [`${root}/settings.json`]: JSON.stringify({ model: 'opus', hooks: { PreToolUse: [{ hooks }] } }),
      [`${root}/hooks/policy/hook.cjs`]: `console.log(${JSON.stringify(JSON.stringify(answer))})`,
      [`${root}/hooks/policy/policy.json`]: encodePolicy(loadPolicy(made.path(`${root}/policies`))),
      [`${root}/hooks/policy/files.json`]: '["hook.cjs", "policy.json", "grammars/bash.wasm", ".gitignore"]',
      [`${root}/hooks/policy/grammars/bash.wasm`]: '',
      [`${root}/hooks/policy/.gitignore`]: '',
      [`${root}/hooks/policy/cache/engine`]: '',
      [`${root}/hooks/policy/notes.md`]: '',
    });
    return made;
  }
  const oldProject = () => installOld(machine(), '.claude', [`\${CLAUDE_PROJECT_DIR}/${LOADER}`]);

  test('is kept by init and compile, and is sound to doctor until a source is edited', () => {
    const made = oldProject();
    const before = made.snapshot();
    expect([made.run('init', '--scope=project').status, made.run('doctor').status]).toEqual([0, 0]);
    expect(made.run('compile')).toMatchObject({ status: 1, stderr: expect.stringContaining('policy upgrade') });
    expect(made.snapshot()).toEqual(before);
    made.write({ [RULES]: denying('command: ninja') });
    expect(made.run('doctor').stdout).toContain('does not enforce the change to team.yaml');
  });

  test('is replaced by upgrade, with its registration', () => {
    const made = oldProject();
    expect(made.run('upgrade').stdout).toContain('No rule changed');
    expect([made.json(), made.decide('make'), made.decide('ls')]).toEqual([
      { model: 'opus', hooks: HOOKS },
      'deny',
      'pass',
    ]);
    expect(readdirSync(made.path(COMPILED)).filter((name) => !name.includes('schema'))).toEqual([
      '.gitattributes',
      'hook.cjs',
      'hookrail.tar.br',
      'notes.md',
    ]);
  });

  test("in the user's hook has to be upgraded before a project is pinned", () => {
    const made = oldProject();
    installOld(made, '../.claude', [made.path(`../${LOADER}`), '--scope', 'user']);
    made.write({ '../new/.git/HEAD': '' });
    const refusal = { status: 1, stderr: expect.stringContaining('policy upgrade --scope user') };
    expect([made.run('upgrade'), made.policy(['init', '--yes'], { cwd: '../new' })]).toMatchObject([refusal, refusal]);
    expect([made.has(ARCHIVE), made.has('../new/.claude')]).toEqual([false, false]);
    expect(made.run('doctor').stdout).toContain('older-hook');
    expect([made.run('upgrade', '--scope=user').status, made.run('upgrade').status]).toEqual([0, 0]);
    expect(made.decide('make', `../${SETTINGS}`)).toBe('deny');
  });
});
