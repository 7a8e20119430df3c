import { cached } from '../../model/cached.ts';
import type { Loss } from '../../model/loss.ts';
import type { FileAccess, Step } from '../../model/step.ts';
import { isLiteral } from '../../model/text.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { assessLoss } from './assess.ts';
import { destroys, isLink, mayDiscard } from './signs.ts';

export const NO_LOSS: Loss = { files: [], commits: [], unknown: false, tooMany: false, nearby: [] };

/**
 * What the parts would destroy. A part with a `file` means that access, and any other the whole step. Most calls
 * destroy nothing, and for them git is not asked and the code that would ask it is not loaded.
 */
export function lossOf(parts: readonly MatchedPart[], context: MatchContext): Loss {
  return parts.some((part) => mayLose(part, context)) ? assessLoss(parts, context) : NO_LOSS;
}

export const mayLose = ({ step, file }: Pick<MatchedPart, 'step' | 'file'>, context: MatchContext): boolean =>
  (!file?.redirect && mayDiscard(step)) ||
  (file ? [file] : step.files).some((access) => destroys(access) && mayExist(access, step, context));

const moveCounts = new WeakMap<readonly Step[], number>();

function mayExist(access: FileAccess, step: Step, { world, steps }: MatchContext): boolean {
  const { path, word, absent, kind, noFollow, moved } = access;
  // Beside other matches of its wildcard, it stands for the rest of a long list.
  if (absent && !isLiteral(path)) return step.files.some((other) => other.word === word && !other.absent);
  if (!isLiteral(path) || world.kind(path)) return true;
  const moves = cached(
    moveCounts,
    steps,
    () => steps.flatMap(({ files }) => files.filter((each) => each.moved)).length,
  );
  return moves > (moved ? 1 : 0) || ((kind === 'delete' || noFollow === true) && isLink(path, world));
}
