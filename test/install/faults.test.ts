import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/policy-cli.ts';
import { COMPILED, denying, eventFor, initialised, machine, outputOf, RULES, SETTINGS } from './machine.ts';

const OWN = '{ "model": "opus", "permissions": { "deny": ["Read(/mine)"] } }';

/** Runs the command again and again, each time one change further, and calls `check` after each fault. */
function interrupting(made, fault: string, args: string[], check: () => void): number {
  for (let faults = 0; ; faults++) {
    // Changes that were made are not made again, so the second one of each run is always new.
    const env = { ...made.env, FAULT: `${fault} ${faults === 0 ? 1 : 2}` };
    const line = ['--require', join(import.meta.dirname, 'interrupt.cjs'), CLI, ...args];
    const { status, signal, stderr } = spawnSync(process.execPath, line, { cwd: made.project, env, encoding: 'utf8' });
    if (status === 0) return faults;
    expect(signal ?? stderr).toMatch(/SIGKILL|no space left/);
    expect(faults).toBeLessThan(100);
    check();
  }
}

test('an init that is killed at each write never registers a hook that is not there, and can be finished', () => {
  const made = machine({ [SETTINGS]: OWN });
  const faults = interrupting(made, 'kill', ['init', '--scope=project', '--packs='], () =>
    expect(made.read(SETTINGS)).toBe(OWN),
  );
  expect(faults).toBeGreaterThan(6);
  expect(made.snapshot()).toEqual(initialised({ [SETTINGS]: OWN }).snapshot());
});

test.each(['kill', 'full'])('a compile that meets the fault "%s" at each write leaves the policy in force', (fault) => {
  const rules = (path: string) => `${denying(`reads: ${path}/**`)}extends: guard\n`;
  const made = initialised({ [SETTINGS]: OWN, [RULES]: rules('old') });
  made.write({ [RULES]: rules('new') });
  const faults = interrupting(made, fault, ['compile'], () => {
    expect([made.decide('cat old/a'), made.decide('cat new/a')]).toEqual(['pass', 'deny']);
    expect(made.json().permissions.deny).toContain('Read(/mine)');
  });
  expect(faults).toBeGreaterThan(1);
  expect(made.snapshot()).toEqual(initialised({ [SETTINGS]: OWN, [RULES]: rules('new') }).snapshot());
});

test('an uninstall that is killed at each step never leaves a registration without its hook', () => {
  const made = initialised({ [SETTINGS]: OWN });
  interrupting(made, 'kill', ['uninstall'], () => {
    if (made.json().hooks) expect(made.decide('git status')).toBe('pass');
  });
  expect([made.read(SETTINGS), made.has(COMPILED)]).toEqual([OWN, false]);
});

test('50 hooks during compiles each see the old policy or the new one', async () => {
  const made = initialised({ [RULES]: denying('command: make', 'old') });
  const node = (args: string[], input = '') =>
    new Promise<string>((resolve) => {
      const options = { cwd: made.project, env: made.env };
      execFile(process.execPath, args, options, (_, stdout) => resolve(stdout)).stdin?.end(input);
    });
  const ask = async (at: number) => {
    await new Promise((resolve) => setTimeout(resolve, at * 40));
    const answer = await node([`${COMPILED}/hook.cjs`], eventFor('make', made.project));
    return outputOf(answer).permissionDecisionReason?.split(':')[0];
  };
  async function recompile() {
    for (const id of ['newer', 'old', 'newer']) {
      made.write({ [RULES]: denying('command: make', id) });
      expect(await node([CLI, 'compile'])).toContain('Compiled');
    }
  }
  const [answers] = await Promise.all([Promise.all(Array.from({ length: 50 }, (_, at) => ask(at))), recompile()]);
  expect(answers.filter((answer) => answer !== 'Denied by old' && answer !== 'Denied by newer')).toEqual([]);
});
