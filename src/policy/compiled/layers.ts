import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { COMPILED_POLICY, scopeFiles } from '../../agents/claude/locations.ts';
import { type Layer, type Rule, SCOPES, type Scope } from '../../model/policy.ts';
import type { Environment } from '../../model/world.ts';
import { repair } from '../advice.ts';
import { MAX_POLICY_BYTES } from '../limits.ts';
import { type Bytes, openPolicy } from './format.ts';
import { openUntrusted } from './untrusted.ts';

/** A compiled policy that cannot be used. The message names the cause and the fix. */
export class UnusablePolicy extends Error {
  constructor(scope: Scope, file: string, cause: unknown) {
    const why = (cause as NodeJS.ErrnoException).code === 'ENOENT' ? 'it is missing' : (cause as Error).message;
    super(`The compiled ${scope} policy ${file} cannot be used: ${why}. ${repair({ scope }, 'compile')}`, { cause });
  }
}

/** The file stays open, so all parts come from one policy even if a compile replaces it. For short-lived processes. */
function bytesOf(file: string): Bytes {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  const stats = fstatSync(descriptor);
  if (!stats.isFile() || stats.size > MAX_POLICY_BYTES) throw new Error('it is not a regular file of at most 16 MB');
  // Windows cannot replace a file that is open.
  if (process.platform === 'win32') {
    closeSync(descriptor);
    return readFileSync(file);
  }
  return {
    length: stats.size,
    toString(utf8, start, end) {
      const part = Buffer.allocUnsafeSlow(Math.min(end - start, stats.size));
      return part.toString(utf8, 0, readSync(descriptor, part, 0, part.length, start));
    },
  };
}

export function readLayer(scope: Scope, file: string, untrusted = false): Layer {
  try {
    return { scope, policy: (untrusted ? openUntrusted : openPolicy)(bytesOf(file)), untrusted };
  } catch (cause) {
    throw new UnusablePolicy(scope, file, cause);
  }
}

/**
 * The given layer among those that are installed for the project, highest first. Hooks of different scopes run
 * side by side and cannot see each other, so each judges all layers, and they give one answer.
 */
export function loadLayers(own: Pick<Layer, 'scope' | 'policy'>, project: string, env: Environment): Layer[] {
  const folders = SCOPES.map((scope) => scopeFiles(scope, project, env).compiled);
  // When the project is the home folder, its .claude is the user's.
  const twin = folders[1] === folders[2] ? (own.scope === 'project' ? 'user' : 'project') : undefined;
  return SCOPES.flatMap((scope, rank): Layer | [] => {
    if (scope === own.scope) return own;
    const folder = folders[rank] as string;
    const file = `${folder}/${COMPILED_POLICY}`;
    if (scope === twin || !isPresent(folder, file)) return [];
    if (rank > SCOPES.indexOf(own.scope)) return readLayer(scope, file, true);
    try {
      return readLayer(scope, file);
    } catch {
      // A higher layer has a hook of its own, which may be newer than this one, and which refuses if it must.
      return [];
    }
  });
}

/** A compiled hook that has lost its policy counts, so that deleting the file does not lift the layer's rules. */
function isPresent(folder: string, file: string): boolean {
  const exists = (path: string): boolean => statSync(path, { throwIfNoEntry: false }) !== undefined;
  try {
    return exists(folder) && (exists(file) || exists(`${folder}/hook.cjs`));
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code !== 'ENOTDIR';
  }
}

/** The rules of installed higher layers that an exception in the policy folder could reach. */
export function overridableElsewhere(policies: string, env: Environment): Rule[] {
  return (['managed', 'user'] as const).flatMap((scope) => {
    const files = scopeFiles(scope, '', env);
    if (files.policies === policies) return [];
    try {
      const { policy } = readLayer(scope, join(files.compiled, COMPILED_POLICY));
      return policy.allRules().filter(({ overridable }) => overridable);
    } catch {
      return [];
    }
  });
}
