import { accessSync, constants, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import type { Script } from 'node:vm';
import type jsonata from 'jsonata';
import type * as Re2 from 're2js';
import { COMPILED_POLICY } from '../agents/claude/locations.ts';
import { writeAtomically } from '../machine/atomic-write.ts';
import { type Build, cacheFile, requireWith } from './code-cache.ts';
import type * as Engine from './engine.ts';
import { typicalCalls } from './typical-calls.ts';

/** V8 compiles a function on its first call, so each script is put through typical work and then saved. */
export async function writeCaches(folder: string, build: Build): Promise<void> {
  // A cache is code, so only the policy's owner may leave one.
  if (process.geteuid && statSync(folder).uid !== process.geteuid()) return;
  const caches = `${folder}/cache`;
  mkdirSync(caches, { recursive: true, mode: 0o755 });
  accessSync(caches, constants.W_OK);

  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  const { Script } = process.getBuiltinModule('node:vm');
  const scripts = new Map<string, Script>();
  // A cache remembers which functions got machine code, and every later process would stop to generate it again.
  setFlagsFromString('--no-sparkplug');
  const load = requireWith(require, (name) => {
    // Under a new name, V8 does not hand back the script that this process is running.
    const filename = cacheFile(folder, build, name);
    const script = new Script(readFileSync(`${folder}/${name}`, 'utf8'), { filename });
    scripts.set(filename, script);
    return script;
  });
  await exercise(load, folder);
  for (const name of readdirSync(folder)) if (name.endsWith('.cjs') && name !== 'hook.cjs') load(`./${name}`);
  // Back to the flags that every process starts with, from that one and from those that WebAssembly needed.
  setFlagsFromString('--sparkplug --no-liftoff-only --wasm-tier-up --wasm-dynamic-tiering');

  for (const name of readdirSync(caches)) if (!name.startsWith(build)) rmSync(`${caches}/${name}`, { force: true });
  for (const [file, script] of scripts) writeAtomically(file, script.createCachedData(), 0o644);
}

async function exercise(load: NodeJS.Require, folder: string): Promise<void> {
  // Nothing can be written below a file, so these calls leave no log and no request for approval.
  const nowhere = `${folder}/${COMPILED_POLICY}`;
  const env = { HOME: nowhere, USERPROFILE: nowhere };
  for (const [engine, calls] of Object.entries(typicalCalls())) {
    const answer = (load(engine) as typeof Engine).hookIn(folder, [], env);
    for (const [tool_name, tool_input] of calls) {
      await answer(
        JSON.stringify({ hook_event_name: 'PreToolUse', tool_use_id: 'warm', cwd: folder, tool_name, tool_input }),
      );
    }
  }
  const condition = '$not(a.b) and $contains(c & "d", "d") or c in ["e"] or $count(a) > 1 or c = "f"';
  await (load('./jsonata.cjs') as typeof jsonata)(condition).evaluate({ a: { b: false }, c: 'c' });
  (load('./re2js.cjs') as typeof Re2).RE2JS.compile('(?i)\\b(?:a|bc)\\s+[^d]*$').test('bc e');
}
