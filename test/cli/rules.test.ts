import { expect, test } from 'vitest';
import { SAMPLE_POLICY, workspace } from '../support/policy-cli.ts';

const EXCEPTIONS = `exceptions:
  - { rule: no-force, when: git.linkedWorktree, reason: Disposable. }
  - { rule: frozen, reason: A squash., expires: 2020-01-31 }
`;

const project = () =>
  workspace({
    '.claude/policies/team.yaml': SAMPLE_POLICY + EXCEPTIONS,
    '../.claude/policies/me.yaml': 'rules: [{ id: mine, command: ls, decision: ask, reason: Why., audit: true }]',
  });

test('it lists each layer with its rules, their origins and the exceptions', () => {
  expect(project().policy(['rules']).stdout).toBe(`user layer  1 rule, default: pass, unreadable: ask
  would ask  mine  ../.claude/policies/me.yaml:1

project layer  4 rules, default: pass, unreadable: ask
  deny     no-force     .claude/policies/team.yaml:2  1 exception
  ask      not-on-main  .claude/policies/team.yaml:6
  rewrite  use-pnpm     .claude/policies/team.yaml:11
  deny     frozen       .claude/policies/team.yaml:15

project exceptions
  no-force  .claude/policies/team.yaml:21  Disposable.
  frozen    .claude/policies/team.yaml:22  A squash. (expired 2020-01-31)
`);
});

test.each([
  [['no*'], ['project no-force team.yaml:2', 'project not-on-main team.yaml:6']],
  [['--scope', 'user'], ['user mine me.yaml:1']],
])('%j gives %j as JSON', (args, expected) => {
  const rules = JSON.parse(project().policy(['rules', '--json', ...args]).stdout);
  expect(rules.map(({ layer, id, origin }) => `${layer} ${id} ${origin.file}:${origin.line}`)).toEqual(expected);
});

test('it says when the hook does not enforce what it lists', () => {
  expect(project().policy(['rules']).stderr).toContain(
    'No hook enforces the project policy until you run `policy init`',
  );
});
