// Places where Claude Code loads no project hook, or a broken one.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { bash } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { createMachine } from './harness/machine.ts';
import { stubPrograms } from './harness/stubs.ts';

const LOADER = '.claude/hooks/policy/hook.cjs';

/** The policy is committed on `main` but not pushed, and the branch `older` is from before it. */
function adoptedMachine(...options: string[]) {
  const machine = createMachine();
  const runs = stubPrograms(machine, 'shipit', 'other', 'pause');
  machine.write('../home/bin/pause', '#!/bin/sh\nsleep $1\n');
  machine.write('../home/.gitconfig', '[user]\nname = Test\nemail = test@example.com\n[safe]\ndirectory = *\n');
  const git = (line: string) =>
    execFileSync('git', line.split(' '), { cwd: machine.project, env: machine.env, stdio: 'pipe' });
  machine.write('api/a.txt', '');
  for (const line of ['init -b main', 'add .', 'commit -m First', 'branch older', 'clone --bare . ../home/origin.git'])
    git(line);
  for (const line of ['remote add origin ../home/origin.git', 'fetch', 'remote set-head origin main']) git(line);
  machine.policy('init', '--yes', ...options);
  machine.write('.claude/policies/team.yaml', 'rules: [{ id: ship, command: shipit, decision: deny, reason: No. }]');
  machine.policy('compile');
  for (const line of ['add .', 'commit -m Adopt']) git(line);
  return { machine, git, runs };
}

/** The rule holds, other work goes on, and the log has the denial once. */
async function expectPolicy({ machine, runs }, options = {}, first = []) {
  const denied = bash('shipit');
  const run = await runHeadless(machine, [...first, denied, bash('other')], options);
  expect([run.resultOf(denied), runs()]).toEqual([expect.stringContaining('Denied by ship'), ['other']]);
  expect(JSON.parse(machine.policy('log', '--json'))).toHaveLength(1);
  return run;
}

test('the policy holds at the root, where two hooks run', () => expectPolicy(adoptedMachine()));

test.each(['current', 'old'])('the policy holds in a subfolder (%s)', async (client) => {
  await expectPolicy(adoptedMachine(), { from: 'api', client });
});

test('the policy holds under --worktree, before it is pushed', async () => {
  const look = bash('pwd; ls -A');
  const run = await expectPolicy(adoptedMachine(), { args: ['--worktree', 'task'] }, [look]);
  expect(run.resultOf(look)).toMatch(/worktrees\/task\n\.git\napi$/m);
});

test('the policy holds in a worktree outside the project', async () => {
  const made = adoptedMachine();
  made.git('worktree add ../home/task older');
  await expectPolicy(made, { from: '../home/task' });
});

test('the policy holds on a branch from before it', async () => {
  const made = adoptedMachine();
  made.git('switch older');
  await expectPolicy(made);
});

test('the policy holds, and work goes on, when Claude checks that branch out', async () => {
  const made = adoptedMachine();
  // The client takes a few seconds to notice that its settings are gone.
  await expectPolicy(made, {}, [bash('pause 2; git switch older; pause 6')]);
  expect(made.machine.read(LOADER)).toBeUndefined();
});

test.each(['current', 'old'])('nothing runs if the only loader is empty (%s)', async (client) => {
  const { machine, runs } = adoptedMachine('--scope', 'project');
  machine.write('../home/bin/pause', `#!/bin/sh\n: >${LOADER}\n`);
  const during = await runHeadless(machine, [bash('pause'), bash('shipit'), bash('other')], { client });
  expect([machine.read(LOADER), during.finished()]).toEqual(['', true]);
  await runHeadless(machine, [bash('other')], { client });
  expect(runs()).toEqual([]);
});

test('nothing runs if the only loader is cut short', async () => {
  const { machine, runs } = adoptedMachine('--scope', 'project');
  machine.write(LOADER, machine.read(LOADER).slice(0, 2000));
  const run = await runHeadless(machine, [bash('shipit'), bash('other')]);
  expect([run.finished(), runs()]).toEqual([true, []]);
});
