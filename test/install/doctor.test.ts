import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EVENTS } from '../../src/agents/claude/events.ts';
import {
  ARCHIVE,
  COMPILED,
  denying,
  HANDLER,
  initialised,
  LOADER,
  machine,
  pinOther,
  RULES,
  SETTINGS,
  USER,
} from './machine.ts';

const LOCAL = '.claude/settings.local.json';
const OTHER = { hooks: [{ type: 'command', command: './check.sh' }] };

const client = (version = '2.1.358', report = '') =>
  `[ "$1" = doctor ] && echo "Claude Code doctor\n\n${report}" || echo ${version}`;

/** Notes that depend on the host, or on how a test's project was made. */
const INCIDENTAL = ['no-finder', 'no-native-parser', 'node-off-path'];

/** The findings, as `severity id`, on a machine that has a current client. */
function findings(made) {
  if (!made.has('../bin/claude')) made.program('claude', client());
  const { status, stdout } = made.run('doctor', '--json');
  const report = JSON.parse(stdout);
  expect(status).toBe(report.ok ? 0 : 1);
  for (const { fix } of report.findings) expect(fix).toMatch(/\.$/);
  return [
    ...new Set(report.findings.flatMap(({ severity, id }) => (INCIDENTAL.includes(id) ? [] : `${severity} ${id}`))),
  ];
}

const writes = (file: string, content) => (made) =>
  made.write({ [file]: typeof content === 'string' ? content : JSON.stringify(content) });

const registers = (group, events = EVENTS) =>
  writes(SETTINGS, { hooks: Object.fromEntries(events.map((event) => [event, [group]])) });

const appends = (file: string) => (made) => made.write({ [file]: `${made.read(file)}\n` });

const removes = (name: string) => (made) => rmSync(made.path(name), { recursive: true });

const compiles = (text: string) => (made) => {
  made.write({ [RULES]: text });
  made.run('compile');
};

const exception = (expires: string) =>
  `exceptions: [{ rule: guard/policy, tool: Edit, reason: Busy., expires: ${expires} }]`;

function plugin(made) {
  writes('../plugin/hooks/hooks.json', { hooks: { PreToolUse: [OTHER] } })(made);
  writes('../.claude/plugins/installed_plugins.json', {
    plugins: { 'a@b': [{ installPath: made.path('../plugin') }] },
  })(made);
  writes(USER, { enabledPlugins: { 'a@b': true } })(made);
}

const complains = (file: string, text: string) => (made) =>
  made.program(
    'claude',
    client(
      '2.1.358',
      `Invalid settings
- $HOME/${file} › ${text}
`,
    ),
  );

test.each([
  ['nothing is wrong', () => {}, []],
  ['the matcher is a star', registers({ matcher: '*', hooks: [HANDLER] }), []],
  ['the registration is gone', writes(SETTINGS, {}), ['off not-registered', 'weakened not-registered']],
  ['one event is not registered', registers({ hooks: [HANDLER] }, ['PreToolUse']), ['weakened not-registered']],
  ['the matcher is narrowed', registers({ matcher: 'Bash', hooks: [HANDLER] }), ['weakened registration-gap']],
  [
    'the hook has a condition',
    registers({ hooks: [{ ...HANDLER, if: 'Bash(git *)' }] }),
    ['weakened registration-gap'],
  ],
  ['the hook is asynchronous', registers({ hooks: [{ ...HANDLER, async: true }] }), ['weakened registration-gap']],
  ['onFailure is gone', registers({ hooks: [{ ...HANDLER, onFailure: undefined }] }), ['weakened registration-gap']],
  [
    'the command does nothing',
    registers({ hooks: [{ ...HANDLER, command: '/bin/true' }] }),
    ['off hook-broken', 'weakened registration-gap'],
  ],
  ['local settings disable hooks', writes(LOCAL, { disableAllHooks: true }), ['off hooks-disabled']],
  ['user settings disable hooks', writes(USER, { disableAllHooks: true }), ['off hooks-disabled']],
  ['user settings choose bare mode', writes(USER, { env: { CLAUDE_CODE_SIMPLE: '1' } }), ['off hooks-disabled']],
  ['NODE_OPTIONS loads code', writes(USER, { env: { NODE_OPTIONS: '--require fs' } }), ['weakened node-options']],
  ['NODE_OPTIONS sets a limit', writes(USER, { env: { NODE_OPTIONS: '--max-old-space-size=4096' } }), []],
  ['the settings have a comment', writes(SETTINGS, '// mine\n{}'), ['off invalid-settings']],
  ['other settings are invalid', writes(LOCAL, { model: 3 }), ['weakened invalid-settings']],
  ['the client rejects a setting', complains(SETTINGS, 'agent: Expected string'), ['off invalid-settings']],
  ['the client skips a rule', complains(SETTINGS, 'permissions.allow: A rule was skipped'), ['note ignored-setting']],
  ['the client gives no report', (made) => made.program('claude', 'echo 2.1.358'), ['note settings-unchecked']],
  ['there is no Node', removes('../bin/node'), ['off no-node']],
  ['a source has changed', writes(RULES, denying('command: make')), []],
  ['a native entry is missing', writes(RULES, 'extends: recommended'), ['weakened stale-compile']],
  ['a source has a mistake', writes(RULES, 'rulez: []'), ['off hook-broken', 'weakened invalid-policy']],
  [
    'a source that was good has a mistake',
    (made) => [made.run('compile'), writes(RULES, 'rulez: []')(made)],
    ['weakened invalid-policy'],
  ],
  ['the loader was edited', appends(LOADER), ['weakened engine-damaged']],
  ['the loader was emptied', writes(LOADER, ''), ['off hook-broken', 'weakened engine-damaged']],
  ['the archive was emptied', writes(ARCHIVE, ''), ['off hook-broken', 'weakened engine-damaged']],
  ['another version is pinned', (made) => pinOther(made.path(COMPILED), '9.0.0'), ['note pin-differs']],
  ['the compiled hook is gone', removes(COMPILED), ['off not-compiled', 'off hook-broken']],
  ['the client is too old', (made) => made.program('claude', client('2.1.294')), ['weakened old-client']],
  ['the client cannot be asked', (made) => made.program('claude', 'exit 1'), ['note client-not-found']],
  ['there is another PreToolUse hook', writes(USER, { hooks: { PreToolUse: [OTHER] } }), ['weakened other-hook']],
  [
    'there is another PermissionRequest hook',
    writes(LOCAL, { hooks: { PermissionRequest: [OTHER] } }),
    ['weakened other-hook'],
  ],
  ['there is a hook on another event', writes(LOCAL, { hooks: { Stop: [OTHER], UserPromptSubmit: [OTHER] } }), []],
  ['a plugin has a hook', plugin, ['weakened other-hook']],
  ['an exception has expired', compiles(exception('2020-01-01')), ['weakened expired-exception']],
  ['an exception has not expired', compiles(exception('2999-01-01')), []],
])('when %s', (_, change, expected) => {
  const made = initialised();
  change(made);
  expect(findings(made)).toEqual(expected);
});

