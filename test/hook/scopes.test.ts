import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writePin } from '../../src/install/engine.ts';
import { encodePolicy } from '../../src/policy/compiled/encode.ts';
import { writeFiles } from '../support/files.ts';
import { compiledFrom } from '../support/policy.ts';
import { deniedBy, denying, failure, install, machine, POLICY, SILENCE, warmEngine } from './installed.ts';

beforeAll(warmEngine);

function withBothHooks(yaml = POLICY) {
  const made = machine({ yaml });
  install(join(made.home, '.claude'), denying('just'));
  writePin(join(made.home, '.claude/hooks/policy-finder'));
  return made;
}

function repository(yaml = POLICY) {
  const made = machine({ yaml });
  writePin(join(made.home, '.claude/hooks/policy-finder'));
  const env = { PATH: process.env.PATH, HOME: made.home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: made.project,
      env,
      stdio: 'pipe',
    });
  git('init', '-b', 'main');
  git('commit', '--allow-empty', '-m', 'Start');
  git('branch', 'old');
  const from = (start, command, fields = {}) => {
    mkdirSync(start, { recursive: true });
    return made.bash(command, { hook: 'finder', start, fields });
  };
  return { ...made, git, from };
}

describe('with a user layer too', () => {
  test.each(['make', 'just'])('both hooks deny %s with one answer, and log it once', (command) => {
    const { bash, logged } = withBothHooks();
    const answers = ['user', 'project'].map((hook) => bash(command, { hook, fields: { tool_use_id: 'a' } }));
    expect(answers).toEqual([deniedBy(`no-${command}`), answers[0]]);
    expect(logged()).toHaveLength(1);
  });

  test('only the first hook gives the context, and a new call has it again', () => {
    const { bash } = withBothHooks('rules: [{ id: a, command: make, context: It is slow. }]');
    const context = (hook, id) =>
      bash('make', { hook, fields: { tool_use_id: id } }).output?.hookSpecificOutput.additionalContext;
    expect([context('project', 'a'), context('user', 'a'), context('user', 'b'), context('project', 'b')]).toEqual([
      'It is slow.',
      undefined,
      'It is slow.',
      undefined,
    ]);
  });

  test("the user's hook never runs a project's code", () => {
    const { bash, at } = withBothHooks();
    writeFileSync(at('hooks/policy/hook.cjs'), 'process.exit(0)');
    expect(bash('make', { hook: 'user' })).toEqual(deniedBy('no-make'));
  });

  test('a committed policy.json of hookrail 0.1 holds, and a forged one denies', () => {
    const { bash, at } = withBothHooks();
    const file = at('hooks/policy/policy.json');
    rmSync(at('hooks/policy/hookrail.tar.br'));
    writeFileSync(file, encodePolicy(compiledFrom(denying('task'))));
    expect(bash('task', { hook: 'user' })).toEqual(deniedBy('no-task'));
    const compiled = compiledFrom(POLICY);
    writeFileSync(file, encodePolicy({ ...compiled, settings: { ...compiled.settings, default: 'yolo' } }));
    expect(bash('ls', { hook: 'user' })).toEqual(failure('its settings'));
  });

  test("a project's sources cannot make the user's hook show a file from outside", () => {
    const { bash, at, home } = withBothHooks();
    writeFileSync(join(home, 'private.yaml'), 'hidden-word: 1\n');
    symlinkSync(join(home, 'private.yaml'), at('policies/link.yaml'));
    const answer = bash('ls', { hook: 'user' });
    expect([answer.status, JSON.stringify(answer).includes('hidden-word')]).toEqual([2, false]);
  });
});

describe('the finder', () => {
  const PATHS = 'rules: [{ id: no-docs, writes: ./docs/**, decision: deny }]';

  test("holds a subfolder to the project's policy, with paths from the project's root", () => {
    const { from, project } = repository(PATHS);
    const sub = join(project, 'app/src');
    expect([from(sub, 'touch ../../docs/a'), from(sub, 'touch docs/a')]).toEqual([deniedBy('no-docs'), SILENCE]);
  });

  test("holds a worktree that lacks .claude to the main checkout's policy, with paths from its own root", () => {
    const { from, git, home, project } = repository(PATHS);
    for (const worktree of [join(home, 'beside'), join(project, '.claude/worktrees/within')]) {
      git('worktree', 'add', '--detach', worktree);
      expect(from(join(worktree, 'app'), 'touch ../docs/a'), worktree).toEqual(deniedBy('no-docs'));
    }
  });

  test("gives a worktree its own branch's policy, and the main checkout's personal files", () => {
    const { from, git, home, at } = repository();
    git('add', '.');
    git('commit', '-m', 'Adopt');
    const worktree = join(home, 'beside');
    git('worktree', 'add', '--detach', worktree);
    writeFiles(worktree, { '.claude/policies/policy.yaml': denying('just') });
    writeFiles(at('policies'), { 'mine.local.yaml': denying('task') });
    expect(['make', 'just', 'task'].map((command) => from(worktree, command).status)).toEqual([0, 2, 2]);
  });

  test('holds a branch from before hookrail to the last policy, and says so once in a session', () => {
    const { from, git, bash, project } = repository();
    bash('ls');
    git('add', '.');
    git('commit', '-m', 'Adopt');
    git('checkout', 'old');
    expect(from(project, 'ls').output.systemMessage).toContain('policy uninstall');
    expect([from(project, 'ls'), from(project, 'make')]).toEqual([SILENCE, deniedBy('no-make')]);
  });

  test('leaves other folders alone, and a repository below a policy that the user never ran', () => {
    const { from, home, project, bash } = repository();
    mkdirSync(join(project, 'vendor/lib/.git'), { recursive: true });
    expect([from(join(home, 'other'), 'make'), from(join(project, 'vendor/lib'), 'make')]).toEqual([SILENCE, SILENCE]);
    bash('ls');
    expect(from(join(project, 'vendor/lib'), 'make')).toEqual(deniedBy('no-make'));
  });

  test('takes no grant from a project until its own hook has run here', () => {
    const { from, bash, project } = repository('rules: [{ id: free, command: make, decision: allow }]');
    expect(from(join(project, 'app'), 'make')).toEqual(SILENCE);
    bash('ls');
    expect(from(join(project, 'app'), 'make').output.hookSpecificOutput.permissionDecision).toBe('allow');
  });
});
