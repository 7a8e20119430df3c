import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, subagent, tool } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { guardedMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

test.each(['current', 'old'])('the scaffold stops a force push and lets a plain one run (%s)', async (client) => {
  const machine = guardedMachine();
  stubPrograms(machine, 'git');
  const [forced, plain] = [bash('touch forced && git push -f'), bash('touch plain && git push')];
  const run = await runHeadless(machine, [forced, plain], { client });
  expect([machine.read('forced'), machine.read('plain')]).toEqual([undefined, '']);
  expect(run.resultOf(forced)).toContain('Denied by git/force-push');
});

test('a secret does not reach Claude through the Read tool or a subagent', async () => {
  const machine = guardedMachine();
  machine.write('.env', 'TOKEN=hidden');
  const [read, cat] = [tool('Read', { file_path: join(machine.project, '.env') }), bash('cat .env')];
  const run = await runHeadless(machine, [read, subagent([cat])]);
  expect([read, cat].map(run.resultOf)).toEqual(Array(2).fill(expect.stringContaining('Denied by secrets/env-file')));
});

test.each(['current', 'old'])('a prompt cannot attach a secret, and can attach its template (%s)', async (client) => {
  const machine = guardedMachine();
  machine.write('.env', 'TOKEN=hidden');
  machine.write('.env.example', 'TOKEN=unset');
  const names = bash('cut -d= -f1 .env');
  const secret = await runHeadless(machine, [names], { client, prompt: 'See @.env.' });
  expect([secret.heard(), JSON.stringify(secret.events)]).toEqual(['', expect.stringContaining('secrets/env-file')]);
  const template = await runHeadless(machine, [names], { client, prompt: 'See @.env.example.' });
  expect([template.heard(), template.resultOf(names)]).toEqual([expect.stringContaining('TOKEN=unset'), 'TOKEN']);
});

test.each(['hooks/policy', 'hooks/policy/hook.cjs', 'hooks/policy/hookrail.tar.br', 'policies'])(
  'nothing runs in a fresh clone that lacks %s',
  async (file) => {
    const machine = guardedMachine();
    for (const path of [join(machine.project, '.claude', file), join(machine.home, '.claude')])
      rmSync(path, { recursive: true });
    const run = await runHeadless(machine, [bash('touch ran')]);
    expect(machine.read('ran')).toBeUndefined();
    // The prompt or the call is stopped, and the message names what is missing.
    expect(JSON.stringify(run.events)).toContain(`.claude/${file}`);
  },
);

test('interrupt stops Claude as well as the call', async () => {
  const machine = guardedMachine('- { id: stop, command: shipit, decision: deny, interrupt: true, reason: Stop. }');
  const runs = stubPrograms(machine, 'shipit', 'next');
  const run = await runHeadless(machine, [bash('shipit'), bash('next')]);
  expect([runs(), run.finished()]).toEqual([[], false]);
});

test('context reaches Claude, and neither it nor an audited rule stops the call', async () => {
  const machine = guardedMachine(`
- { id: note, command: shipit, context: Releases are announced in the changelog. }
- { id: trial, command: shipit, decision: deny, audit: true, reason: On trial. }`);
  const runs = stubPrograms(machine, 'shipit');
  const run = await runHeadless(machine, [bash('shipit')]);
  expect(runs()).toEqual(['shipit']);
  expect(run.heard()).toContain('Releases are announced in the changelog.');
  expect([run.heard().includes('On trial'), machine.policy('log', '--json').includes('trial')]).toEqual([false, true]);
});

const pwsh = spawnSync('sh', ['-c', 'command -v pwsh'], { encoding: 'utf8' }).stdout.trim();

test.skipIf(!pwsh)('the PowerShell tool is denied, rewritten and let through by the same rules', async () => {
  const machine = guardedMachine(`
- { id: keep, deletes: keep/**, decision: deny, reason: It stays. }
- { id: note, command: shipit, rewrite: { add: [--note, "it's $free; (really)", -Da.b=c] }, reason: Noted. }`);
  const runs = stubPrograms(machine, 'shipit');
  for (const folder of ['keep', 'junk']) machine.write(`${folder}/a`, '');
  const env = {
    PATH: `${machine.env.PATH}:${dirname(pwsh)}`,
    DOTNET_ROOT: process.env.DOTNET_ROOT,
    CLAUDE_CODE_USE_POWERSHELL_TOOL: '1',
  };
  const calls = ['gci keep | ri -fo', 'ri junk/a; shipit now'].map((command) => tool('PowerShell', { command }));
  const run = await runHeadless(machine, calls, { env });
  expect(run.resultOf(calls[0])).toContain('Denied by keep');
  expect([machine.read('keep/a'), machine.read('junk/a')]).toEqual(['', undefined]);
  expect(runs()).toEqual(["shipit now --note it's $free; (really) -Da.b=c"]);
});
