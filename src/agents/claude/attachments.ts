import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Hook, respond } from '../../hook/respond.ts';
import { homeFolder } from './locations.ts';
import type { HookOutput } from './output.ts';

export interface Prompt {
  readonly prompt: string;
  readonly cwd: string;
}

/** The client attaches a file that a prompt names with `@` and makes no tool call, so each is judged as a Read. */
export async function respondToPrompt(event: Prompt, hook: Hook): Promise<HookOutput | undefined> {
  const { env } = hook;
  // Whoever typed the name has answered an ask.
  const stops = env.CLAUDE_CODE_SESSION_ATTENDED === '1' ? ['deny'] : ['deny', 'ask'];
  for (const name of mentionsIn(String(event.prompt))) {
    const file_path = resolve(String(event.cwd), name.startsWith('~/') ? homeFolder(env) + name.slice(1) : name);
    if (!isFile(file_path)) continue;
    const read = { ...event, hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: { file_path } };
    const said = (await respond(read, hook))?.hookSpecificOutput;
    if (said?.hookEventName === 'PreToolUse' && stops.includes(said.permissionDecision ?? '')) {
      const reason = `The prompt attaches a file that Claude may not read. Send it without the @.\n${said.permissionDecisionReason}`;
      return { decision: 'block', reason };
    }
  }
  return undefined;
}

/** `@"a b"` and `@a`, without a `#L1-2`. The client ends a bare name at its last ASCII letter or digit. */
function mentionsIn(prompt: string): Set<string> {
  const mentions = [...prompt.matchAll(/(?<=^|[\s\u3001\u3002\uFF01\uFF1F])@(?=(?:"([^"]{1,1000})"|(\S{1,1000})))/g)];
  const names = mentions.flatMap(([, quoted, bare = '']) => quoted ?? [bare, /^.*\w/.exec(bare)?.[0] ?? '']);
  return new Set(names.map((name) => name.replace(/#.*/s, '').trim()));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
