// A team's checks, at their newest and with their defaults, have nothing to say about hookrail. It needs the npm registry.
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ownPin, pinIn } from '../../src/install/engine.ts';
import { PACKAGE_ROOT } from '../../src/machine/package-files.ts';
import { newFolder, removeFolder } from '../support/files.ts';
import { adopted, cloneOf } from '../support/repository.ts';

const ESLINT = {
  'js.mjs': "import js from '@eslint/js';\nexport default [js.configs.recommended];",
  'ts.mjs': "import ts from 'typescript-eslint';\nexport default ts.configs.recommended;",
  'none.mjs': 'export default [{}];',
};
const LOADER = '.claude/hooks/policy/hook.cjs';

const tools = newFolder({ 'package.json': '{}', ...ESLINT });
const BIOME = join(PACKAGE_ROOT, 'node_modules/.bin/biome');
const [PRETTIER, LINTER] = ['prettier', 'eslint'].map((name) => join(tools, 'node_modules/.bin', name));

beforeAll(() => {
  const names = ['prettier', 'eslint', '@eslint/js', 'typescript-eslint'];
  execFileSync('npm', ['install', '--prefix', tools, '--no-audit', '--no-fund', '--prefer-offline', ...names]);
  return () => removeFolder(tools);
});

function run({ project, env }, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, env, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

function check(repo) {
  run(repo, PRETTIER, '--check', '.');
  for (const name of Object.keys(ESLINT)) run(repo, LINTER, '--config', join(tools, name), '--max-warnings=0', '.');
  run(repo, BIOME, 'check', '--error-on-warnings');
  run(repo, BIOME, 'init');
  run(repo, BIOME, 'check', '--error-on-warnings', '.claude');
  rmSync(join(repo.project, 'biome.json'));
}

test('ESLint, Prettier and Biome report nothing after init, in a clone, or after new golden files', () => {
  const repo = adopted({ '.gitignore': 'node_modules\n', 'data.json': '{}\n' });
  check(repo);
  const clone = cloneOf(repo);
  clone.write({
    '.claude/policies/team.yaml': 'rules:\n  - id: add\n    tool: mcp__a__b\n    decision: ask\n    reason: Check.\n',
    '.claude/rules-tests/team.yaml': 'cases:\n  - tool: mcp__a__b\n    input: { labels: [a, b] }\n    expect: ask\n',
  });
  clone.node(LOADER, 'test', '--update');
  check(clone);
});

test('settings that Prettier accepted before init, it accepts after', () => {
  const settings = '{\n  "permissions": {\n    "allow": ["Bash(ls)"],\n    "deny": ["Read(.env)"]\n  }\n}\n';
  run(adopted({ '.claude/settings.json': settings }), PRETTIER, '--check', '.');
});

test('the hook works, and stays pinned, after formatters that heed no directive have rewritten it all', () => {
  const repo = adopted();
  repo.write({ [LOADER]: repo.read(LOADER).replace('prettier-ignore', '') });
  rmSync(join(repo.project, '.claude/biome.json'));
  run(repo, BIOME, 'format', '--write', '.claude');
  run(repo, PRETTIER, '--write', '--single-quote', '--no-semi', '--print-width=40', '--use-tabs', '.');
  repo.commit();
  const clone = cloneOf(repo);
  expect([clone.deniedBy('git push -f'), clone.deniedBy('ls')]).toEqual(['git/force-push', undefined]);
  clone.node(LOADER, 'test', '--strict');
  expect(pinIn(dirname(join(clone.project, LOADER)))).toEqual(ownPin());
});
