import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callOf } from '../../src/agents/claude/operation.ts';
import { denialByEntry } from '../../src/agents/claude/permissions/denial.ts';
import { declaredWorld } from '../../src/machine/declared-world.ts';
import { layerFrom, verdictOn, withFiles } from '../support/policy.ts';

const layers = [layerFrom('version: 1')];

async function decisionOf(settings, tool, input) {
  const world = declaredWorld();
  const call = callOf({ event: 'PreToolUse', tool, input, cwd: world.project, mode: 'default' });
  const { steps } = await verdictOn(call, layers);
  return withFiles({ 'settings.json': settings }, (folder) => {
    const files = [join(folder, 'absent.json'), join(folder, 'settings.json')];
    return denialByEntry(call, steps, files, world)?.decision;
  });
}

const denying = (entry) => JSON.stringify({ permissions: { deny: [entry] } });

test.each([
  ['Bash', 'ls', true],
  ['Bash(npm install)', 'npm install', true],
  ['Bash(npm install)', 'npm install x', false],
  ['Bash(npm install *)', 'npm install', true],
  ['Bash(npm install:*)', 'cd a && CI=1 timeout 9 npm  "install" x | cat', true],
  ['Bash(npm install *)', 'npm installer', false],
  ['Bash(npm install *)', 'echo npm install x', false],
  ['Bash(git * --force)', 'git push origin --force', true],
  ['Bash(echo [a]?)', 'echo ab', false],
  ['PowerShell(npm *)', 'npm install', false],
  ['Read(.env)', 'cat api/.env', true],
  ['Edit(.env)', 'cat .env', false],
])('%s on the command %j: %s', async (entry, command, denied) => {
  expect(await decisionOf(denying(entry), 'Bash', { command })).toBe(denied ? 'deny' : undefined);
});

test.each([
  ['Read(~/.ssh/**)', 'Read', { file_path: '/home/dev/.ssh/id_rsa' }, true],
  ['Read(//etc/hosts)', 'Read', { file_path: '/etc/hosts' }, true],
  ['Read(./secrets/)', 'Read', { file_path: '/home/dev/app/secrets/a/b' }, true],
  ['Edit(/docs/*.md)', 'Write', { file_path: '/home/dev/app/docs/a.md', content: '' }, true],
  ['Edit(/docs/*.md)', 'Write', { file_path: '/home/dev/app/src/docs/a.md', content: '' }, false],
  ['WebFetch(domain:*.example.com)', 'WebFetch', { url: 'https://a.example.com/x' }, true],
  ['WebFetch(domain:example.com)', 'WebFetch', { url: 'https://example.org/example.com' }, false],
  ['mcp__db', 'mcp__db__query', {}, true],
  ['mcp__db__*', 'mcp__dbx__query', {}, false],
  ['Agent(Explore)', 'Agent', { subagent_type: 'Explore' }, true],
  ['Agent(model:opus)', 'Agent', { model: 'opus' }, true],
])('%s on %s %j: %s', async (entry, tool, input, denied) => {
  expect(await decisionOf(denying(entry), tool, input)).toBe(denied ? 'deny' : undefined);
});

test.each([
  ['{ "permissions": { "ask": ["Bash"], "deny": ["Bash(ls)"] } }', 'deny'],
  ['{ "permissions": { "ask": ["Bash"], "deny": [7, null] } }', 'ask'],
  ['{ "permissions": { "allow": ["Bash"] } }', undefined],
  ['null', undefined],
  ['{ broken', undefined],
])('the settings %s give %s', async (settings, decision) => {
  expect(await decisionOf(settings, 'Bash', { command: 'ls' })).toBe(decision);
});
