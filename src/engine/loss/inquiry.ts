import type { Rebuildable, Stakes } from '../../model/loss.ts';
import type { MatchContext } from '../context.ts';
import type { Earlier } from './earlier.ts';

/** What it takes to ask what is at stake. */
export interface Inquiry extends MatchContext {
  readonly rebuildable: Rebuildable;
  /** The most files to list. */
  readonly limit: number;
}

/** Where a git command runs. Paths are real ones. */
export interface Place {
  readonly cwd: string;
  readonly root: string;
  readonly stakes: Stakes;
  readonly earlier: Earlier;
}
