import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { CLI, workspace } from '../support/policy-cli.ts';

test('it tells its version', () => {
  expect(workspace().policy(['--version'])).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: '' });
});

test('a mistake prints its message and no stack', () => {
  const { policy } = workspace({ '.claude/policies/a.yaml': 'defualt: ask' });
  const stderr = '.claude/policies/a.yaml:1:1  unknown key "defualt". Did you mean "default"?\n';
  expect(policy(['rules'])).toEqual({ status: 1, stdout: '', stderr });
});

test('an argument that is quoted back cannot steer the terminal', () => {
  expect(workspace().policy(['log', '--\x1b[2J']).stderr).toBe("error: unknown option '--\\u001b[2J'\n");
});

test('a reader that leaves early is no error', async () => {
  const { project, env } = workspace({ '.claude/policies/a.yaml': 'default: ask' });
  const child = spawn(process.execPath, [CLI, 'rules'], { cwd: project, env });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect([status, stderr.includes('EPIPE')]).toEqual([0, false]);
});
