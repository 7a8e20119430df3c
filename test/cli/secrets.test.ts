import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secretHider } from '../../src/engine/secrets/hide.ts';
import { layerFrom, verdictOn } from '../support/policy.ts';
import { workspace } from '../support/policy-cli.ts';

const POLICY = `extends: [secrets]
lists: { secret-variables: [ACME_LICENCE] }
programs: { shipit: { options: { -k: value secret } } }
rules: [{ id: ship, command: shipit, decision: defer, reason: "It ships {{ command.options }}." }]`;

const SECRET = 'swordfish';

test.each([['echo $ACME_LICENCE'], ['printenv ACME_LICENCE'], ['echo $GH_PAT']])('%s asks, set or not', (command) => {
  const { policy } = workspace({ '.claude/policies/team.yaml': POLICY });
  for (const env of [{}, { ACME_LICENCE: SECRET, GH_PAT: SECRET }]) {
    const { stdout } = policy(['explain', '--json', command], { env });
    expect([JSON.parse(stdout).decision, stdout.includes(SECRET)]).toEqual(['ask', false]);
  }
});

test.each([[`sudo sh -c 'shipit -k ${SECRET} eu-west'`], [`shipit -k${SECRET} eu-west`], ['sh release.sh']])(
  'no view of %s shows the secret, and each shows the rest',
  (command) => {
    const { policy, project, env } = workspace({
      '.claude/policies/team.yaml': POLICY,
      'release.sh': `shipit -k "${SECRET}" eu-west`,
    });
    policy(['compile']);
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, tool_use_id: 'a' };
    const hook = spawnSync(process.execPath, [join(project, '.claude/hooks/policy/hook.cjs')], {
      input: JSON.stringify({ ...event, cwd: project }),
      env: { ...env, CLAUDE_PROJECT_DIR: project, CLAUDE_CODE_SESSION_ATTENDED: '0' },
      encoding: 'utf8',
    });
    const views = [
      ['explain', '-v', command],
      ['explain', '--json', command],
      ['log', '--json'],
      ['pending'],
      ['approve', 'a', '--json'],
    ];
    for (const { stdout } of [hook, ...views.map((args) => policy(args))]) {
      expect(stdout).toMatch(/eu-west|release\.sh/);
      expect(stdout).not.toContain(SECRET);
    }
    expect(policy(['pending', '--all', '--show-secrets']).stdout).toContain(command);
  },
  60_000,
);

const LAYERS = [layerFrom('rules: []')];

test.each([
  ['uv publish -t abc', 'uv publish -t [redacted]'],
  ['cqlsh -u cassandra -p cassandra db', 'cqlsh -u cassandra -p [redacted] db'],
  ['mysql -uroot -proot root', 'mysql -uroot -p[redacted] root'],
  [`ssh db "mysql -p'a b' app"`, `ssh db "mysql -p'[redacted]' app"`],
  ['cargo login abc', 'cargo login [redacted]'],
  ['dotnet user-secrets set Db abc', 'dotnet user-secrets set Db [redacted]'],
  ['redis-cli AUTH abc', 'redis-cli AUTH [redacted]'],
  ['echo abc | docker login --password-stdin', 'echo [redacted] | docker login --password-stdin'],
  ['tool --token "a$(rm -r b)"', 'tool --token [redacted]$(rm -r b)"'],
  ['grep "password=" a "b"', 'grep "password=" a "b"'],
  ['aws s3api delete-object --key reports/2027.csv', 'aws s3api delete-object --key reports/2027.csv'],
  ['gpg --delete-secret-keys ABCD', 'gpg --delete-secret-keys ABCD'],
  ['git commit -m "auth: fix the login"', 'git commit -m "auth: fix the login"'],
])('%s is quoted as %s', async (command, quoted) =>
  expect(secretHider((await verdictOn(command, LAYERS)).steps)(command)).toBe(quoted),
);
