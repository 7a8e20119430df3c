// The entry of hook.cjs. It is small because Node compiles it afresh on every call, and it denies if the engine fails.

import { refusalOf } from '../agents/claude/refusal.ts';
import type { Scope } from '../model/policy.ts';
import { repair } from '../policy/advice.ts';
import { type Build, cachedScript, requireWith } from './code-cache.ts';
import type * as Engine from './engine.ts';
import { readInput, writeOutput } from './stdio.ts';

declare const BUILD: Build;

const args = process.argv.slice(2);
/** `--warm` only fills the code cache. */
const warming = args.includes('--warm');
let input = '';

// If the engine stops without an answer, the process must not end as though it had no opinion.
process.exitCode = 2;

function fail(thrown: unknown): never {
  const cause = `The compiled hook in ${__dirname} failed: ${thrown}. ${repair({ scope: args[1] as Scope }, 'compile')}`;
  process.exit(writeOutput(refusalOf(input, cause)));
}

/** Each engine can answer any call, so a wrong guess costs only time. */
const engineFor = (event: string): string =>
  event.includes('"PowerShell"') ? './powershell.cjs' : event.includes('"command"') ? './engine.cjs' : './tools.cjs';

async function main(): Promise<void> {
  if (!warming) input = readInput();
  if (!process.getBuiltinModule) throw `it needs Node 20.16+ or 22.3+, and this is ${process.version}`;
  let uncached = false;
  const engine: typeof Engine = requireWith(require, (name) => {
    const script = cachedScript(__dirname, BUILD, name);
    // A call leaves a refused cache alone, or a Node that refuses every cache would write them all on each call.
    uncached ||= script.cachedDataRejected === undefined || (script.cachedDataRejected && warming);
    return script;
  })(engineFor(input));
  const status = warming ? 0 : writeOutput(await engine.hookIn(__dirname, args, process.env)(input));
  try {
    if (uncached) await engine.writeCaches(__dirname, BUILD);
  } finally {
    // The answer is given, and a cache that cannot be made changes nothing.
    process.exit(status);
  }
}

main().catch(fail);
