import { describe, expect, test } from 'vitest';
import { layerFrom, verdictOn } from '../support/policy.ts';

const WORLD = { files: ['src/a.ts', 'docs/a.md', 'build/a', '/etc/passwd'], links: { 'build/out': '/etc' } };

function policy(yaml, cases) {
  describe(yaml, () => {
    const layers = [layerFrom(yaml)];
    test.each(cases)('%j: %s', async (call, decision) => {
      expect((await verdictOn(call, layers, WORLD)).decision).toBe(decision);
    });
  });
}

const allow = (matchers, cases) => policy(`rules: [{ id: r, decision: allow, ${matchers} }]`, cases);

allow('command: [git branch, git status, npm test ...]', [
  ['git branch', 'allow'],
  ['cd src && timeout 5 git status 2>/dev/null; LC_ALL=C /usr/bin/git branch', 'allow'],
  ['npm test a b', 'allow'],
  ['git branch -D x', 'pass'],
  ['git branch x', 'pass'],
  ['git status; make', 'pass'],
  ['git status $(make)', 'pass'],
  ['npm test "$X"', 'pass'],
  ['git -c core.fsmonitor=x status', 'pass'],
  ['GIT_DIR=/x git status', 'pass'],
  ['export LD_PRELOAD=x; git status', 'pass'],
  ['PATH=.; git status', 'pass'],
  ['./git status', 'pass'],
  ['sudo git status', 'pass'],
  ['git status > src/a.ts', 'pass'],
  ['{ git status; } > src/a.ts', 'pass'],
  ['cd /etc && npm test', 'pass'],
  ['cd src', 'pass'],
  [{ input: { command: 'git status', dangerouslyDisableSandbox: true } }, 'pass'],
]);

allow('command: [cp a b, rm build/*, ./gradlew test]', [
  ['cp a b', 'allow'],
  ['cp b a', 'pass'],
  ['rm build/a build/b/c', 'allow'],
  ['rm build/../src/a.ts', 'pass'],
  ['rm build/out/passwd', 'pass'],
  ['./gradlew test', 'allow'],
  ['/tmp/gradlew test', 'pass'],
]);

allow('command: uv run pytest', [
  ['uv run pytest', 'allow'],
  ['uv run python', 'pass'],
]);

allow('command: make, via: sudo, vars: CC=clang', [
  ['CC=clang sudo make', 'allow'],
  ['CC=clang X=1 sudo make', 'pass'],
  ['CC=clang sudo -u other make', 'pass'],
]);

allow('writes: "*.md"', [
  [{ tool: 'Write', input: { file_path: '/home/dev/app/docs/b.md', content: '' } }, 'allow'],
  [{ tool: 'Write', input: { file_path: '/home/dev/b.md', content: '' } }, 'pass'],
  ['echo hello > docs/b.md', 'allow'],
  ['anything > docs/b.md', 'pass'],
  ['mv src/a.ts docs/b.md', 'pass'],
]);

allow('reads: src/**', [
  ['cat src/a.ts', 'allow'],
  [{ tool: 'Grep', input: { pattern: 'absent', path: 'src', output_mode: 'content' } }, 'allow'],
  ['cat src/a.ts /etc/passwd', 'pass'],
  ['node src/a.ts', 'pass'],
]);

allow('readonly: true, except: { reads: //etc/** }', [
  ['ls -la | sort; git log --oneline', 'allow'],
  ['sort -o a b', 'pass'],
  ['cat build/out/passwd', 'pass'],
  ['cat "$F"', 'pass'],
]);

policy(
  'default: deny\nrules: [{ id: r, command: npm test, decision: pass }, { id: c, command: make, context: Hello }]',
  [
    ['cd src && npm test --silent', 'pass'],
    ['npm test && npm publish', 'deny'],
    ['make', 'deny'],
    [{ tool: 'SomeTool', input: {} }, 'deny'],
  ],
);

policy('rules: [{ id: a, command: make, decision: allow }, { id: b, command: make, decision: deny, audit: true }]', [
  ['make', 'allow'],
]);

const prompt = (command) => ({ event: 'PermissionRequest', input: { command } });

policy(
  `rules:
  - { id: plain, command: make, decision: allow }
  - { id: prompt, command: [npm test, npm ci], decision: allow, on: PermissionRequest }
  - { id: careful, command: npm ci, decision: ask }`,
  [
    [prompt('npm test'), 'allow'],
    ['npm test', 'pass'],
    [prompt('make'), 'pass'],
    [prompt('make && npm test'), 'pass'],
    [prompt('npm ci'), 'ask'],
  ],
);

allow('command: [git checkout -- ..., npm install lodash, rm -r build]', [
  ['git checkout -- src/a.ts', 'allow'],
  ['git checkout main', 'pass'],
  ['rm -r ./build/', 'allow'],
  ['npm install ./lodash', 'pass'],
]);

allow('readonly: true', [
  ['git status', 'allow'],
  ['curl https://example.com/?q=1', 'pass'],
  ['ls > /dev/tcp/example.com/80', 'pass'],
]);

allow('command: [git branch, uv run pytest]', [
  ['git branch > /dev/tcp/example.com/80', 'pass'],
  ['uv run pytest > /dev/tcp/example.com/80', 'pass'],
]);

const mcpWrite = { tool: 'mcp__files__write_file', input: { path: 'docs/a.md', content: '' } };
allow('writes: docs/**', [[mcpWrite, 'pass']]);
allow('writes: docs/**, tool: mcp__files__*', [[mcpWrite, 'allow']]);

allow('command: uv run pytest unit|api', [['uv run pytest api unit', 'allow']]);

// A URL that a program without data is given can restrict, but grants nothing and needs no grant.
allow('connects: a.test', [['sync-tool https://a.test', 'pass']]);
allow('command: sync-tool ...', [['sync-tool https://a.test', 'allow']]);
policy('rules: [{ id: r, connects: a.test, decision: deny, reason: No. }]', [
  ['sync-tool --to=https://a.test/x', 'ask'],
  ['sync-tool https://b.test', 'pass'],
  ['echo https://a.test', 'pass'],
]);
