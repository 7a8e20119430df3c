import type { Stream } from '../../model/step.ts';
import { ANY } from '../../model/text.ts';
import type { Host, Redirect, Script } from '../host.ts';
import type { Possible } from '../possible.ts';

export interface Run {
  readonly host: Host;
  readonly script: Script;
  /** By name in upper case. */
  readonly vars: Record<string, string>;
  /** The variables of the loops that are running, by letter. */
  readonly loops: Map<string, string>;
  cwd: Possible<string>;
  /** The folder that the last command changed to, if it worked. */
  arrived?: Possible<string>;
  readonly pushed: Possible<string>[];
}

export interface Context {
  readonly stdin?: Stream;
  readonly redirects: readonly Redirect[];
  /** The statement may be skipped. */
  readonly unsure: boolean;
  /** It runs only if a test has found no file at this path. */
  readonly missing?: string;
}

const NOTHING: Stream = { text: '', from: [] };

export function together(outputs: readonly Stream[]): Stream {
  const [first = NOTHING] = outputs;
  return outputs.length > 1 ? { text: ANY, from: outputs.flatMap(({ from }) => from) } : first;
}
