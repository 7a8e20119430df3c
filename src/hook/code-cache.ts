import { existsSync, openSync } from 'node:fs';
import { Script } from 'node:vm';
import { readAll } from './stdio.ts';

/**
 * The scripts of a compiled folder are loaded through V8's code cache, which saves compiling them on every call.
 * Each is one function expression. cache-writer.ts makes the caches.
 */
type Wrapped = (module: { exports: unknown }, exports: unknown, require: NodeJS.Require) => void;

/** A hash of the scripts, which the build fills in. V8 itself compares only the length of a source with its cache. */
export type Build = string;

/** V8 refuses a cache that was made by another version, or under other flags. */
export function cacheFile(folder: string, build: Build, name: string): string {
  const flags = process.env.NODE_OPTIONS?.replace(/\W/g, '').slice(-60) ?? '';
  return `${folder}/cache/${build}-${name}-${process.version}-${process.arch}${flags}`;
}

/** A `require` that has `./NAME` come from `scriptFor`. */
export function requireWith(outer: NodeJS.Require, scriptFor: (name: string) => Script): NodeJS.Require {
  const modules = new Map<string, { exports: unknown }>();
  function load(id: string): unknown {
    let module = modules.get(id);
    if (!module) {
      module = { exports: id[0] === '.' ? {} : outer(id) };
      if (id[0] === '.') (scriptFor(id.slice(2)).runInThisContext() as Wrapped)(module, module.exports, require);
      modules.set(id, module);
    }
    return module.exports;
  }
  const require = Object.assign(load, outer);
  return require;
}

/** `cachedDataRejected` is undefined on the result when there is no cache. The process is too short to close files. */
export function cachedScript(folder: string, build: Build, name: string): Script {
  const filename = `${folder}/${name}`;
  const cache = cacheFile(folder, build, name);
  const source = readAll(openSync(filename, 'r')).toString();
  return new Script(source, { filename, cachedData: existsSync(cache) ? readAll(openSync(cache, 'r')) : undefined });
}
