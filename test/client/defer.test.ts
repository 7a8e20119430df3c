import { describe, expect, test } from 'vitest';
import { bash, subagent } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { DIALOG, runInteractive } from './harness/interactive.ts';
import { guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

function setUp() {
  const machine = guardedMachine(`
- { id: ship, command: shipit, decision: defer, reason: Shipping needs a second person. }
- { id: roll, command: rollout, decision: defer, rewrite: { add: --slowly }, reason: So does a rollout. }
- { id: data, deletes: api/data, decision: defer, reason: So does this file. }`);
  const pending = () => JSON.parse(machine.policy('pending', '--json')).map(({ id }) => id);
  return { machine, pending, runs: stubPrograms(machine, 'shipit', 'rollout', 'other') };
}

describe('a parked call', () => {
  test.each(['default', 'dontAsk', 'bypassPermissions'])('waits, and runs once when approved (%s)', async (mode) => {
    const { machine, pending, runs } = setUp();
    const [first, second] = [bash('shipit'), bash('shipit')];
    const run = await runHeadless(machine, [first, second], { mode });
    expect([run.deferred, (await run.resume()).deferred, pending(), runs()]).toEqual([
      first.id,
      first.id,
      [first.id],
      [],
    ]);
    machine.policy('approve', first.id);
    expect([(await run.resume()).deferred, pending(), runs()]).toEqual([second.id, [second.id], ['shipit']]);
  });

  test('never runs when rejected, and Claude gets the reason', async () => {
    const { machine, runs } = setUp();
    const call = bash('shipit');
    const run = await runHeadless(machine, [call, bash('shipit')]);
    machine.policy('reject', call.id, '--reason', 'Not on a Friday.');
    const resumed = await run.resume();
    expect([resumed.finished(), runs()]).toEqual([true, []]);
    expect(resumed.resultOf(call)).toContain('Not on a Friday.');
  });

  test('runs once with hooks in two scopes and a native ask rule', async () => {
    const { machine, runs } = setUp();
    machine.policy('init', '--yes', '--scope', 'user');
    machine.write('.claude/settings.local.json', { permissions: { ask: ['Bash(shipit *)'] } });
    const calls = [bash('shipit now')];
    const run = await runHeadless(machine, calls, { mode: 'default' });
    machine.policy('approve', calls[0].id);
    await run.resume();
    expect(runs()).toEqual(['shipit now']);
  });

  test('runs with the rewrite that the approver saw', async () => {
    const { machine, runs } = setUp();
    const run = await runHeadless(machine, [bash('rollout')], { mode: 'default' });
    expect(machine.policy('approve', run.deferred)).toContain('rollout --slowly');
    await run.resume();
    expect(runs()).toEqual(['rollout --slowly']);
  });

  test('runs only in the folder for which it was approved, though resuming leaves that folder', async () => {
    const { machine } = setUp();
    for (const file of ['data', 'api/data']) machine.write(file, '');
    const call = bash('rm data');
    const run = await runHeadless(machine, [bash('cd api'), call, bash('cd api'), bash('rm data')]);
    machine.policy('approve', call.id);
    expect((await run.resume()).resultOf(call)).toContain(`approved to run in ${machine.project}/api`);
    expect([machine.read('data'), machine.read('api/data')]).toEqual(['', undefined]);
  });

  test('cannot be approved by Claude', async () => {
    const { machine } = setUp();
    const approval = bash('npx policy approve toolu_1');
    stubPrograms(machine, 'npx');
    expect((await runHeadless(machine, [approval])).resultOf(approval)).toContain('Denied by guard/');
  });
});

describe.each(['current', 'old'])('under bypassPermissions on the %s client, a deferred call', (client) => {
  test.each([{}, { gap: 300 }, { brokenStreams: true }])(
    'does not run in a batch delivered with %j',
    async (delivery) => {
      const { machine, runs } = setUp();
      await runHeadless(machine, [[bash('other'), bash('shipit one'), bash('shipit two')]], { client, ...delivery });
      expect(runs()).toEqual(['other']);
    },
  );

  test('does not run in a subagent until it is approved and made again', async () => {
    const { machine, runs } = setUp();
    const call = bash('shipit');
    const run = await runHeadless(machine, [subagent([call])], { client });
    expect([run.resultOf(call), runs()]).toEqual([expect.stringContaining(`policy approve ${call.id}`), []]);
    machine.policy('approve', call.id);
    await runHeadless(machine, [subagent([bash('shipit'), bash('shipit')])], { client });
    expect(runs()).toEqual(['shipit']);
  });

  test('becomes a question in the terminal, and does not run when that is refused', async () => {
    const { machine, runs } = setUp();
    const terminal = await runInteractive(machine, [bash('shipit')], { client });
    expect(await terminal.waitFor(DIALOG)).toContain('Shipping needs a second person.');
    await terminal.answer('Escape');
    await terminal.waitFor(/Interrupted/);
    expect(runs()).toEqual([]);
  });
});

test('in the terminal, a subagent puts the question too, and its call runs once that is accepted', async () => {
  const { machine, runs } = setUp();
  const terminal = await runInteractive(machine, [subagent([bash('shipit')])]);
  await terminal.waitFor(DIALOG);
  expect(runs()).toEqual([]);
  await terminal.answer('Enter');
  await expect.poll(runs, { timeout: 60_000 }).toEqual(['shipit']);
});

test('the old client is told that an approval is pending, and a retry after approval runs once', async () => {
  const { machine, pending, runs } = setUp();
  const call = bash('shipit');
  const run = await runHeadless(machine, [call], { client: 'old', mode: 'default' });
  expect([run.deferred, pending(), runs()]).toEqual([undefined, [call.id], []]);
  machine.policy('approve', call.id);
  await runHeadless(machine, [bash('shipit'), bash('shipit')], { client: 'old', mode: 'default' });
  expect(runs()).toEqual(['shipit']);
});
