import type { Loss } from '../../model/loss.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { assessLoss } from './assess.ts';

export const NO_LOSS: Loss = { files: [], commits: [], unknown: false, tooMany: false, nearby: [] };

/** What the parts would destroy. A part with a `file` means that access, and any other the whole step. */
export function lossOf(parts: readonly MatchedPart[], context: MatchContext): Loss {
  return parts.length > 0 ? assessLoss(parts, context) : NO_LOSS;
}
