import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runTests } from '../../src/testing/run.ts';
import { SAMPLE_POLICY, workspace } from '../support/policy-cli.ts';

const GOLDEN = 'rules-tests/a.golden.json';

const casesOf = (...cases) => `cases:\n${cases.map((each) => `  - { ${each} }\n`).join('')}`;

function suite(tests, policy = SAMPLE_POLICY) {
  const space = workspace({ 'policies/team.yaml': policy, 'rules-tests/a.yaml': tests });
  return { ...space, run: (plan = {}) => runTests({ tests: join(space.project, 'rules-tests'), ...plan }) };
}

const failuresOf = ({ files }) => files.flatMap(({ cases }) => cases.flatMap(({ failures }) => failures));
const titlesOf = ({ files }) => files.flatMap(({ cases }) => cases.map((each) => each.case.title));
const placed = (problems) =>
  problems.map(({ file, line, column, message }) => `${basename(file)}:${line}:${column} ${message}`);

describe('claims', () => {
  test.each([
    ['bash: git push -f, expect: deny, rule: no-force', []],
    ['bash: git push, expect: deny', ['expected deny, got pass']],
    ['bash: git push -f, expect: deny, rule: frozen', ['expected frozen to match']],
    ['bash: git push, expect: pass, nearMiss: no-force', []],
    ['bash: git push -f, expect: deny, nearMiss: no-force', ['expected no-force not to match']],
    ['bash: npm install, expect: pass, rewritten: pnpm install', []],
    ['bash: npm install, expect: pass, rewritten: { command: yarn }', ['the rewrite differs']],
    ['bash: ls, expect: pass, rewritten: ls', ['expected a rewrite, got none']],
    ['bash: ls, expect: pass, context: careful', ['expected context that holds "careful"']],
    ['bash: [git push -f, git push], expect: deny', ['expected deny, got pass']],
    ['bash: git commit, expect: ask, world: { branch: main }', []],
    ['tool: Write, input: { file_path: db/1.sql }, expect: deny, world: { files: [db/1.sql] }', []],
    ['tool: Write, input: { file_path: 1.sql }, cwd: db, expect: deny, world: { files: [db/1.sql] }', []],
    ['tool: Write, input: { file_path: db/2.sql }, expect: pass', []],
    ['bash: eval "$x", expect: ask, rule: unreadable', []],
  ])('{ %s } fails with %j', async (testCase, messages) => {
    expect(failuresOf(await suite(casesOf(testCase)).run()).map(({ message }) => message)).toEqual(messages);
  });

  test.each([
    ['mode: plan', 'mode = "plan"'],
    ['attended: false', 'attended = false'],
    ['agent: Explore', 'agent.type = "Explore"'],
    ['mcp: { name: db, source: user }', 'mcp.source = "user"'],
    ['world: { env: { CI: "1" } }', 'env.CI = "1"'],
    ['input: { timeout: 5 }', 'input.timeout = 5'],
  ])('%s reaches the condition %s', async (setting, when) => {
    const policy = `rules: [{ id: r, command: ls, when: '${when}', decision: deny, reason: No. }]`;
    expect(failuresOf(await suite(casesOf(`bash: ls, expect: deny, ${setting}`), policy).run())).toEqual([]);
  });

  test("a case's files add to the file's", async () => {
    const tests = casesOf('bash: [rm db/1.sql, rm db/2.sql], expect: deny, world: { files: { db/2.sql: text } }');
    expect(failuresOf(await suite(`world: { files: [db/1.sql] }\n${tests}`).run())).toEqual([]);
  });

  test('a file can name the policy that it tests', async () => {
    const tests = `policy: git\n${casesOf('bash: git push -f, expect: deny, rule: git/force-push')}`;
    expect(failuresOf(await suite(tests).run())).toEqual([]);
  });
});

describe('mistakes', () => {
  test.each([
    [casesOf('bash: ls, expect: pass, rul: x'), 'a.yaml:2:31 unknown key "rul". Did you mean "rule"?'],
    [casesOf('bash: ls, expect: denny'), 'a.yaml:2:25 "expect" cannot be "denny". Did you mean "deny"?'],
    [casesOf('tool: write, expect: pass'), 'a.yaml:2:13 unknown tool "write". Did you mean "Write"?'],
    [
      casesOf('tool: Read, input: { path: a }, expect: pass'),
      'a.yaml:2:34 unknown field "path". Did you mean "file_path"?',
    ],
    [casesOf('bash: ls'), 'a.yaml:2:5 "expect" is missing.'],
    [casesOf('expect: pass'), 'a.yaml:2:5 the case has no call. Give it "bash", "powershell", or "tool" with "input".'],
    [
      casesOf('bash: ls, tool: Read, expect: pass'),
      'a.yaml:2:17 the case already has "bash". Start a new one with "- ".',
    ],
    [
      casesOf('bash: ls, expect: pass, nearMiss: frozn'),
      'a.yaml:2:41 the policy has no rule "frozn". Did you mean "frozen"?',
    ],
    [
      casesOf('bash: [ -f x ], expect: pass'),
      'a.yaml:2:15 a command cannot start with "-". Put one that starts with "[" in quotes.',
    ],
    [
      `policy: gti\n${casesOf('bash: ls, expect: pass')}`,
      'a.yaml:1:9 "gti" is no shipped pack, file or installed npm package. Did you mean "git"?',
    ],
    ['# To do', 'a.yaml:1:1 "cases" is missing.'],
  ])('%j is refused with %s', async (tests, problem) => {
    const { problems } = await suite(tests)
      .run()
      .catch((error) => error);
    expect(placed(problems)).toEqual([problem]);
  });

  test('a filter that matches nothing is an error, not a pass', async () => {
    await expect(suite(casesOf('bash: ls, expect: pass')).run({ filter: 'nothing' })).rejects.toThrow(
      'matches "nothing"',
    );
  });
});

