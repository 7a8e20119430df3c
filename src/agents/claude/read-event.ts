import type { Call } from '../../model/call.ts';
import { isRecord } from '../../model/json.ts';
import { resolvePath, rootOf, styleOf } from '../../model/path.ts';
import type { Environment } from './locations.ts';

/** An event that does not say what the call is. */
export class BadEvent extends Error {
  constructor(why: string, fix = 'Check with `policy doctor` that the hook is registered as it should be') {
    super(`The hook's input ${why}. ${fix}.`);
  }
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);

/** Fields and tools that it does not know are normal input. */
export function callFrom(event: unknown, env: Environment): Call {
  if (!isRecord(event)) throw new BadEvent('is not a JSON object');
  const { hook_event_name: name, tool_input: input, mcp_server: server } = event;
  if (name !== 'PreToolUse' && name !== 'PermissionRequest') {
    throw new BadEvent('is neither a PreToolUse nor a PermissionRequest event');
  }
  const tool = textOf(event.tool_name);
  if (tool === undefined) throw new BadEvent('has no tool_name');
  if (!isRecord(input)) throw new BadEvent('has no tool_input object');
  const spelledCwd = textOf(event.cwd) ?? env.CLAUDE_PROJECT_DIR ?? '';
  if (rootOf(spelledCwd.replaceAll('\\', '/')) === '') throw new BadEvent('has no absolute cwd');

  const agent = textOf(event.agent_id);
  const attended = env.CLAUDE_CODE_SESSION_ATTENDED;
  return {
    event: name,
    tool,
    input,
    cwd: resolvePath(styleOf(spelledCwd), '/', spelledCwd),
    mode: textOf(event.permission_mode) ?? 'default',
    attended: attended === '1' || attended === '0' ? attended === '1' : undefined,
    agent: agent === undefined ? undefined : { id: agent, type: textOf(event.agent_type) ?? '' },
    mcp: isRecord(server) ? { name: textOf(server.name) ?? '', source: textOf(server.source) ?? '' } : undefined,
    id: textOf(event.tool_use_id),
    session: textOf(event.session_id),
  };
}
