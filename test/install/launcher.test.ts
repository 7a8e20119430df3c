import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { checkDesktopPath } from '../../src/install/doctor/check-hook.ts';
import { survey } from '../../src/install/doctor/survey.ts';
import { eventFor, FINDER, initialised, outputOf, USER } from './machine.ts';

const LAUNCHER = `${FINDER}/launch.sh`;

/** A machine with the finder, whose PATH has since lost Node. */
function desktop() {
  const made = initialised();
  made.run('init', '--yes');
  rmSync(made.path('../bin/node'));
  const call = (more = {}) => made.send(eventFor('rm -r .claude', made.project), { settings: USER, ...more });
  return { ...made, call };
}

const decisionIn = ({ stdout }) => outputOf(stdout).permissionDecision;

test("it uses the Node that ran init, and says what the project's own hook needs", () => {
  const made = desktop();
  const run = made.call();
  const fix = `"env": { "PATH": "${dirname(process.execPath)}:${made.env.PATH}" }`;
  expect([decisionIn(run), JSON.parse(run.stdout).systemMessage]).toEqual(['deny', expect.stringContaining(fix)]);
});

test('in a container with another home, it passes over an old Node for that of each version manager', () => {
  const made = desktop();
  const home = made.path('../container home');
  mkdirSync(home);
  renameSync(made.path('../.claude'), join(home, '.claude'));
  made.write({ '../container home/.claude/hooks/policy-finder/nodes.txt': '/nowhere/node\n' });
  made.program('node', 'echo v20.9.0');
  for (const folder of [
    '.nvm/versions/node/v22.9.0',
    '.local/share/fnm/node-versions/v22.9.0/installation',
    '.volta/tools/image/node/22.9.0',
    '.asdf/installs/nodejs/22.9.0',
    '.local/share/mise/installs/node/22.9.0',
  ]) {
    const node = join(home, folder, 'bin/node');
    made.write({
      [`../container home/${folder}/bin/node`]: `#!/bin/sh\necho '${folder}' >&2\nexec '${process.execPath}' "$@"\n`,
    });
    chmodSync(node, 0o755);
    const run = made.call({ settings: '../container home/.claude/settings.json', env: { HOME: home } });
    expect([decisionIn(run), run.stderr.split('\n')[0]]).toEqual(['deny', folder]);
    rmSync(node);
  }
});

test('with no Node it blocks a call in one sentence, and lets a prompt through', () => {
  const made = desktop();
  rmSync(made.path(`${FINDER}/nodes.txt`));
  // The host may have one in a place that no variable moves.
  made.write({ [LAUNCHER]: made.read(LAUNCHER).replace(/^ +\/(?=usr|opt|home)/gm, ' /nowhere/') });
  expect(made.call()).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^hookrail found no Node.*: install .*\n$/),
  });
  expect(made.call({ event: 'UserPromptSubmit' }).status).toBe(1);
});

test('one that is cut short anywhere, or is gone, blocks calls but not the change that unregisters it', () => {
  const made = desktop();
  const whole = made.read(LAUNCHER).trimEnd();
  for (let length = 0; length < whole.length; length += 37) {
    made.write({ [LAUNCHER]: whole.slice(0, length) });
    expect(made.call()).toMatchObject({ status: 2, stdout: '' });
  }
  rmSync(made.path(FINDER), { recursive: true });
  expect(made.call()).toMatchObject({ status: 2, stderr: expect.stringContaining('run policy init') });
  const { onFailure } = made.json(USER).hooks.ConfigChange[0].hooks[0];
  expect([made.call({ event: 'ConfigChange' }).status, onFailure]).toEqual([1, undefined]);
});

test('a client that drops the arguments does not run the event as a script', () => {
  const made = desktop();
  const { command } = made.json(USER).hooks.PreToolUse[0].hooks[0];
  spawnSync(command, { input: eventFor('echo $(: > ran)', made.project), cwd: made.project, env: made.env });
  expect(made.has('ran')).toBe(false);
});

test("doctor gives the setting where a desktop's PATH lacks Node, until it is made", () => {
  const made = initialised();
  const folder = made.path('../desktop');
  const check = () => {
    const scopes = survey(made.project, made.env);
    return checkDesktopPath(scopes.at(-1), scopes, [folder]).map(({ fix }) => fix);
  };
  expect(check()).toEqual([expect.stringContaining(`"PATH": "${dirname(process.execPath)}:${folder}"`)]);
  made.write({ [USER]: '{ "env": { "PATH": "/any" } }' });
  expect(check()).toEqual([]);
  rmSync(made.path(USER));
  symlinkSync(made.path('../bin'), folder);
  expect(check()).toEqual([]);
});
