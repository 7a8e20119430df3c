import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { prepareEngine } from '../../src/install/engine.ts';
import { encodePolicy } from '../../src/policy/compiled/encode.ts';
import { openPolicy } from '../../src/policy/compiled/format.ts';
import { compiledFrom, verdictOn } from '../support/policy.ts';
import { deniedBy, machine, POLICY, SILENCE, warmEngine } from './installed.ts';

beforeAll(warmEngine);

function flipByte(file, at = statSync(file).size >> 1) {
  const bytes = readFileSync(file);
  bytes[at] ^= 1;
  writeFileSync(file, bytes);
}

const SPOILERS = { deleted: rmSync, emptied: (file) => writeFileSync(file, ''), 'changed in one byte': flipByte };

test.each(Object.entries(SPOILERS))('a file that the machine keeps is made again once it is %s', (_, spoil) => {
  const { bash, script, compiled } = machine();
  rmSync(script('native'), { recursive: true, force: true });
  bash('ls');
  for (const file of [script('start.cjs'), script('engine.cjs'), script('grammars/bash.wasm'), compiled]) {
    const whole = readFileSync(file);
    spoil(file);
    expect(bash('(make)'), file).toEqual(deniedBy('no-make'));
    expect(readFileSync(file).equals(whole), file).toBe(true);
  }
});

test.each(['cache', 'native'])('damage in %s/ changes no answer', (folder) => {
  const { bash, script } = machine();
  mkdirSync(script(folder), { recursive: true });
  for (const name of readdirSync(script(folder))) {
    writeFileSync(script(folder, name), readFileSync(script(folder, name)).fill(7, 2000));
  }
  expect([bash('(make)'), bash('(ls)')]).toEqual([deniedBy('no-make'), SILENCE]);
});

test("damage that leaves a file's time alone is cured by a compile", () => {
  const { bash, script, compiled, at, home } = machine();
  bash('ls');
  const rot = (file, offset) => {
    const { mtime } = statSync(file);
    flipByte(file, offset);
    utimesSync(file, mtime, mtime);
  };
  rot(compiled, readFileSync(compiled).indexOf('"rules command make"') + 16);
  rot(script('engine.cjs'), 1);
  expect(prepareEngine(at('hooks/policy'), { HOME: home })).toBeUndefined();
  expect([bash('make'), bash('ls')]).toEqual([deniedBy('no-make'), SILENCE]);
});

test('no changed byte of a bundled policy drops a rule', async () => {
  const whole = Buffer.from(encodePolicy(compiledFrom(POLICY)));
  const spots = ['"rules command make"', '"rule no-make"', '"index"'].map((key) => whole.indexOf(key));
  for (const at of spots.flatMap((start) => Array.from({ length: 40 }, (_, offset) => start + offset))) {
    const bytes = Buffer.from(whole);
    bytes[at] ^= 1;
    const judged = async () => (await verdictOn('make', [{ scope: 'managed', policy: openPolicy(bytes) }])).decision;
    expect(await judged().catch(() => 'deny'), String(at)).toBe('deny');
  }
});

test('a loader that is cut short anywhere does not pass a call', () => {
  const { bash, at } = machine();
  const loader = readFileSync(at('hooks/policy/hook.cjs'));
  for (const share of [0, 0.02, 0.3, 0.6, 0.99]) {
    writeFileSync(at('hooks/policy/hook.cjs'), loader.subarray(0, share * loader.length));
    // Status 1 blocks too, by the handler's `onFailure`.
    expect(share < 0.1 ? [2] : [1, 2]).toContain(bash('ls').status);
  }
});

test.each(Object.entries(SPOILERS))('an archive that is %s is never unpacked, and the fix is named', (_, spoil) => {
  const { bash, at } = machine({ cold: true });
  spoil(at('hooks/policy/hookrail.tar.br'));
  expect(bash('ls')).toEqual({ status: 2, stderr: expect.stringMatching(/tar\.br is missing or damaged.*git/) });
});

test('the locks of a hook that was killed hold nobody up for good', () => {
  const { bash, script, compiled } = machine({ cold: true });
  for (const lock of [script('../../unpacking'), `${compiled}.lock`]) {
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, 1e9, 1e9);
  }
  expect(bash('make')).toEqual(deniedBy('no-make'));
});

test('hooks that start together on a new machine all answer, and leave nothing half done', async () => {
  const { home, project, hooks, event, state } = machine({ cold: true });
  const answers = Array.from({ length: 12 }, () => {
    const child = spawn(process.execPath, hooks.project, { env: { HOME: home, CLAUDE_PROJECT_DIR: project } });
    child.stdin.end(JSON.stringify(event({ tool_input: { command: 'make' } })));
    return text(child.stdout);
  });
  expect(await Promise.all(answers)).toEqual(Array(12).fill(expect.stringContaining('Denied by no-make')));
  expect(readdirSync(state(), { recursive: true }).filter((name) => /partial|lock$|unpacking/.test(name))).toEqual([]);
});
