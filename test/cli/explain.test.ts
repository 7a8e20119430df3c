import { expect, test } from 'vitest';
import { SAMPLE_POLICY, workspace } from '../support/policy-cli.ts';

const USER_POLICY =
  'rules: [{ id: refund, tool: mcp__pay__*, when: input.amount > 100, decision: ask, reason: Large. }]';

const project = () =>
  workspace({
    '.claude/policies/team.yaml': SAMPLE_POLICY,
    '../.claude/policies/me.yaml': USER_POLICY,
    'db/1.sql': '',
  });

test.each([
  [['git push -f'], 'deny', ['project no-force']],
  [['--shell', 'powershell', 'git push -f'], 'deny', ['project no-force']],
  [['{ git push -f; }'], 'deny', ['project no-force']],
  [['--branch', 'main', 'git commit'], 'ask', ['project not-on-main']],
  [['--cwd', 'db', 'rm 1.sql'], 'deny', ['project frozen']],
  [['--tool', 'Write', 'db/1.sql'], 'deny', ['project frozen']],
  [['--tool', 'Write', '--input', '{"file_path": "db/2.sql"}'], 'pass', []],
  [['--tool', 'mcp__pay__refund', '{"amount": 200}'], 'ask', ['user refund']],
  [['-'], 'deny', ['project no-force']],
])('%j is explained as %s by %j', (args, decision, rules) => {
  const explained = JSON.parse(project().policy(['explain', '--json', ...args], { input: 'git push -f' }).stdout);
  expect([explained.decision, explained.findings.map(({ layer, rule }) => `${layer} ${rule}`)]).toEqual([
    decision,
    rules,
  ]);
});

test('it shows the actions, the facts, near misses, and each rule with its layer, file and line', () => {
  const { policy, project: root } = project();
  const { status, stdout } = policy(['explain', '--branch', 'fix', 'git commit -m x && sudo rm 1.sql'], { cwd: 'db' });
  const lines = stdout.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
  expect(status).toBe(0);
  expect(lines).toEqual(
    expect.arrayContaining([
      'command git commit',
      'via sudo',
      `deletes ${root}/db/1.sql`,
      expect.stringContaining('git.branch="fix"'),
      'not-on-main project, ../.claude/policies/team.yaml:6',
      '`when` is false',
      'deny frozen project, ../.claude/policies/team.yaml:15',
      'Verdict: deny The call does not run.',
    ]),
  );
});

test('a call past a limit is explained by that limit', () => {
  const { stdout } = project().policy(['explain', '--json', '-'], { input: 'ls;'.repeat(1_000_000) });
  expect(JSON.parse(stdout).findings.map(({ rule }) => rule)).toEqual(['limit']);
});

test.each([
  'bash private',
  'source private; echo $word',
  'echo "$(< private)"',
  'cat private | sh',
  'xargs ls < private',
])('%s shows no line of the file that no rule matched', (command) => {
  const { policy } = workspace({ '.claude/policies/team.yaml': SAMPLE_POLICY, private: 'word=swordfish\nswordfish\n' });
  const { status, stdout } = policy(['explain', '--json', command]);
  expect([status, stdout.includes('swordfish')]).toEqual([0, false]);
});

test.each([
  ['cat go.sh | sh', false],
  ['cat missing.sh | sh', true],
])('whether %s is shown as unreadable: %s', (command, unreadable) => {
  const { policy } = workspace({ '.claude/policies/team.yaml': SAMPLE_POLICY, 'go.sh': 'ls\n' });
  expect(JSON.parse(policy(['explain', '--json', command]).stdout).steps.some((step) => step.unreadable)).toBe(
    unreadable,
  );
});

test('a line of a script shows where a rule matched it', () => {
  const { policy } = workspace({ '.claude/policies/team.yaml': SAMPLE_POLICY, 'go.sh': 'swordfish\ngit push -f\n' });
  const { stdout } = policy(['explain', '--verbose', 'bash go.sh']);
  expect(['git push -f (in ', 'swordfish'].map((text) => stdout.includes(text))).toEqual([true, false]);
});

test.each([
  [['git push'], true],
  [['git push -f'], false],
  [['--verbose', 'git push -f'], true],
])("whether %j shows the packs' near misses: %s", (args, shown) => {
  expect(
    workspace()
      .policy(['explain', ...args])
      .stdout.includes('Near misses'),
  ).toBe(shown);
});

test('it shows a rewrite', () => {
  const { policy } = workspace({ '.claude/policies/team.yaml': SAMPLE_POLICY });
  expect(policy(['explain', 'npm install']).stdout).toContain('Rewritten: pnpm install\n');
});

test('it says why a rewrite is not made under a higher layer', () => {
  expect(project().policy(['explain', 'npm install']).stderr).toContain(
    'add rewrite to `trustLower` in the user policy',
  );
});

test('with no policy it uses the recommended pack, and says so', () => {
  const { stdout, stderr } = workspace().policy(['explain', 'git push -f']);
  expect([stdout.includes('deny  git/force-push'), stderr.includes('uses the `recommended` pack')]).toEqual([
    true,
    true,
  ]);
});

test('control characters in a command never reach the terminal', () => {
  const { stdout } = project().policy(['explain', '--verbose', "git push -f '\x1b[2J\u202E' $'\\e[1m'"]);
  expect(['\x1b', '\u202E', '\\u001b[2J\\u202e'].map((text) => stdout.includes(text))).toEqual([false, false, true]);
});

test.each([
  [[], 'Give the call to explain'],
  [['rm', '-rf', 'x'], 'Put the whole command in quotes'],
  [['--tool', 'mcp__pay__refund', 'amount=5'], 'must be a JSON object'],
])('%j is refused with advice', (args, advice) => {
  expect(project().policy(['explain', ...args])).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
});
