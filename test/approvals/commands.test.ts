import { spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { newFolder, removeFolder, writeFiles } from '../support/files.ts';
import { CLI } from '../support/policy-cli.ts';

const root = newFolder();
const project = join(root, 'app');
const config = join(root, 'home', '.claude');
const env = {
  HOME: join(root, 'home'),
  CLAUDE_CONFIG_DIR: config,
  CLAUDE_PROJECT_DIR: project,
  CLAUDE_CODE_SESSION_ATTENDED: '0',
  AI_AGENT: 'claude-code_2-1-358_harness',
};
const HOOKS = {
  project: [join(project, '.claude/hooks/policy/hook.cjs')],
  user: [join(config, 'hooks/policy/hook.cjs'), '--scope', 'user'],
};

const node = (args, more = {}) => spawnSync(process.execPath, args, { cwd: project, env, encoding: 'utf8', ...more });
const policy = (...args) => node([CLI, ...args]);
const eventFor = (id, command = 'shipit') =>
  JSON.stringify({
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
    tool_use_id: id,
    session_id: 's1',
    cwd: project,
  });
const decisionIn = (output) => JSON.parse(output).hookSpecificOutput.permissionDecision;
const hook = (id, command) => decisionIn(node(HOOKS.project, { input: eventFor(id, command) }).stdout);
function forget() {
  for (const name of ['approvals', 'claims']) rmSync(join(config, 'hookrail', name), { recursive: true, force: true });
}

beforeAll(() => {
  const rules = '[{ id: ship, command: shipit, decision: defer, reason: It ships. }]';
  writeFiles(project, { '.claude/policies/policy.yaml': `rules: ${rules}` });
  writeFiles(config, { 'policies/policy.yaml': 'version: 1' });
  expect([policy('compile').status, policy('compile', '--scope', 'user').status]).toEqual([0, 0]);
  return () => removeFolder(root);
});
beforeEach(forget);

test('pending, approve and reject speak JSON', () => {
  hook('a');
  const call = {
    id: 'a',
    session: 's1',
    project,
    cwd: project,
    tool: 'Bash',
    input: { command: 'shipit' },
    rules: [{ rule: 'ship', layer: 'project', decision: 'defer', reason: 'It ships.' }],
    parked: true,
    resume: ['claude', '-p', '--resume', 's1'],
    requestedAt: expect.any(String),
    expiresAt: expect.any(String),
  };
  const decided = { ...call, decidedAt: expect.any(String) };
  const json = (...args) => JSON.parse(policy(...args, '--json').stdout);
  expect(json('pending')).toEqual([{ ...call, status: 'pending' }]);
  expect(json('approve', 'a')).toEqual({ ...decided, status: 'approved' });
  expect(json('reject', 'a', '--reason', 'No.')).toEqual({ ...decided, status: 'rejected', reason: 'No.' });
  expect([json('pending'), json('pending', '--all').length]).toEqual([[], 1]);
});

test('pending shows all of the input, as text that cannot pass for its own', () => {
  hook('a', 'shipit\n\x1b[2Kecho x');
  expect(
    policy('pending')
      .stdout.replace(/\d{4}-\S+/, 'TIME')
      .split('\n'),
  ).toEqual([
    'a  pending',
    '  Tool     Bash',
    '  Input    command: shipit↵\\u001b[2Kecho x',
    '  Rule     ship (project): It ships.',
    `  Project  ${project}`,
    '  Expires  TIME',
    '  Decide   policy approve a, or policy reject a --reason TEXT',
    '  Then     claude -p --resume s1, in the project',
    '',
  ]);
});

test('an unknown id is an error', () => {
  expect(policy('approve', 'b')).toMatchObject({
    status: 1,
    stderr: 'No deferred call has the id b. See "policy pending".\n',
  });
});

test('of many calls at once, each judged by two hooks, exactly one gets the approval', async () => {
  hook('a');
  policy('approve', 'a');
  async function race(args, id) {
    const child = spawn(process.execPath, args, { cwd: project, env });
    child.stdin.end(eventFor(id));
    return decisionIn(await text(child.stdout));
  }
  const both = async (id) => (await Promise.all([race(HOOKS.project, id), race(HOOKS.user, id)])).join();
  const answers = await Promise.all([...'bcdefghijk'].map(both));
  expect(answers.sort()).toEqual(['allow,allow', ...Array(9).fill('defer,defer')]);
});

/** Kills the process at each of its writes in turn, and gives every outcome that followed. */
function outcomesOfKilling(prepare, args, observe) {
  const outcomes = new Set();
  for (let at = 1; ; at++) {
    forget();
    prepare();
    const preload = ['--require', join(import.meta.dirname, 'die-at-write.cjs')];
    const { signal } = node([...preload, ...args], { env: { ...env, DIE_AT: at }, input: eventFor('a') });
    if (!signal) return [...outcomes];
    outcomes.add(observe().join());
  }
}

test('a hook that is killed while it records a call leaves the call to be recorded and approved', () => {
  const observe = () => [hook('a'), policy('approve', 'a').status, hook('a')];
  expect(outcomesOfKilling(() => {}, HOOKS.project, observe)).toEqual(['defer,0,allow']);
});

test('an approval that is killed grants nothing, and can be repeated', () => {
  const observe = () => [hook('a'), policy('approve', 'a').status, hook('a')];
  expect(outcomesOfKilling(() => hook('a'), [CLI, 'approve', 'a'], observe)).toEqual(['defer,0,allow']);
});

test('a hook that is killed while it uses an approval leaves at most one use', () => {
  const prepare = () => [hook('a'), policy('approve', 'a')];
  expect(outcomesOfKilling(prepare, HOOKS.project, () => [hook('a'), hook('b')])).toEqual([
    'allow,defer',
    'deny,defer',
  ]);
});
