import { expect, onTestFinished, test, vi } from 'vitest';
import { approve, judge, loadPolicy, PolicyError, pendingCalls, reject, sdkHooks } from '../../src/index.ts';
import { tempFolder } from '../support/files.ts';
import { withFiles } from '../support/policy.ts';

const policyOf = (yaml) => withFiles({ 'policy.yaml': yaml }, loadPolicy);

const policy = policyOf(`
version: 1
rules:
  - { id: frozen, writes: src/frozen/**, decision: deny, reason: Frozen. }
  - { id: ship, command: shipit, decision: defer, reason: It ships. }
  - { id: alone, command: lint, when: attended = false, decision: ask, reason: Alone. }
`);

function session(options = {}) {
  const home = tempFolder();
  const env = { HOME: home, AI_AGENT: 'claude-code_9-9-9_harness', CLAUDE_CODE_SESSION_ATTENDED: '1' };
  const [answer] = sdkHooks(policy, { project: '/app', env, ...options }).PreToolUse[0].hooks;
  const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', cwd: '/app' };
  const decide = async (command, id = 'a') =>
    (await answer({ ...event, tool_input: { command }, tool_use_id: id })).hookSpecificOutput?.permissionDecision;
  return { env, answer, decide };
}

test.each([
  [{ tool: 'Bash', input: { command: 'touch src/frozen/a' } }, '/app', 'deny'],
  [{ tool: 'Bash', input: { command: 'touch frozen/a' }, cwd: 'src' }, '/app', 'deny'],
  [{ tool: 'Bash', input: { command: 'touch frozen/a' } }, '/app', 'pass'],
  [{ tool: 'Write', input: { file_path: 'C:\\app\\src\\frozen\\a', content: '' } }, 'C:\\app', 'deny'],
  [{ tool: 'Bash', input: { command: 'shipit' } }, '/app', 'defer'],
  [{ tool: 'Bash', input: { command: 'lint' }, attended: true }, '/app', 'pass'],
])('judges %j in %s: %s', async (call, project, decision) => {
  expect((await judge(policy, call, { project })).decision).toBe(decision);
});

test('a long loop of calls lets the event loop turn, which frees the trees, even under fake timers', async () => {
  const call = { tool: 'Bash', input: { command: 'shipit' } };
  await judge(policy, call);
  const turned = vi.fn();
  setImmediate(turned);
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  for (let calls = 0; calls < 200; calls++) await judge(policy, call);
  expect(turned).toHaveBeenCalled();
});

test('a call with no input is an error', async () => {
  await expect(judge(policy, { tool: 'Bash' })).rejects.toThrow('input');
});

test('a mistake in the policy is a PolicyError', () => {
  expect(() => policyOf('version: 1\nrule: []')).toThrow(PolicyError);
});

test.each([
  [{}, 'deny'],
  [{ claudeCodeVersion: '2.1.358' }, 'defer'],
  [{ claudeCodeVersion: '2.1.294' }, 'deny'],
  [{ attended: true }, 'ask'],
])('callbacks with %j turn defer into %s, whatever the host inherited', async (options, decision) => {
  expect(await session(options).decide('shipit')).toBe(decision);
});

test('callbacks have no opinion on other calls, and deny what they cannot read', async () => {
  const { answer, decide } = session();
  expect([await decide('ls'), (await answer(null)).hookSpecificOutput.permissionDecision]).toEqual([undefined, 'deny']);
});

test('a host can list, approve and reject calls', async () => {
  const { env, decide } = session();
  await decide('shipit one', 'a');
  await decide('shipit two', 'b');
  expect(pendingCalls({ env }).map(({ id }) => id)).toEqual(['a', 'b']);
  approve('a', { env });
  reject('b', { env, reason: 'No.' });
  expect([await decide('shipit one', 'c'), await decide('shipit two', 'd'), pendingCalls({ env })]).toEqual([
    'allow',
    'deny',
    [],
  ]);
});
