import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { worldAt } from '../../src/agents/claude/locations.ts';
import { callOf } from '../../src/agents/claude/operation.ts';
import { judge } from '../../src/engine/judge.ts';
import { declaredWorld } from '../../src/machine/declared-world.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { newFolder, removeFolder } from '../support/files.ts';
import { layerFrom } from '../support/policy.ts';

const parser = packageParser();
const layers = [
  layerFrom(`
extends: [recommended]
rules:
  - { id: locks, writes: "*.lock", decision: deny, reason: No. }
  - { id: totals, command: 'touch *zz-payroll.js', decision: deny, reason: No. }
  - { id: payroll, reads: ./data/zz-payroll.js, decision: deny, reason: No. }`),
];

async function decisionOn(given, world) {
  const [tool, command] = given.startsWith('PS> ') ? ['PowerShell', given.slice(4)] : ['Bash', given];
  const call = callOf({ event: 'PreToolUse', tool, cwd: world.project, mode: 'default', input: { command } });
  return (await judge(call, { layers, world, parser })).decision;
}

const many = (count, name) => Object.fromEntries(Array.from({ length: count }, (_, at) => [name(at), '']));

describe.each([3, 45, 1_200, 12_000])('among %i other files', (count) => {
  const world = declaredWorld({
    files: {
      ...many(count, (at) => `conf/${at}.js`),
      ...many(count, (at) => `data/${at}.js`),
      ...many(count, (at) => `src/${at}.ts`),
      ...many(count, (at) => `apps/a${at % 60}/${at}.js`),
      'conf/zz.env': 'TOKEN=x',
      'data/zz-payroll.js': '',
      'apps/zz/deep/er/.env': 'TOKEN=x',
      'apps/zz/deep/er/a.lock': '',
    },
  });

  test.each([
    'cat conf/*',
    'cat data/*.js',
    'cat apps/**/.e*',
    'grep -r TOKEN apps',
    'grep -r TOKEN apps/*',
    'rm -rf apps/*',
    'for f in conf/*; do cat "$f"; done',
    'all=(conf/*); cat "${all[@]}"',
    'for d in apps/*; do grep -r TOKEN "$d"; done',
    'ls conf | xargs -I{} cat conf/{}',
    'ls conf | while read f; do cat "conf/$f"; done',
    'for f in $(ls conf); do cat "conf/$f"; done',
    'cat $(find conf -name "*.*")',
    'ls apps | xargs -I{} rm -rf apps/{}',
    'ls conf | parallel cat conf/{}',
    'parallel cat ::: conf/*',
    'find . -name "*.lock" -delete',
    'find . -type f ! -name "*.ts" -exec sh -c "cat {}" \\;',
    'find data -name "*.js" | xargs cat',
    'find data -name "*.js" | xargs touch',
    'fd . conf -x cat',
    'rg --files conf | xargs cat',
    'PS> Get-Content conf/*',
    'PS> Get-ChildItem conf | Get-Content',
    'PS> Get-ChildItem conf | ForEach-Object { Get-Content $_ }',
    'PS> Get-ChildItem apps -Recurse -Filter *.lock | Remove-Item',
  ])('%s is denied', async (command) => expect(await decisionOn(command, world)).toBe('deny'));

  test.each([
    'cat src/*',
    'rm -rf src',
    'rm src/*',
    'chmod -R u+w src',
    'for f in src/*; do touch "$f"; done',
    'ls src | xargs -I{} touch src/{}',
    'ls src | while read f; do touch "src/$f"; done',
    'find . -name "*.ts" | xargs wc -l',
    'find src -name "*.*" -exec sh -c "touch {}" \\;',
    'rg --files src | xargs touch',
    'PS> Get-ChildItem src | Remove-Item',
  ])('%s passes', async (command) => expect(await decisionOn(command, world)).toBe('pass'));
});

test('templates do not crowd out the one real file of their kind', async () => {
  const files = { ...many(1_500, (at) => `p${at}/.env.example`), 'zz/.env.local': '' };
  expect(await decisionOn('find . -name ".env*" -exec sh -c "cat {}" \\;', declaredWorld({ files }))).toBe('deny');
});

test('a long .gitignore still counts', async () => {
  const lines = Array.from({ length: 10_000 }, (_, at) => `generated/${at}.js\r\n`).join('');
  const files = { '.gitignore': `${lines}prod.env\r\n`, 'prod.env': 'TOKEN=x' };
  expect(await decisionOn('rg TOKEN', declaredWorld({ files }))).toBe('pass');
});

test.each(['grep -r TOKEN .', 'find . -name "*.txt" | xargs cat'])(
  '%s asks if the tree has no end',
  async (command) => {
    const entries = [...Array(20_000).keys()].map((at) => ({ name: `${at}`, kind: at < 2 ? 'folder' : 'file' }));
    const world = { ...declaredWorld(), list: () => [...entries] };
    expect(await decisionOn(command, world)).toBe('ask');
  },
);

describe('git ls-files', () => {
  const project = newFolder({
    '.gitignore': 'forced.env\nignored.env\n',
    'a/main.ts': '',
    'a/.env': 'TOKEN=x',
    'b/forced.env': 'TOKEN=x',
    'c/ignored.env': 'TOKEN=x',
  });
  afterAll(() => removeFolder(project));
  const env = { PATH: process.env.PATH, HOME: `${project}/home` };
  const git = (...args) => execFileSync('git', args, { cwd: project, env });
  git('init', '-q');
  git('add', '-f', 'a/main.ts', 'b/forced.env');
  git('config', 'core.fsmonitor', `touch ${project}/ran #`);

  test.each([
    ['git ls-files a | xargs cat', 'pass'],
    ['cd a && git ls-files -z | xargs -0 cat', 'pass'],
    ['git ls-files b | xargs cat', 'deny'],
    ['git ls-files --others a | xargs cat', 'deny'],
    ['git ls-files --others c | xargs cat', 'deny'],
    ['git add a && git ls-files a | xargs cat', 'deny'],
  ])('%s gives %s', async (command, decision) => {
    expect(await decisionOn(command, worldAt(project, env))).toBe(decision);
    expect(existsSync(`${project}/ran`)).toBe(false);
  });

  test('without git, any file that is not ignored may be tracked', async () => {
    const world = worldAt(project, { ...env, PATH: project });
    expect(await decisionOn('git ls-files a | xargs cat', world)).toBe('deny');
  });

  test('deleting all that a large repository tracks is a sweep', async () => {
    const files = [...Object.keys(many(12_000, (at) => `lib/${at}.js`)), 'main.js', 'notes.txt'];
    const world = { ...declaredWorld({ files }), tracked: () => files };
    expect(await decisionOn('git ls-files | xargs rm', world)).toBe('ask');
  });
});

test.each(['ls | xargs rm -rf', 'for f in *; do rm -rf "$f"; done', 'ls | xargs -I{} rm -rf ./{}'])(
  '%s is a sweep of a project with many entries',
  async (command) => {
    for (const count of [3, 50, 1_500])
      expect(await decisionOn(command, declaredWorld({ files: many(count, (at) => `f${at}`) })), `${count}`).toBe(
        'ask',
      );
  },
);
