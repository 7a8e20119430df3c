import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, workspace } from '../support/policy-cli.ts';

const POLICY = 'rules: [{ id: no-force, command: git push --force, decision: deny, reason: No. }]';
const PASSING = 'cases:\n  - { bash: git push -f, expect: deny }\n';
const FAILING = `${PASSING}  - { name: "a<b>, 100%\\e", bash: git push, expect: deny, rule: no-force }\n`;

const project = (tests, root = '.claude') =>
  workspace({ [`${root}/policies/a.yaml`]: POLICY, [`${root}/rules-tests/a.yaml`]: tests, 'src/a': '' });

test('a failure shows its place, the claim and why the rule missed', () => {
  const { policy } = project(FAILING);
  policy(['test', '--update']);
  const { status, stdout } = policy(['test'], { cwd: 'src' });
  expect([status, ...stdout.split('\n')]).toEqual([
    1,
    '✗ ../.claude/rules-tests/a.yaml  1 of 2 cases failed',
    '',
    '../.claude/rules-tests/a.yaml:3:5  a<b>, 100%\\u001b',
    '  expected deny, got pass',
    '  expected no-force to match',
    '    no rule matched',
    expect.stringMatching(/^ {4}no-force did not match: .*option/),
    '',
    '1 of 2 cases failed',
    '',
  ]);
});

test.each([
  ['--scope', 'user', '../.claude'],
  ['--dir', 'org', 'org'],
])('%s %s finds its own tests', (option, value, root) => {
  expect(project(PASSING, root).policy(['test', option, value]).status).toBe(0);
});

test('other layers take no part', () => {
  const { policy, write } = project('cases: [{ bash: ls, expect: pass }]');
  write({ '../.claude/policies/a.yaml': 'default: deny' });
  expect(policy(['test']).status).toBe(0);
});

test('no tests is a failure', () => {
  expect(workspace().policy(['test'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no .yaml test files'),
  });
});

test('the JUnit report has every case, with its text escaped', () => {
  const { policy, read } = project(FAILING);
  policy(['test', '--junit', 'out/report.xml']);
  const where = 'classname=".claude/rules-tests/a.yaml" file=".claude/rules-tests/a.yaml"';
  expect(read('out/report.xml').split('\n').slice(1, 5)).toEqual([
    '<testsuites name="policy test" tests="2" failures="1">',
    '<testsuite name=".claude/rules-tests/a.yaml" tests="2" failures="1">',
    `<testcase name="bash: git push -f" ${where} line="2"/>`,
    `<testcase name="a&#60;b&#62;, 100%\\u001b" ${where} line="3"><failure message="expected deny, got pass">expected deny, got pass`,
  ]);
});

test('in GitHub Actions a failure is annotated', () => {
  expect(project(FAILING).policy(['test'], { env: { GITHUB_ACTIONS: 'true' } }).stdout).toContain(
    '\n::error file=.claude/rules-tests/a.yaml,line=3,col=5,title=a<b>%2C 100%25\\u001b::expected deny, got pass%0Aexpected',
  );
});

test('a file that does not load reaches both reports', () => {
  const { policy, read } = project('cases: [{ bash: ls }]');
  const annotation = '::error file=.claude/rules-tests/a.yaml,line=1,col=9,title=policy test::"expect" is missing.\n';
  expect(policy(['test', '--github', '--junit', 'report.xml'])).toMatchObject({ status: 1, stdout: annotation });
  expect(read('report.xml')).toContain('<testsuites name="policy test" tests="1" errors="1">');
});

test('--watch outlives a mistake, and follows extended files', async () => {
  const space = project(PASSING);
  space.write({ '.claude/policies/a.yaml': 'extends: [../../base.yaml]', 'base.yaml': POLICY });
  const child = spawn(process.execPath, [CLI, 'test', '--watch'], { cwd: space.project, env: space.env });
  onTestFinished(() => child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (more) => (output += more));
  async function shows(text) {
    await vi.waitUntil(() => output.includes(text) && output.includes('Watching'), 60_000);
    output = '';
  }
  await shows('1 case passed');
  space.write({ 'base.yaml': 'rulez: []' });
  await shows('unknown key "rulez"');
  space.write({ 'base.yaml': 'rules: []' });
  await shows('expected deny, got pass');
});
