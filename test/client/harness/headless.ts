import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { inject, onTestFinished } from 'vitest';
import { type Api, type Delivery, PROMPT, type Script, startApi } from './api.ts';
import type { ClientName } from './clients.ts';
import { asUser, type Machine } from './machine.ts';

export interface ClientOptions extends Delivery {
  readonly client?: ClientName;
  /** `bypassPermissions` unless told, so that only a hook can stop a call. */
  readonly mode?: string;
  readonly args?: readonly string[];
  /** More for the prompt to say. */
  readonly prompt?: string;
  /** Where the client starts, from the project. */
  readonly from?: string;
  readonly env?: Record<string, string>;
  /** A folder that the client sees laid over /etc; managed settings go in its `claude-code`. */
  readonly etc?: string;
}

export interface Run extends Pick<Api, 'resultOf' | 'heard' | 'finished'> {
  readonly session: string;
  readonly stopReason: string;
  /** The id of the call on which the run was parked. */
  readonly deferred?: string;
  /** The client's stream-json output. */
  readonly events: readonly Record<string, unknown>[];
  resume(): Promise<Run>;
}

/** Starts the scripted API, and gives the client's command line and environment. */
export async function prepareClient(machine: Machine, script: Script, options: ClientOptions) {
  const { client = 'current', mode = 'bypassPermissions', args = [] } = options;
  const api = await startApi(script, options);
  onTestFinished(api.close);
  return {
    api,
    prompt: [PROMPT, options.prompt ?? []].flat().join(' '),
    command: (...start: string[]) => [inject('clients')[client], ...start, '--permission-mode', mode, ...args],
    env: { ...machine.env, ANTHROPIC_BASE_URL: api.url, ...options.env },
  };
}

/** Runs `claude -p` in the machine's project, with the model playing `script`. */
export async function runHeadless(machine: Machine, script: Script, options: ClientOptions = {}): Promise<Run> {
  const { api, prompt, command, env } = await prepareClient(machine, script, options);

  async function run(...start: string[]): Promise<Run> {
    const line = command('-p', ...start, '--output-format', 'stream-json', '--verbose');
    const [program, ...args] = asUser(machine, line, options.etc);
    const child = spawn(program, args, {
      cwd: resolve(machine.project, options.from ?? '.'),
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    onTestFinished(() => void child.kill());
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    const events = output.split('\n').flatMap((each) => (each.startsWith('{') ? JSON.parse(each) : []));
    const result = events.findLast(({ type }) => type === 'result');
    if (!result) throw new Error(`The client gave no result:\n${output}${errors}`);
    return {
      ...api,
      events,
      session: result.session_id,
      stopReason: result.stop_reason,
      deferred: result.deferred_tool_use?.id,
      resume: () => run('--resume', result.session_id),
    };
  }
  return run(prompt);
}
