// The hook loads this, and with it the whole compiler, only when a source has changed.
import type { Policy } from '../../model/policy.ts';
import { type LoadOptions, loadPolicy } from '../load.ts';
import { PolicyError } from '../problems.ts';
import { encodePolicy } from './encode.ts';

export interface Failure {
  readonly message: string;
  /** The same sources would fail in the same way. */
  readonly sources?: Policy['sources'];
}

/** The text of policy.json, or why there is none. */
export function compileText(policies: string, engine: string, options: LoadOptions): string | Failure {
  try {
    return encodePolicy(loadPolicy(policies, options), engine);
  } catch (thrown) {
    return { message: (thrown as Error).message, sources: thrown instanceof PolicyError ? thrown.sources : undefined };
  }
}
