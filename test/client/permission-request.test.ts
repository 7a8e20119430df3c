import { expect, test } from 'vitest';
import { bash } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

const rule = (rest) => `- { id: prompt, on: PermissionRequest, command: shipit ..., reason: Answered., ${rest} }`;

async function play(rules, commands, mode = 'default') {
  const machine = guardedMachine(rules);
  const runs = stubPrograms(machine, 'shipit', 'other');
  const calls = commands.map((command) => bash(command));
  const run = await runHeadless(machine, calls, { mode });
  return { machine, runs: runs(), results: calls.map(run.resultOf), finished: run.finished() };
}

test('an allow answers the prompt for its own command only', async () => {
  const { runs } = await play(rule('decision: allow'), ['shipit now', 'other', 'shipit && other']);
  expect(runs).toEqual(['shipit now']);
});

test('an allow can carry its own rewrite', async () => {
  const { runs } = await play(rule('decision: allow, rewrite: { add: --slowly }'), ['shipit']);
  expect(runs).toEqual(['shipit --slowly']);
});

test('an allow does not answer a question that another rule asks', async () => {
  const asking = '- { id: question, command: shipit, decision: ask, reason: Sure? }';
  expect((await play(`${rule('decision: allow')}\n${asking}`, ['shipit'])).runs).toEqual([]);
});

test('a deny gives Claude its message', async () => {
  expect(await play(rule('decision: deny'), ['shipit'])).toMatchObject({
    runs: [],
    results: [expect.stringContaining('Denied by prompt: Answered.')],
    finished: true,
  });
});

test('a deny with interrupt stops Claude', async () => {
  expect(await play(rule('decision: deny, interrupt: true'), ['shipit'])).toMatchObject({ runs: [], finished: false });
});

test('a rule for prompts is silent where there is no prompt', async () => {
  expect((await play(rule('decision: deny'), ['shipit'], 'bypassPermissions')).runs).toEqual(['shipit']);
});

test('remember: session spares the prompt for that exact command, and no other', async () => {
  const commands = ['shipit one', 'shipit one', 'shipit one two', "shipit '(a)'", "shipit '(a)'"];
  const { machine, runs } = await play(rule('decision: allow, remember: session'), commands);
  const prompts = machine.policy('log', '--json').match(/"PermissionRequest"/g);
  expect([runs.length, prompts?.length]).toEqual([5, 3]);
});
