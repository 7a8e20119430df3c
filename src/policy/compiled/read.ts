import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import type { Layer, Scope } from '../../model/policy.ts';
import { repair } from '../advice.ts';
import { MAX_POLICY_BYTES } from '../limits.ts';
import { type Bytes, openPolicy } from './format.ts';
import { openUntrusted } from './untrusted.ts';

/** A layer that has no policy to go by. The message names the cause and the fix. */
export class UnusablePolicy extends Error {}

/** The file stays open, so all parts come from one policy even if a compile replaces it. For short-lived processes. */
function bytesOf(file: string, sealed: boolean): Bytes {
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
    sealed,
    toString(utf8, start, end) {
      const part = Buffer.allocUnsafeSlow(Math.min(end - start, stats.size));
      return part.toString(utf8, 0, readSync(descriptor, part, 0, part.length, start));
    },
  };
}

export const layerFrom = (scope: Scope, bytes: Bytes, untrusted: boolean): Layer => ({
  scope,
  policy: (untrusted ? openUntrusted : openPolicy)(bytes),
  untrusted,
});

export function readLayer(scope: Scope, file: string, untrusted = false, sealed = false): Layer {
  try {
    return layerFrom(scope, bytesOf(file, sealed), untrusted);
  } catch (cause) {
    const why = (cause as NodeJS.ErrnoException).code === 'ENOENT' ? 'it is missing' : (cause as Error).message;
    const fix = repair({ scope }, 'compile');
    throw new UnusablePolicy(`The compiled ${scope} policy ${file} cannot be used: ${why}. ${fix}`, { cause });
  }
}
