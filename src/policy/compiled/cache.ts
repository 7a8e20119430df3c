// The compiled policy is a cache of its sources, and the last good one outlives a mistake in them.
import { readFileSync, rmSync } from 'node:fs';
import { sep } from 'node:path';
import { COMPILED_POLICY } from '../../agents/claude/locations.ts';
import { attempt } from '../../machine/attempt.ts';
import { awaitRelease, tryLock } from '../../machine/lock.ts';
import { isSealed, writeSealed } from '../../machine/sealed-file.ts';
import type { Layer, Scope } from '../../model/policy.ts';
import type { Environment } from '../../model/world.ts';
import type { LoadOptions } from '../load.ts';
import { cacheFolder, forgetDeletedProjects } from './cache-folder.ts';
import { compileText, type Failure } from './compile-text.ts';
import { layerFrom, readLayer } from './read.ts';
import { changedSource } from './sources.ts';

export interface Wanted extends LoadOptions {
  readonly scope: Scope;
  readonly policies: string;
  /** The id of the engine that asks. Each engine has its own packs. */
  readonly engine: string;
  /** The policy's own hook is asking. Any other takes what that hook has compiled, whatever its version. */
  readonly own: boolean;
  /** Compile, however the cache looks. */
  readonly afresh?: boolean;
}

/** With a `failure`, the layer is the last good one, if there is one. */
export interface Cached {
  readonly layer?: Layer;
  readonly failure?: string;
}

/** Where a higher hook keeps what it has compiled from a policy that it does not trust. */
const UNTRUSTED_POLICY = 'untrusted.json';

const COMPILE_MS = 10_000;

/** A cache that cannot be read or written costs only time. */
export function cachedLayer(wanted: Wanted, env: Environment): Cached {
  const { scope, policies, engine, own, untrusted = false } = wanted;
  const folder = cacheFolder(policies, env);
  const owners = `${folder}${sep}${COMPILED_POLICY}`;
  const file = untrusted ? `${folder}${sep}${UNTRUSTED_POLICY}` : owners;
  const [failureFile, lock] = [`${file}.failure`, `${file}.lock`];

  const stored = (path: string): Layer | undefined =>
    isSealed(path) ? attempt(() => readLayer(scope, path, untrusted, true)) : undefined;

  function freshIn(path: string): Layer | undefined {
    const layer = stored(path);
    if (!layer || (layer.policy.engine !== engine && (own || path !== owners))) return undefined;
    const options = { alsoFrom: wanted.alsoFrom, untrusted: path !== owners };
    return attempt(() => changedSource(policies, layer.policy, options) === undefined) ? layer : undefined;
  }

  const lastGood = ({ message }: Failure): Cached => ({ layer: stored(file) ?? stored(owners), failure: message });

  function known(): Cached | undefined {
    const layer = freshIn(owners) ?? (untrusted ? freshIn(file) : undefined);
    if (layer) return { layer };
    if (!isSealed(failureFile)) return undefined;
    const failure: Required<Failure> & { engine: string } = JSON.parse(readFileSync(failureFile, 'utf8'));
    const stands = failure.engine === engine && attempt(() => changedSource(policies, failure, wanted) === undefined);
    return stands ? lastGood(failure) : undefined;
  }

  function compiled(): Cached {
    const result = compileText(policies, engine, { alsoFrom: wanted.alsoFrom, untrusted });
    if (typeof result !== 'string') {
      if (result.sources) attempt(() => writeSealed(failureFile, Buffer.from(JSON.stringify({ ...result, engine }))));
      return lastGood(result);
    }
    const bytes = Buffer.from(result);
    attempt(() => {
      writeSealed(file, bytes);
      // What a higher hook compiled earlier is no longer the last good policy.
      for (const old of [failureFile, ...(untrusted ? [] : [`${folder}${sep}${UNTRUSTED_POLICY}`])])
        rmSync(old, { force: true });
      forgetDeletedProjects(env);
    });
    return { layer: layerFrom(scope, bytes, untrusted) };
  }

  const found = wanted.afresh ? undefined : known();
  if (found) return found;
  const release = attempt(() => tryLock(lock, COMPILE_MS) ?? awaitRelease(lock, COMPILE_MS));
  try {
    return (wanted.afresh ? undefined : known()) ?? compiled();
  } finally {
    release?.();
  }
}
