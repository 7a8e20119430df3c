import { rmSync, statSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { deniedBy, denying, failure, machine, POLICY, SILENCE, warmEngine } from './installed.ts';

beforeAll(warmEngine);

const told = (pattern) => ({ status: 0, output: { systemMessage: expect.stringMatching(pattern) } });

test('a new, changed or deleted file applies at the next call', () => {
  const { bash, at } = machine();
  expect(bash('just')).toEqual(SILENCE);
  writeFiles(at('policies'), { 'team/more.yaml': denying('just') });
  expect(bash('just')).toEqual(deniedBy('no-just'));
  writeFiles(at('policies'), { 'team/more.yaml': denying('task') });
  expect([bash('just'), bash('task')]).toEqual([SILENCE, deniedBy('no-task')]);
  rmSync(at('policies/team'), { recursive: true });
  expect(bash('task')).toEqual(SILENCE);
});

test('other line endings compile nothing', () => {
  const { bash, at, compiled } = machine();
  bash('ls');
  const { ino } = statSync(compiled);
  writeFileSync(at('policies/policy.yaml'), POLICY.replaceAll('\n', '\r\n'));
  expect([bash('ls'), statSync(compiled).ino]).toEqual([SILENCE, ino]);
});

test('after a mistake the last good policy holds, and the user is told where it is until it is corrected', () => {
  const { bash, at } = machine();
  bash('ls');
  writeFileSync(at('policies/policy.yaml'), 'rules:\n  - { id: a, comand: just, decision: deny }\n');
  expect([bash('ls'), bash('ls')]).toEqual(Array(2).fill(told(/last good one holds\.\n.*policy\.yaml:2:/)));
  expect(bash('make').output.hookSpecificOutput.permissionDecision).toBe('deny');
  writeFileSync(at('policies/policy.yaml'), denying('just'));
  expect([bash('make'), bash('just')]).toEqual([SILENCE, deniedBy('no-just')]);
});

test('with no good policy, the call is denied with the mistake', () => {
  expect(machine({ yaml: 'rules:\n  - id: [' }).bash('ls')).toEqual(failure('does not compile.*policy\\.yaml:2:'));
});

test.each(['policies', 'policies/policy.yaml'])('a vanished %s is a mistake, and no empty policy', (name) => {
  const [used, fresh] = [machine(), machine()];
  used.bash('ls');
  for (const { at } of [used, fresh]) rmSync(at(name), { recursive: true });
  expect([used.bash('ls'), used.bash('make').status]).toEqual([told(/last good one holds/), 2]);
  expect(fresh.bash('ls')).toEqual(failure('policies'));
});
