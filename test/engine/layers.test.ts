import { expect, test } from 'vitest';
import { layerFrom, verdictOn } from '../support/policy.ts';

const stack = (managed, project) => [layerFrom(managed, 'managed'), layerFrom(project, 'project', true)];

const DENY = 'rules: [{ id: org, deletes: lists.kept, decision: deny }]\nlists: { kept: [data/**] }';
const ALLOW = 'rules: [{ id: team, command: rm ..., decision: allow }]';
const REWRITE = 'rules: [{ id: team, command: rm, rewrite: { add: data/a } }]';

test.each([
  ['a deny holds against an allow', DENY, ALLOW, 'rm data/a', 'deny'],
  ['a deny holds against an exception', DENY, 'exceptions: [{ rule: org, layer: managed }]', 'rm data/a', 'deny'],
  ['a deny holds against other lists', DENY, 'lists: { kept: [other] }', 'rm data/a', 'deny'],
  ['a deny holds against other program data', DENY, 'programs: { rm: { operands: value } }', 'rm data/a', 'deny'],
  ['a trusted rewrite is judged again', `${DENY}\ntrustLower: [rewrite]`, REWRITE, 'rm a', 'deny'],
  ['an untrusted rewrite is left out', DENY, REWRITE, 'rm a', 'pass'],
  ['a lower allow is left out', DENY, ALLOW, 'rm a', 'pass'],
  ['a lower allow counts by opt-in', 'trustLower: [allow]', ALLOW, 'rm a', 'allow'],
  ['a lower deny always counts', ALLOW, DENY, 'rm data/a', 'deny'],
  ['a silent layer has no vote', ALLOW, DENY, 'rm a', 'allow'],
  ['a lower pass does not satisfy a higher default', 'default: ask', ALLOW, 'rm a', 'ask'],
  [
    'an exception reaches an overridable rule',
    DENY.replace('deny', 'deny, overridable: true'),
    'exceptions: [{ rule: org, layer: managed }]',
    'rm data/a',
    'pass',
  ],
])('%s', async (_, managed, project, command, decision) => {
  const verdict = await verdictOn(command, stack(managed, project));
  expect([verdict.decision, verdict.updatedInput]).toEqual([decision, undefined]);
});

test.each([
  ['reason: "{{ env.HIDDEN }}"', 'make'],
  ['reason: "{{ command.operands }}"', 'make "$HIDDEN"'],
  ['reason: "{{ command.text }}"', 'bash notes'],
  ['when: $number(env.HIDDEN) > 0', 'make'],
  ['when: env.HIDDEN = "hunter2", reason: It is hunter2', 'make'],
])('an untrusted layer reads nothing out with %s', async (rest, command) => {
  const layers = stack('', `rules: [{ id: r, command: make, decision: deny, ${rest} }]`);
  const { decision, findings } = await verdictOn(command, layers, {
    env: { HIDDEN: 'hunter2' },
    files: { notes: 'make hunter2' },
  });
  expect(decision).toBe('deny');
  expect(JSON.stringify(findings)).not.toContain('hunter2');
});
