import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import type { Script } from 'node:vm';
import type jsonata from 'jsonata';
import type * as Re2 from 're2js';
import { tryLock } from '../machine/lock.ts';
import { writeSealed } from '../machine/sealed-file.ts';
import { cacheFile, type Place, requireWith } from './code-cache.ts';
import type * as Engine from './engine.ts';
import { typicalCalls, typicalOutputs } from './typical-calls.ts';

const BUILD_MS = 20_000;

/** Loaders, and the compiler, which runs too seldom to be worth a cache. */
const UNCACHED = ['hook.cjs', 'start.cjs', 'compiler.cjs'];

/** One hook makes the caches, and the others go without until they are there. */
export async function writeCaches(place: Place, args: readonly string[]): Promise<void> {
  const { scripts } = place;
  if (place.pinned?.isKept === false) return;
  // A cache is code, so only the owner of the scripts may leave one.
  if (process.geteuid && statSync(scripts).uid !== process.geteuid()) return;
  mkdirSync(`${scripts}/cache`, { recursive: true, mode: 0o755 });
  const lock = `${cacheFile(place, 'all')}.lock`;
  const release = tryLock(lock, BUILD_MS);
  try {
    if (!release) return;
    // On a full disk, every call would do the work for nothing.
    writeSealed(`${lock}/trial`, Buffer.alloc(1 << 20));
    await build(place, args);
  } finally {
    release?.();
  }
}

/** V8 compiles a function on its first call, so each script is put through typical work and then saved. */
async function build(place: Place, args: readonly string[]): Promise<void> {
  const folder = place.scripts;
  const caches = `${folder}/cache`;
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  const { Script } = process.getBuiltinModule('node:vm');
  const scripts = new Map<string, Script>();
  // A cache remembers which functions got machine code, and every later process would stop to generate it again.
  setFlagsFromString('--no-sparkplug');
  const load = requireWith(require, (name) => {
    // Under a new name, V8 does not hand back the script that this process is running.
    const filename = cacheFile(place, name);
    place.pinned?.restore(`${folder}/${name}`);
    const script = new Script(readFileSync(`${folder}/${name}`, 'utf8'), { filename });
    if (!UNCACHED.includes(name)) scripts.set(filename, script);
    return script;
  });
  await exercise(load, place, args);
  for (const name of readdirSync(folder)) if (name.endsWith('.cjs') && !UNCACHED.includes(name)) load(`./${name}`);
  // Back to the flags that every process starts with, from that one and from those that WebAssembly needed.
  setFlagsFromString('--sparkplug --no-liftoff-only --wasm-tier-up --wasm-dynamic-tiering');

  for (const name of readdirSync(caches))
    if (!name.startsWith(place.build)) rmSync(`${caches}/${name}`, { force: true, recursive: true });
  for (const [file, script] of scripts) writeSealed(file, script.createCachedData());
}

async function exercise(load: NodeJS.Require, place: Place, args: readonly string[]): Promise<void> {
  const event = { hook_event_name: 'PreToolUse', hookrail_probe: true, tool_use_id: 'warm', cwd: place.scripts };
  for (const [engine, calls] of Object.entries(typicalCalls())) {
    const { answer } = (load(engine) as typeof Engine).hookIn(place, args, process.env);
    for (const [tool_name, tool_input] of calls) await answer(JSON.stringify({ ...event, tool_name, tool_input }));
  }
  const { answer } = (load('./masking.cjs') as typeof Engine).hookIn(place, args, process.env);
  for (const output of typicalOutputs())
    await answer(JSON.stringify({ ...event, hook_event_name: 'PostToolUse', ...output }));
  const condition = '$not(a.b) and $contains(c & "d", "d") or c in ["e"] or $count(a) > 1 or c = "f"';
  await (load('./jsonata.cjs') as typeof jsonata)(condition).evaluate({ a: { b: false }, c: 'c' });
  (load('./re2js.cjs') as typeof Re2).RE2JS.compile('(?i)\\b(?:a|bc)\\s+[^d]*$').test('bc e');
}
