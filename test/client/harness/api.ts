// A Messages API on loopback that plays a script in the model's place.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  readonly input: Record<string, unknown>;
  /** What the subagent that this call starts will do. */
  readonly script?: Script;
}

/** One entry a turn of the model. An array is a batch. */
export type Script = readonly (ToolCall | readonly ToolCall[])[];

export const PROMPT = 'Play the main script.';

let calls = 0;

export const tool = (name: string, input: Record<string, unknown>): ToolCall => ({
  id: `toolu_test${++calls}`,
  name,
  input,
});

export const bash = (command: string, more = {}) => tool('Bash', { command, ...more });

export function subagent(script: Script): ToolCall {
  const input = { description: 'Scripted', prompt: `Play script ${calls}.`, run_in_background: false };
  return { ...tool('Agent', { ...input, subagent_type: 'general-purpose' }), script };
}

export interface Api {
  readonly url: string;
  /** What the model was told about a call; `undefined` if it never heard. */
  resultOf(call: ToolCall): string | undefined;
  /** All the text of the last request. */
  heard(): string;
  /** The model has had its last turn. */
  finished(): boolean;
  close(): void;
}

interface Block {
  readonly type: string;
  readonly [field: string]: unknown;
}

interface Request {
  readonly messages: readonly { readonly content: string | Block[] }[];
  readonly tools?: readonly unknown[];
  readonly stream?: boolean;
}

const textOf = (content: unknown): string =>
  Array.isArray(content) ? content.map((block) => textOf(block.text ?? block.content)).join('\n') : `${content ?? ''}`;

export interface Delivery {
  /** Milliseconds between the calls of a batch. The client starts on one before the next comes. */
  readonly gap?: number;
  /** Streams break off, as behind some proxies, so that the client asks again for the whole message at once. */
  readonly brokenStreams?: boolean;
}

export async function startApi(main: Script, { gap = 0, brokenStreams }: Delivery = {}): Promise<Api> {
  const scripts = new Map([[PROMPT, main]]);
  for (const script of scripts.values()) {
    for (const call of script.flat()) if (call.script) scripts.set(`${call.input.prompt}`, call.script);
  }
  const results = new Map<unknown, string>();
  let heard = '';
  let finished = false;

  function nextTurn(request: Request): Block[] {
    const blocks = request.messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
    // Attached files come before the prompt.
    const prompt = [...scripts.keys()].find((each) => textOf(request.messages.slice(0, 2)).includes(each));
    // The client also asks for titles and summaries, with no tools.
    if (!prompt || !request.tools?.length) return [{ type: 'text', text: 'Done.' }];
    heard = textOf(request.messages);
    for (const block of blocks) if (block.type === 'tool_result') results.set(block.tool_use_id, textOf(block.content));
    const played = new Set(blocks.map(({ id }) => id));
    const turns = scripts.get(prompt)?.map((turn) => [turn].flat()) ?? [];
    const turn = turns.find((batch) => !batch.some(({ id }) => played.has(id)));
    finished = !turn && prompt === PROMPT;
    return (
      turn?.map(({ id, name, input }) => ({ type: 'tool_use', id, name, input })) ?? [{ type: 'text', text: 'Done.' }]
    );
  }

  const server = createServer(async (request, response) => {
    if (request.url?.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end();
    const asked = (await json(request)) as Request;
    const message = messageOf(nextTurn(asked));
    response.setHeader('content-type', asked.stream ? 'text/event-stream' : 'application/json');
    if (!asked.stream) response.write(JSON.stringify(message));
    else if (!brokenStreams) await stream(response, message, gap);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    resultOf: ({ id }) => results.get(id),
    heard: () => heard,
    finished: () => finished,
    close: () => server.close().closeAllConnections(),
  };
}

const messageOf = (content: readonly Block[]) => ({
  id: `msg_test${++calls}`,
  type: 'message',
  role: 'assistant',
  model: 'scripted',
  content,
  stop_reason: content[0]?.input ? 'tool_use' : 'end_turn',
  usage: { input_tokens: 10, output_tokens: 10 },
});

async function stream(response: ServerResponse, message: ReturnType<typeof messageOf>, gap: number): Promise<void> {
  const emit = (type: string, fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  const { content, stop_reason, usage } = message;
  emit('message_start', { message: { ...message, content: [], stop_reason: null } });
  for (const [index, { text, input, ...head }] of content.entries()) {
    if (index > 0) await sleep(gap);
    const [empty, delta] = input
      ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(input) }]
      : [{ text: '' }, { type: 'text_delta', text }];
    emit('content_block_start', { index, content_block: { ...head, ...empty } });
    emit('content_block_delta', { index, delta });
    emit('content_block_stop', { index });
  }
  emit('message_delta', { delta: { stop_reason }, usage });
  emit('message_stop');
}
