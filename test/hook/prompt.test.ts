import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claude } from '../../src/agents/claude/agent.ts';
import { respond } from '../../src/hook/respond.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { layerFrom } from '../support/policy.ts';

const layer = layerFrom(`rules:
  - { id: secret, reads: [.env*, "my key"], except: { reads: .env.example }, decision: deny, reason: Secret. }
  - { id: maybe, reads: "*.pem", decision: ask, reason: Perhaps secret. }`);

async function stoppedBy(prompt: string, attended = '1') {
  const home = tempFolder();
  const names = ['.env', 'app/.env', 'app/.env.example', 'app/my key', 'app/a.pem', 'app/.env.d/a'];
  writeFiles(home, Object.fromEntries(names.map((name) => [name, 'a'])));
  const env = { HOME: home, CLAUDE_CODE_SESSION_ATTENDED: attended };
  const event = { hook_event_name: 'UserPromptSubmit', cwd: join(home, 'app'), prompt };
  const answer = await respond(event, {
    agent: claude,
    scope: 'project',
    env,
    parser: packageParser(),
    name: 'test',
    state: join(home, 'state'),
    inForce: () => ({ layers: [layer] }),
  });
  return answer?.decision && / by (\w+):/.exec(answer.reason)?.[1];
}

test.each([
  '@.env',
  'Compare @.env.example with @.env, please',
  'What is in\n@./.env?',
  '@.env#L1-2',
  '@~/.env',
  '@"my key"',
  '見て。@.envです',
])('%j attaches a secret', async (prompt) => expect(await stoppedBy(prompt)).toBe('secret'));

test.each(['Fix .env', '@.env.example', '@.env.missing', '@.env.d', 'me@.env', '`@.env`', '@', `@${'a'.repeat(5000)}`])(
  '%#: attaches none',
  async (prompt) => expect(await stoppedBy(prompt)).toBeUndefined(),
);

test('a rule that asks stops the prompt only if nobody is there to have typed it', async () => {
  expect([await stoppedBy('@a.pem'), await stoppedBy('@a.pem', '0')]).toEqual([undefined, 'maybe']);
});
