import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ownPin, pinIn } from '../../src/install/engine.ts';
import { FINDER, initialised, machine, pinOther, SETTINGS, USER } from './machine.ts';

const GUARDED = 'rm -r ~/.claude/hooks/policy-finder';
const MINE = '{ "model": "opus" }';

function withFinder() {
  const made = initialised();
  made.write({ '.git/HEAD': '', 'api/a': '', [USER]: MINE });
  expect(made.run('init', '--yes')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Registered the finder'),
  });
  return made;
}

test('it holds the policy in a subfolder and on a branch without it, until an uninstall there', () => {
  const made = withFinder();
  expect([made.decide(GUARDED, USER, 'api'), made.decide(GUARDED, USER, '../bin')]).toEqual(['deny', 'pass']);
  rmSync(made.path('.claude'), { recursive: true });
  expect([made.decide(GUARDED, USER), made.run('doctor').status]).toEqual(['deny', 0]);
  made.run('uninstall');
  expect([made.read(USER), made.has('../.claude/hooks')]).toEqual([MINE, false]);
});

test('it goes with the last project', () => {
  const made = withFinder();
  cpSync(made.path('.claude'), made.path('../other/.claude'), { recursive: true });
  made.policy(['compile'], { cwd: '../other' });
  made.run('uninstall');
  expect([made.decide(GUARDED, USER), made.decide(GUARDED, USER, '../other')]).toEqual(['pass', 'deny']);
  made.policy(['uninstall'], { cwd: '../other' });
  expect([made.read(USER), made.has(FINDER)]).toEqual([MINE, false]);
});

test("it swaps with a user's policy, both ways", () => {
  const made = withFinder();
  const registered = made.json(USER);
  made.run('init', '--scope=user', '--packs=');
  made.run('init', '--yes');
  expect([made.has(FINDER), made.read(USER).includes('finder')]).toEqual([false, false]);
  made.run('uninstall', '--scope=user');
  expect([made.json(USER), made.decide(GUARDED, USER, 'api')]).toEqual([registered, 'deny']);
  made.run('uninstall', '--scope=user');
  expect([made.read(USER), made.has(FINDER)]).toEqual([MINE, false]);
});

test.each([
  ['0.1.5', ownPin().version],
  ['9.0.0', '9.0.0'],
])('init takes one of %s to %s', (found, expected) => {
  const made = initialised();
  pinOther(made.path(FINDER), found);
  made.run('init', '--yes');
  expect([pinIn(made.path(FINDER)).version, made.decide(GUARDED, USER)]).toEqual([expected, 'deny']);
});

test('doctor finds its damage, and compile cures it', () => {
  const made = withFinder();
  made.write({ [`${FINDER}/launch.sh`]: '' });
  expect(made.run('doctor').stdout).toContain('The finder does not work');
  made.run('compile');
  expect([made.run('doctor').status, made.has('../.claude/hookrail/audit')]).toEqual([0, false]);
});

describe('with settings that are a link into a read-only store', () => {
  function managedByNix(made) {
    made.write({ '../store/settings.json': MINE });
    chmodSync(made.path('../store/settings.json'), 0o444);
    mkdirSync(made.path('../.claude'));
    symlinkSync('../store/settings.json', made.path(USER));
    return made;
  }

  test("the user's init leaves nothing, and gives a snippet with which it succeeds", () => {
    const made = managedByNix(machine());
    const { status, stderr } = made.run('init', '--scope=user');
    expect([status, readdirSync(made.path('../.claude'))]).toEqual([1, ['settings.json']]);
    rmSync(made.path('../store/settings.json'));
    made.write({ '../store/settings.json': stderr.split('Add:\n')[1] });
    chmodSync(made.path('../store/settings.json'), 0o444);
    expect([made.run('init', '--scope=user').status, made.decide('git push -f', USER)]).toEqual([0, 'deny']);
  });

  test('a project is set up without the finder', () => {
    const made = managedByNix(machine());
    const { status, stdout } = made.run('init', '--yes', '--packs=');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/is read-only.*\nAdd:\n[\s\S]*policy-finder/)]);
    expect([made.has(SETTINGS), made.has('../.claude/hooks'), made.read(USER)]).toEqual([true, false, MINE]);
  });
});
