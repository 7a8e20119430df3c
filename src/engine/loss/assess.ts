import { DEFAULT_SAVE_LIMITS, type Loss } from '../../model/loss.ts';
import { isKnown } from '../../model/text.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { rebuildableIn } from './rebuildable.ts';

export function assessLoss(parts: readonly MatchedPart[], { world, policy }: MatchContext): Loss {
  const nearby = parts
    .flatMap(({ file, step }) => file ?? step.files)
    .filter(
      ({ kind, path, remote, appends }) =>
        !remote &&
        !appends &&
        isKnown(path) &&
        (kind === 'delete' ? world.kind(path) : kind === 'write' && world.kind(path) === 'file'),
    )
    .map(({ path }) => path);
  const found =
    nearby.length > 0
      ? world.stakes?.files(nearby, rebuildableIn(policy, world), DEFAULT_SAVE_LIMITS.callFiles)
      : { files: [], tooMany: false };
  return { files: found?.files ?? [], commits: [], unknown: !found, tooMany: found?.tooMany ?? false, nearby };
}
