// Copilot CLI loads a project's .claude/settings.json, so what `policy init` writes there must not get in its way.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { guardedMachine, type Machine } from './harness/machine.ts';

/** Runs the real Copilot CLI, offline, against a model that makes one shell call. Gives what the model was told. */
async function copilotRuns(machine: Machine, command: string): Promise<string> {
  let told = '';
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith('/chat/completions')) return void response.writeHead(404).end();
    const { messages, tools } = await json(request);
    told ||= messages.find(({ role }) => role === 'tool')?.content ?? '';
    const call = { name: 'bash', arguments: JSON.stringify({ command, description: 'Scripted' }) };
    const choice =
      told || !tools?.length
        ? { delta: { content: 'Done.' }, finish_reason: 'stop' }
        : {
            delta: { tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: call }] },
            finish_reason: 'tool_calls',
          };
    const chunk = {
      id: 'scripted',
      object: 'chat.completion.chunk',
      choices: [{ index: 0, ...choice, delta: { role: 'assistant', ...choice.delta } }],
    };
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  machine.write('../home/.copilot/config.json', { trustedFolders: [machine.project] });
  const env = {
    ...machine.env,
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_MODEL: 'scripted',
    COPILOT_PROVIDER_API_KEY: 'not-a-key',
    COPILOT_PROVIDER_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    COPILOT_PROVIDER_WIRE_API: 'completions',
  };
  const options = { cwd: machine.project, env, timeout: 80_000 };
  execFileSync('git', ['init', '-q'], options);
  const copilot = createRequire(import.meta.url).resolve(`@github/copilot-${process.platform}-${process.arch}`);
  await promisify(execFile)(copilot, ['--allow-all-tools', '-p', 'Go.'], options);
  return told;
}

test('`policy init` repairs a registration that locks Copilot CLI out', async () => {
  const machine = guardedMachine();
  const fresh = machine.read('.claude/settings.json');
  machine.write(
    '.claude/settings.json',
    JSON.parse(fresh, (key, value) => (/^(bash|powershell)$/.test(key) ? undefined : value)),
  );
  expect(await copilotRuns(machine, 'touch ran')).toContain('hook errored');
  expect(machine.read('ran')).toBeUndefined();

  machine.policy('init', '--yes');
  expect(JSON.parse(machine.read('.claude/settings.json'))).toEqual(JSON.parse(fresh));
  await copilotRuns(machine, 'touch ran');
  expect(machine.read('ran')).toBe('');
});