test('it notes that a subfolder, and a clone of a repository that ignores .claude, have no hook', () => {
  const made = initialised({ '.gitignore': '.claude/\n', 'api/a': '' });
  execFileSync('git', ['init', '--quiet'], { cwd: made.project });
  made.program('git', `PATH='${process.env.PATH}' exec git "$@"`);
  const { ok, findings } = JSON.parse(made.policy(['doctor', '--json'], { cwd: 'api' }).stdout);
  expect([ok, findings.map(({ id }) => id)]).toEqual([true, expect.arrayContaining(['no-finder', 'not-shared'])]);
});

test('a project without a policy is off', () => expect(findings(machine())).toEqual(['off not-installed']));

test('a setting that a higher scope overrides is no finding', () => {
  const made = initialised({ [USER]: '{"disableAllHooks": true}', [LOCAL]: '{"disableAllHooks": false}' });
  expect(findings(made)).toEqual([]);
});

test('the fix that it names works', () => {
  const made = initialised();
  registers({ matcher: 'Bash', hooks: [HANDLER] })(made);
  writes(`${COMPILED}/hook.cjs`, '')(made);
  expect(made.run('doctor').stdout).toContain('Fix: Run `policy init` in a terminal.');
  made.run('init');
  expect(findings(made)).toEqual([]);
});

describe("under the user's policy", () => {
  test.each([
    ['', ['note untrusted-rewrite']],
    ['trustLower: [rewrite]', []],
  ])("a project's rewrite with %j gives %j", (trust, expected) => {
    const made = initialised({ '../.claude/policies/mine.yaml': `extends: guard\n${trust}` }, '--packs=pnpm');
    made.run('init', '--scope', 'user');
    expect(findings(made)).toEqual(expected);
  });

  test("the scaffold takes a project's rewrites and not its allows, and compile says so", () => {
    const made = initialised({}, '--scope=user');
    made.write({ [RULES]: 'extends: pnpm\nrules: [{ id: fine, command: make, decision: allow }]' });
    expect(made.run('compile').stdout.match(/^! These.*/gm)).toEqual([
      expect.stringMatching(/allow nothing.*: fine\./),
    ]);
  });

  test('settings copied from another home work', () => {
    const [made, other] = [initialised({}, '--scope=user'), initialised({}, '--scope=user')];
    cpSync(other.path(USER), made.path(USER));
    expect(findings(made)).toEqual([]);
  });
});

describe('without Claude Code', () => {
  test.each([
    { includeCoAuthoredBy: 'false' },
    { sandbox: true },
    { sandbox: { network: { allowedDomains: 'example.com' } } },
    { permissions: { defaultMode: 'bypass' } },
    { statusLine: { command: 'date' } },
    { cleanupPeriodDays: 0 },
  ])('%j is found to turn the hook off', (value) => {
    const made = machine({ [SETTINGS]: JSON.stringify(value) });
    const { status, stderr } = made.run('init', '--scope=project', '--packs=');
    expect([status, stderr]).toEqual([1, expect.stringContaining('will not run it yet')]);
    expect(made.run('doctor').stdout).toContain('Protection is off.');
  });

  test('init and doctor say what they did not check', () => {
    const made = initialised();
    expect(made.run('init').stdout).toContain('nor whether it accepts the settings was checked');
    expect(made.run('doctor').stdout).toMatch(/Whether Claude Code loads it was not checked.\n$/);
  });
});

test('a Node that is too old is named as the cause', () => {
  const made = machine({ 'old.cjs': 'delete process.getBuiltinModule' });
  made.env.NODE_OPTIONS = `--require ${made.path('old.cjs')}`;
  expect(made.run('init')).toMatchObject({ status: 1, stderr: expect.stringContaining('needs Node ^20.16 || >=22.3') });
});
