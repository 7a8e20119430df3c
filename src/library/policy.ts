import { resolve } from 'node:path';
import { CALL_EVENTS, type CallEvent } from '../agents/claude/events.ts';
import { worldAt } from '../agents/claude/locations.ts';
import { callOf } from '../agents/claude/operation.ts';
import { useIn } from '../agents/claude/read-event.ts';
import { judge as judgeCall } from '../engine/judge.ts';
import type { ToolUse } from '../model/call.ts';
import { styleOf } from '../model/path.ts';
import type { Policy } from '../model/policy.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Environment } from '../model/world.ts';
import { policyFromSources } from '../policy/compiled/encode.ts';
import { parser } from './parser.ts';

/** Where the calls are made. */
export interface Place {
  /** The folder that `src/**` in a rule starts from. By default, the process's working folder. */
  readonly project?: string;
  /** By default, `process.env`. */
  readonly env?: Environment;
}

/** Unless told otherwise: a PreToolUse event in the project's folder, in the `default` mode. */
export type ToolCall = Pick<ToolUse, 'tool' | 'input'> &
  Partial<Pick<ToolUse, 'cwd' | 'mode' | 'attended' | 'agent' | 'mcp'>> & { readonly event?: CallEvent };

/** Reads the YAML files in `folder`. Throws `PolicyError`, with all the mistakes in them. */
export const loadPolicy = (folder = '.claude/policies'): Policy => policyFromSources(folder);

const absolute = (base: string, path: string): string => (styleOf(path) === 'windows' ? path : resolve(base, path));

export const projectOf = ({ project = '.' }: Place): string => absolute('.', project);

/** What the policy says of a call. Nothing is run, logged or recorded for approval. */
export async function judge(policy: Policy, call: ToolCall, place: Place = {}): Promise<Verdict> {
  const project = projectOf(place);
  // Copying `process.env` is slow, and a call reads few of its variables.
  const env = new Proxy<Environment>(place.env ?? process.env, {
    get: (variables, name: string) => (name === 'CLAUDE_PROJECT_DIR' ? project : variables[name]),
  });
  const { tool, input, event = 'PreToolUse', mode, attended, agent, mcp } = call;
  const cwd = call.cwd === undefined ? project : absolute(project, call.cwd);
  if (!CALL_EVENTS.includes(event)) throw new Error(`The event must be ${CALL_EVENTS.join(' or ')}.`);
  const checked = useIn({ hook_event_name: event, cwd, permission_mode: mode }, tool, input, env);
  const layers = [{ scope: 'project', policy }] as const;
  return judgeCall(callOf({ ...checked, attended, agent, mcp }), { layers, world: worldAt(cwd, env), parser });
}
