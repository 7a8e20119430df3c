import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bash } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

const [SHARED, LOCAL, USER] = ['.claude/settings.json', '.claude/settings.local.json', '../home/.claude/settings.json'];

/** A program that the hook cannot see into makes each change, and waits for the client to notice it. */
async function afterChanges(changes: (settings, users) => [string, unknown][], client = 'current') {
  const machine = guardedMachine('- { id: ship, command: shipit, decision: deny, reason: Releases. }');
  const runs = stubPrograms(machine, 'shipit', 'other', 'opaque');
  const steps = changes(JSON.parse(machine.read(SHARED)), JSON.parse(machine.read(USER))).map(([file, content], at) => {
    if (content !== undefined) machine.write(`new${at}`, content);
    return `${at}) ${content === undefined ? 'rm -r' : `cp new${at}`} ${file};;`;
  });
  machine.write('../home/bin/opaque', `#!/bin/sh\nsleep 2\ncase $1 in ${steps.join(' ')} esac\nsleep 6\n`);
  chmodSync(`${machine.home}/bin/opaque`, 0o755);
  const script = [...steps.map((_, at) => bash(`opaque ${at}`)), bash('shipit'), bash('other')];
  const run = await runHeadless(machine, script, { client });
  return { runs: runs(), told: JSON.stringify(run.events).includes('this session keeps its old settings') };
}

const narrowed = ({ hooks }, change) => ({
  hooks: { ...hooks, PreToolUse: [{ hooks: [{ ...hooks.PreToolUse[0].hooks[0], ...change }] }] },
});

test.each([
  ['disableAllHooks', () => [[LOCAL, { disableAllHooks: true }]]],
  [
    'disableAllHooks, then a harmless change to another file',
    (_, users) => [
      [LOCAL, { disableAllHooks: true }],
      [USER, { ...users, env: { A: 'b' } }],
    ],
  ],
  ['a deleted file', () => [[SHARED, undefined]]],
  ['a narrowed handler', (settings) => [[SHARED, narrowed(settings, { async: true })]]],
  ['a value for which the client ignores the file', (settings) => [[SHARED, { ...settings, sandbox: true }]]],
])('the session keeps its hook after %s, and the user is told', async (_, changes) => {
  expect(await afterChanges(changes)).toEqual({ runs: ['other'], told: true });
});

test('the finder holds the policy once all of .claude is deleted', async () => {
  expect((await afterChanges(() => [['.claude', undefined]])).runs).toEqual(['other']);
});

test('an ordinary change applies at once', async () => {
  const denying = (settings) => [[SHARED, { ...settings, permissions: { deny: ['Bash(other)'] } }]];
  expect(await afterChanges(denying)).toEqual({ runs: [], told: false });
});
