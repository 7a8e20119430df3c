import { BadEvent } from '../agents/agent.ts';
import { claude } from '../agents/claude/agent.ts';
import { scopeFiles } from '../agents/claude/locations.ts';
import type { HookOutput } from '../agents/claude/output.ts';
import { refusalOf } from '../agents/claude/refusal.ts';
import { type Layer, SCOPES, type Scope } from '../model/policy.ts';
import type { Environment } from '../model/world.ts';
import { commandFor } from '../policy/advice.ts';
import { loadLayers } from '../policy/compiled/layers.ts';
import { changedSource } from '../policy/compiled/sources.ts';
import type { Parser } from '../shell/syntax/parser.ts';
import { respond } from './respond.ts';
import { TOO_LARGE } from './stdio.ts';

/** What a hook process has of its own: in its folder, or built into an executable. */
export interface HookFiles {
  readonly parser: Parser;
  layer(scope: Scope): Layer;
}

export const scopeNamedIn = (args: readonly string[]): Scope =>
  SCOPES.find((scope) => args.includes('--scope') && args.includes(scope)) ?? 'project';

/** From the text on stdin to the answer. It never throws. */
export async function answerInput(
  input: string,
  scope: Scope,
  files: HookFiles,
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
  return respond(event, {
    agent: claude,
    scope,
    env,
    parser: files.parser,
    layers: (project) => loadLayers(files.layer(scope), project, env),
    notice: (layers, project) => layers.map((layer) => staleNotice(layer, project, env)).find(Boolean),
  });
}

function staleNotice({ scope, policy }: Layer, project: string, env: Environment): string | undefined {
  const changed = scope === 'managed' ? undefined : changedSource(scopeFiles(scope, project, env).policies, policy);
  const command = commandFor({ scope }, 'compile');
  return (
    changed &&
    `hookrail: ${changed} has changed since the ${scope} policy was compiled. The old rules apply until you run \`${command}\`.`
  );
}
