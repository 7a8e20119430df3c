import { openSync } from 'node:fs';
import { Script } from 'node:vm';
import { isSealed } from '../machine/sealed-file.ts';
import { readAll } from './stdio.ts';

/**
 * The hook's scripts are loaded through V8's code cache, which saves compiling them on every call.
 * Each is one function expression. cache-writer.ts makes the caches.
 */
type Wrapped = (module: { exports: unknown }, exports: unknown, require: NodeJS.Require) => void;

/** Where a running hook has its files. */
export interface Place {
  /** The folder that the settings name. */
  readonly home: string;
  readonly scripts: string;
  /** A hash of the scripts. V8 itself compares only the length of a source with its cache. */
  readonly build: string;
  /** The scripts were unpacked from an archive, and `restore` unpacks one again if it has changed. */
  readonly pinned?: { restore(file: string): void; readonly isKept: boolean };
}

/** V8 refuses a cache that was made by another version, or under other flags. */
export function cacheFile({ scripts, build }: Place, name: string): string {
  const flags = process.env.NODE_OPTIONS?.replace(/\W/g, '').slice(-60) ?? '';
  return `${scripts}/cache/${build}-${name}-${process.version}-${process.arch}${flags}`;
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
export function cachedScript(place: Place, name: string): Script {
  const filename = `${place.scripts}/${name}`;
  const cache = cacheFile(place, name);
  place.pinned?.restore(filename);
  const source = readAll(openSync(filename, 'r')).toString();
  // V8 crashes on a damaged cache.
  return new Script(source, { filename, cachedData: isSealed(cache) ? readAll(openSync(cache, 'r')) : undefined });
}
