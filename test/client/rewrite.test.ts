import { expect, test } from 'vitest';
import { bash, tool } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { DIALOG, runInteractive } from './harness/interactive.ts';
import { guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

function setUp(permissions = {}) {
  const machine = guardedMachine(`
- { id: use-pnpm, command: npm install, rewrite: { program: pnpm }, reason: This repository uses pnpm. }
- { id: peek, tool: Read, rewrite: { set: { limit: 1 } }, reason: One line is enough. }`);
  machine.write('.claude/settings.local.json', { permissions });
  return { machine, runs: stubPrograms(machine, 'npm', 'pnpm') };
}

test.each(['current', 'old'])('the rewritten command is what runs, and Claude is told (%s)', async (client) => {
  const { machine, runs } = setUp();
  const run = await runHeadless(machine, [bash('npm install "a b" && npm test')], { client });
  expect(runs()).toEqual(['pnpm install a b', 'npm test']);
  expect(run.heard()).toContain('Rewritten by use-pnpm: This repository uses pnpm.');
});

test('set changes a field of another tool', async () => {
  const { machine } = setUp();
  machine.write('notes', 'first\nsecond\n');
  const read = tool('Read', { file_path: `${machine.project}/notes` });
  const run = await runHeadless(machine, [read]);
  expect(run.resultOf(read).match(/first|second/g)).toEqual(['first']);
});

test.each([
  ['grants nothing', 'default', {}, []],
  ['does not inherit a native allow for the original', 'default', { allow: ['Bash(npm *)'] }, []],
  ['runs under a native allow for the result', 'default', { allow: ['Bash(pnpm *)'] }, ['pnpm install']],
  ['does not get past a native deny for the original', 'bypassPermissions', { deny: ['Bash(npm *)'] }, []],
  ['does not get past a native ask for the original', 'default', { allow: ['Bash(pnpm *)'], ask: ['Bash(npm *)'] }, []],
])('a rewrite %s', async (_, mode, permissions, expected) => {
  const { machine, runs } = setUp(permissions);
  const run = await runHeadless(machine, [bash('npm install')], { mode });
  expect([run.finished(), runs()]).toEqual([true, expected]);
});

test('the permission prompt shows the rewritten command, which runs once it is accepted', async () => {
  const { machine, runs } = setUp();
  const terminal = await runInteractive(machine, [bash('npm install left-pad')], { mode: 'default' });
  expect(await terminal.waitFor(DIALOG)).toContain('pnpm install left-pad');
  expect(runs()).toEqual([]);
  await terminal.answer('Enter');
  await terminal.waitFor(/Done\./);
  expect(runs()).toEqual(['pnpm install left-pad']);
});