describe('golden files', () => {
  const FORCE = 'bash: git push -f, expect: deny';
  const LS = 'bash: ls, expect: pass';

  async function recorded(tests = casesOf(FORCE, LS)) {
    const space = suite(tests, SAMPLE_POLICY.split('  - id: not-on-main')[0]);
    await space.run({ update: true });
    return space;
  }

  test("they hold the hook's output for either event, and null for silence", async () => {
    const { read } = await recorded(casesOf(FORCE, `${FORCE}, event: PermissionRequest`, LS, LS));
    const reason = expect.stringContaining('no-force');
    expect(JSON.parse(read(GOLDEN))).toEqual([
      {
        case: 'bash: git push -f',
        output: {
          hookSpecificOutput: {
            hookEventName: 'PreToolUse',
            permissionDecision: 'deny',
            permissionDecisionReason: reason,
          },
        },
      },
      {
        case: 'PermissionRequest bash: git push -f',
        output: {
          hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message: reason } },
        },
      },
      { case: 'bash: ls', output: null },
      { case: 'bash: ls (2)', output: null },
    ]);
  });

  test('a changed message fails with the lines that differ', async () => {
    const { run, write } = await recorded();
    write({ 'policies/team.yaml': SAMPLE_POLICY.replace('overwrites', 'loses') });
    const [{ diff }] = failuresOf(await run());
    expect(diff).toEqual([
      '  hookSpecificOutput.permissionDecisionReason:',
      expect.stringMatching(/^- .*overwrites work/),
      expect.stringMatching(/^\+ .*loses work/),
    ]);
  });

  test('an update never makes a false claim pass, and leaves the cases alone', async () => {
    const tests = casesOf('bash: ls, expect: deny');
    const { run, read } = await recorded(tests);
    expect([(await run({ update: true })).passed, read('rules-tests/a.yaml')]).toEqual([false, tests]);
  });

  test('a missing one warns, fails only a strict run, and is not written unasked', async () => {
    const { run, project } = suite(casesOf(LS), 'rules: []');
    const [plain, strict] = [await run(), await run({ strict: true })];
    expect([plain.passed, strict.passed, existsSync(join(project, GOLDEN))]).toEqual([true, false, false]);
    expect(placed(plain.warnings)).toEqual([
      'a.yaml:2:5 this case has no golden output yet. Run `policy test --update`.',
    ]);
  });

  test('Windows line endings and a byte order mark change nothing, and survive an update', async () => {
    const { run, write, read } = await recorded();
    const converted = `\uFEFF${read(GOLDEN).replaceAll('\n', '\r\n')}`;
    write({ [GOLDEN]: converted });
    expect([(await run({ strict: true })).passed, (await run({ update: true })).passed, read(GOLDEN)]).toEqual([
      true,
      true,
      converted,
    ]);
  });

  test('cases can be reordered', async () => {
    const { run, write } = await recorded();
    write({ 'rules-tests/a.yaml': casesOf(LS, FORCE) });
    expect((await run({ strict: true })).passed).toBe(true);
  });

  test('a filtered update keeps the other cases', async () => {
    const { run, read } = await recorded();
    const before = read(GOLDEN);
    await run({ update: true, filter: 'push' });
    expect(read(GOLDEN)).toBe(before);
  });

  test('a merge conflict is named, and an update mends it', async () => {
    const { run, write } = await recorded();
    write({ [GOLDEN]: `${'<'.repeat(7)} HEAD\n` });
    await expect(run()).rejects.toThrow('the golden file holds a merge conflict');
    await run({ update: true });
    expect((await run({ strict: true })).passed).toBe(true);
  });

  test('records of cases and files that are gone are pointed out', async () => {
    const { run, write } = await recorded();
    write({ 'rules-tests/a.yaml': casesOf(FORCE), 'rules-tests/b.golden.json': '[]' });
    expect(placed((await run()).warnings)).toEqual([
      'a.golden.json:1:1 it records cases that are gone. Run `policy test --update`.',
      'b.golden.json:1:1 this golden file has no test file. Restore that, or delete this.',
    ]);
  });
});

test("the author's untriggered rules are reported, and the packs' are not", async () => {
  const { run } = suite(casesOf('bash: [git push -f, npm install], expect: deny'), `${SAMPLE_POLICY}extends: [git]`);
  expect(placed((await run({ update: true })).warnings)).toEqual([
    'team.yaml:6:1 no case triggers not-on-main.',
    'team.yaml:15:1 no case triggers frozen.',
  ]);
});

test.each([
  ['PUSH', ['bash: git push -f']],
  ['frozen', ['listing']],
  ['a.yaml:3', ['listing']],
  ['a.yaml', ['bash: git push -f', 'listing']],
])('the filter %s runs %j', async (filter, titles) => {
  const { run } = suite(
    casesOf('bash: git push -f, expect: deny', 'name: listing, bash: ls, expect: pass, nearMiss: frozen'),
  );
  expect(titlesOf(await run({ filter }))).toEqual(titles);
});
