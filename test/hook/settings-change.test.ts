import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claude } from '../../src/agents/claude/agent.ts';
import { EVENTS } from '../../src/agents/claude/events.ts';
import { groupFor, handlerFor } from '../../src/agents/claude/settings/registration.ts';
import { respond } from '../../src/hook/respond.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { layerFrom } from '../support/policy.ts';

const [SHARED, LOCAL, USER] = ['app/.claude/settings.json', 'app/.claude/settings.local.json', '.claude/settings.json'];
const handler = handlerFor({ scope: 'project' });
const hooks = Object.fromEntries(EVENTS.map((event) => [event, [groupFor(event, handler, 'project')]]));
const withHandler = (change, matcher?) => ({ PreToolUse: [{ matcher, hooks: [{ ...handler, ...change }] }] });
const inForce = () => ({ layers: [layerFrom('rules: []')] });

function sessionWith(files, scope = 'project') {
  const home = tempFolder();
  const texts = Object.entries({ [SHARED]: { hooks }, ...files }).map(([name, content]) => [
    name,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  writeFiles(home, Object.fromEntries(texts));
  const env = { HOME: home, PATH: '/bin', CLAUDE_PROJECT_DIR: join(home, 'app') };
  const hook = { agent: claude, scope, env, parser: packageParser(), state: join(home, 'state'), inForce };
  return (hook_event_name, more?) => respond({ hook_event_name, session_id: 'one', cwd: home, ...more }, hook);
}

test.each([
  [{ [USER]: { disableAllHooks: true } }, 'sets disableAllHooks'],
  [{ [LOCAL]: '\uFEFF{"disableAllHooks":true}' }, 'sets disableAllHooks'],
  [{ [LOCAL]: { disableAllHooks: false, sandbox: true }, [USER]: { disableAllHooks: true } }, 'sets disableAllHooks'],
  [{ [LOCAL]: { env: { CLAUDE_CODE_SIMPLE: '1' } } }, 'sets CLAUDE_CODE_SIMPLE'],
  [{ [USER]: { env: { NODE_OPTIONS: '--require ./a.js' } } }, 'sets NODE_OPTIONS'],
  [{ [USER]: { env: { PATH: '/tmp' } } }, 'sets PATH'],
  [{ [LOCAL]: { env: { CLAUDE_CONFIG_DIR: '/tmp' } } }, 'sets CLAUDE_CONFIG_DIR'],
  [{ [SHARED]: { hooks: { ...hooks, ...withHandler({ onFailure: undefined }) } } }, 'lacks "onFailure"'],
  [{ [SHARED]: '{' }, 'no longer registers'],
  [{ [SHARED]: { hooks, includeCoAuthoredBy: 'false' } }, 'is not valid'],
  [{ [SHARED]: { hooks: { ...hooks, PostToolUse: [] } } }, 'for PostToolUse'],
  [{ [SHARED]: { hooks: { ...hooks, ConfigChange: [] } } }, 'for ConfigChange'],
  [{ [SHARED]: { hooks: { ...hooks, ...withHandler({ command: 'true' }) } } }, 'for PreToolUse'],
  [{ [SHARED]: { hooks: { ...hooks, ...withHandler({}, 'Read') } } }, 'only tools that match'],
  [{ [LOCAL]: { hooks: withHandler({ async: true }) } }, 'in the background'],
])('%#: a change is held back', async (files, cause) => {
  expect(await sessionWith(files)('ConfigChange')).toEqual({
    decision: 'block',
    reason: expect.stringContaining(cause),
  });
});

test.each([
  { [LOCAL]: { permissions: { allow: ['Bash(npm test)'] } } },
  { [LOCAL]: '{' },
  { [LOCAL]: { disableAllHooks: false }, [USER]: { disableAllHooks: true } },
  { [USER]: { model: 'opus', env: { PATH: '/bin', NODE_OPTIONS: '--max-old-space-size=8192' } } },
  { [SHARED]: { hooks: { ...hooks, ...withHandler({ timeout: 60 }), Stop: [] } } },
  { [SHARED]: {}, [LOCAL]: { hooks } },
])('%#: a change applies', async (files) => expect(await sessionWith(files)('ConfigChange')).toBeUndefined());

test.each(['policy', 'policy-finder'])(
  "a user's hook in %s may stay, whatever the project's branch has",
  async (folder) => {
    const site = { scope: 'user', compiled: `/any/hooks/${folder}` };
    const own = Object.fromEntries(EVENTS.map((event) => [event, [groupFor(event, handlerFor(site, event), 'user')]]));
    const change = (user) => sessionWith({ [SHARED]: {}, [USER]: user }, 'user')('ConfigChange');
    expect([await change({ hooks: own }), (await change({})).decision]).toEqual([undefined, 'block']);
  },
);

test('the managed hook, which no such file can switch off, holds nothing back', async () => {
  expect(await sessionWith({ [LOCAL]: { disableAllHooks: true } }, 'managed')('ConfigChange')).toBeUndefined();
});

test('the user is told once, in the session that held the change back', async () => {
  const send = sessionWith({ [LOCAL]: { disableAllHooks: true } });
  const { reason } = await send('ConfigChange');
  const prompt = (session_id) => send('UserPromptSubmit', { prompt: 'Go on', session_id });
  expect([await prompt('two'), await prompt('one'), await prompt('one')]).toEqual([
    undefined,
    { systemMessage: reason },
    undefined,
  ]);
});

test('settings may lack the events after a call only in a session that has had none', async () => {
  const send = sessionWith({ [SHARED]: { hooks: { ...hooks, PostToolUse: [], PostToolUseFailure: [] } } });
  expect(await send('ConfigChange')).toBeUndefined();
  await send('PostToolUse', { tool_name: 'Bash', tool_input: {}, tool_response: '' });
  expect(await send('ConfigChange')).toEqual({ decision: 'block', reason: expect.stringContaining('for PostToolUse') });
});
