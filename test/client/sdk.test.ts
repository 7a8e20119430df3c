import { spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { bash, PROMPT, startApi } from './harness/api.ts';
import { createMachine, PACKAGE } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

/** A project with a policy but no registered hook, where the built package and the SDK are installed. */
function host(file) {
  const machine = createMachine();
  const modules = join(machine.project, 'node_modules');
  mkdirSync(modules);
  symlinkSync(join(import.meta.dirname, 'node_modules/@anthropic-ai'), join(modules, '@anthropic-ai'));
  // A copy, so that nothing resolves through the checkout's own node_modules.
  for (const part of ['package.json', 'dist', 'policies']) {
    cpSync(join(PACKAGE, part), join(modules, 'hookrail', part), { recursive: true });
  }
  machine.write(
    '.claude/policies/policy.yaml',
    `version: 1
extends: [recommended]
rules:
- { id: never, command: wipe, decision: deny, reason: Never. }
- { id: ship, command: shipit, decision: defer, reason: It ships. }`,
  );
  const script = file.endsWith('.ts') ? 'main.mts' : 'main.mjs';
  cpSync(join(PACKAGE, file), join(machine.project, script));
  return machine;
}

async function play(file, script, answers = '') {
  const machine = host(file);
  const runs = stubPrograms(machine, 'wipe', 'shipit', 'other');
  const api = await startApi(script);
  onTestFinished(api.close);
  const env = { ...machine.env, ANTHROPIC_BASE_URL: api.url };
  const child = spawn(process.execPath, ['main.mjs', PROMPT], { cwd: machine.project, env });
  onTestFinished(() => void child.kill());
  child.stdin.end(answers);
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect(errors).toBe('');
  return { output, runs: runs(), resultOf: api.resultOf };
}

test('the callbacks deny a call and let another run', async () => {
  const call = bash('wipe');
  const { runs, resultOf } = await play('test/client/sdk/host.mjs', [call, bash('other')]);
  expect([runs, resultOf(call)]).toEqual([['other'], expect.stringContaining('Denied by never: Never.')]);
});

test('the example runs the call that is approved, and not the one that is rejected', async () => {
  const calls = [bash('shipit one'), bash('shipit two')];
  const { output, runs, resultOf } = await play('examples/headless-approval.mjs', calls, 'yes\nOne is enough.\n');
  expect([runs, resultOf(calls[1])]).toEqual([['shipit one'], expect.stringContaining('One is enough.')]);
  expect(output).toMatch(/Done\.\n$/);
});

test("the published types fit the SDK's", () => {
  const { project } = host('test/client/sdk/types.ts');
  const tsc = join(PACKAGE, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, 'main.mts'], {
    cwd: project,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
