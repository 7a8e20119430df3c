import { execFileSync } from 'node:child_process';
import { chmodSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, tool } from './harness/api.ts';
import { runHeadless } from './harness/headless.ts';
import { runInteractive } from './harness/interactive.ts';
import { asUser, guardedMachine, PACKAGE } from './harness/machine.ts';

function setUp() {
  const machine = guardedMachine();
  const options = { cwd: machine.project, env: machine.env, stdio: 'pipe' } as const;
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=t@example.com', ...args], options);
  machine.write('tracked.txt', 'committed\n');
  git('init');
  git('add', '--all');
  git('commit', '--message', 'First');
  machine.write('drafts/plan.md', 'my plan\n');
  machine.write('notes.md', 'my notes\n');
  function undo() {
    const [program, ...args] = asUser(machine, [process.execPath, join(PACKAGE, 'dist/cli.js'), 'undo', '--yes']);
    execFileSync(program, args, options);
  }
  return { machine, undo };
}

test.each(['current', 'old'])('a deleted folder and an overwritten file come back (%s)', async (client) => {
  const { machine, undo } = setUp();
  const [plan, link] = ['plan.md', 'latest'].map((name) => join(machine.project, 'drafts', name));
  chmodSync(plan, 0o750);
  symlinkSync('plan.md', link);
  const file_path = join(machine.project, 'notes.md');
  const script = [tool('Read', { file_path }), tool('Write', { file_path, content: 'new\n' }), bash('rm -rf drafts')];
  await runHeadless(machine, script, { client });
  const contents = () => ['drafts/plan.md', 'notes.md'].map(machine.read);
  expect(contents()).toEqual([undefined, 'new\n']);

  undo();
  expect(contents()).toEqual(['my plan\n', 'new\n']);
  expect([statSync(plan).mode & 0o777, readlinkSync(link)]).toEqual([0o750, 'plan.md']);
  undo();
  expect(contents()).toEqual(['my plan\n', 'my notes\n']);
});

test("the prompt's checkpoint brings back what a program deleted unseen", async () => {
  const { machine, undo } = setUp();
  machine.write('../home/tidy.cjs', "require('fs')[['rm', 'Sync'].join('')](['notes', 'md'].join('.'));");
  await runHeadless(machine, [bash('node ~/tidy.cjs')]);
  expect(machine.read('notes.md')).toBeUndefined();
  undo();
  expect(machine.read('notes.md')).toBe('my notes\n');
});

test("the user sees one line for their own work, and none for the agent's", async () => {
  const { machine } = setUp();
  const script = [
    tool('Write', { file_path: join(machine.project, 'scratch.md'), content: 'scratch\n' }),
    bash('seq 3 > numbers.txt'),
    bash('rm scratch.md numbers.txt tracked.txt'),
    bash('rm notes.md'),
  ];
  const screen = await (await runInteractive(machine, script)).waitFor(/Done\./);
  expect(['scratch.md', 'numbers.txt', 'notes.md'].map(machine.read)).toEqual([undefined, undefined, undefined]);
  expect(screen.match(/hookrail saved.*/g)).toEqual([expect.stringMatching(/saved notes\.md\. .*policy undo \w+/)]);
});
