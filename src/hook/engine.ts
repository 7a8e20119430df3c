// What the loader calls, in each of the engines that scripts/build-hook.ts makes.
import { resolve, sep } from 'node:path';
import { COMPILED_POLICY } from '../agents/claude/locations.ts';
import type { HookOutput } from '../agents/claude/output.ts';
import { addonsAt, wasmFilesIn } from '../machine/grammar-folder.ts';
import type { Environment } from '../model/world.ts';
import { readLayer } from '../policy/compiled/layers.ts';
import { createParser } from '../shell/syntax/parser.ts';
import { answerInput, type HookFiles, scopeNamedIn } from './main.ts';

export { writeCaches } from './cache-writer.ts';

/** The hook whose files are in `folder`. */
export function hookIn(
  folder: string,
  args: readonly string[],
  given: Environment,
): (input: string) => Promise<HookOutput | undefined> {
  const scope = scopeNamedIn(args);
  const addons = addonsAt((name) => `${folder}${sep}native${sep}${name}.node`);
  const files: HookFiles = {
    parser: createParser(wasmFilesIn(folder, require, 'short'), addons),
    layer: (own) => readLayer(own, `${folder}/${COMPILED_POLICY}`),
  };
  const located = given.CLAUDE_PROJECT_DIR || scope !== 'project';
  const env = located ? given : { ...given, CLAUDE_PROJECT_DIR: resolve(folder, '../../..') };
  return (input) => answerInput(input, scope, files, env);
}
