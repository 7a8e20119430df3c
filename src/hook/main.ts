import { BadEvent } from '../agents/agent.ts';
import { claude } from '../agents/claude/agent.ts';
import { stateFolder } from '../agents/claude/locations.ts';
import type { HookOutput } from '../agents/claude/output.ts';
import { refusalOf } from '../agents/claude/refusal.ts';
import { isRecord } from '../model/json.ts';
import { SCOPES, type Scope } from '../model/policy.ts';
import type { Environment } from '../model/world.ts';
import type { Parser } from '../shell/syntax/parser.ts';
import { type Installed, inForce } from './in-force.ts';
import { respond } from './respond.ts';
import { TOO_LARGE } from './stdio.ts';

export const scopeNamedIn = (args: readonly string[]): Scope =>
  SCOPES.find((scope) => args.includes('--scope') && args.includes(scope)) ?? 'project';

/** From the text on stdin to the answer. It never throws. */
export async function answerInput(
  input: string,
  installed: Installed,
  parser: Parser,
  env: Environment,
): Promise<HookOutput | undefined> {
  let event: unknown;
  try {
    if (input.endsWith(TOO_LARGE)) throw new BadEvent('is over 24 MB', 'Split the call into smaller ones');
    event = JSON.parse(input);
  } catch (thrown) {
    const { message } =
      thrown instanceof BadEvent ? thrown : new BadEvent(input.length > 0 ? 'is not valid JSON' : 'is empty');
    return refusalOf(input, message);
  }
  const isProbe = isRecord(event) && event.hookrail_probe === true;
  return respond(event, {
    agent: claude,
    scope: installed.scope,
    name: installed.home,
    env,
    parser,
    // Nothing can be written below a file, so a probe leaves no log and no request for approval.
    state: isProbe ? process.execPath : stateFolder(env),
    probing: isProbe,
    inForce: (cwd) => inForce(installed, env.CLAUDE_PROJECT_DIR || cwd, env),
  });
}
