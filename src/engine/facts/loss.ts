import { cached } from '../../model/cached.ts';
import type { Loss, UnsavedCommits } from '../../model/loss.ts';
import { isWithin, joinPath } from '../../model/path.ts';
import { ANY } from '../../model/text.ts';
import type { MatchContext, MatchedPart } from '../context.ts';
import { MAX_NAMES_IN_SUMMARY } from '../loss/limits.ts';
import { lossOf } from '../loss/loss.ts';

const losses = new WeakMap<object, Loss>();

export const ofLoss =
  (fact: (loss: Loss, context: MatchContext) => unknown) =>
  (part: MatchedPart, context: MatchContext): unknown =>
    fact(
      cached(losses, part.file ?? part.step, () => lossOf([part], context)),
      context,
    );

export const isPossible = ({ files, commits, unknown, tooMany }: Loss): boolean =>
  unknown || tooMany || files.length > 0 || commits.length > 0;

const counted = (count: number, noun: string, plural = `${noun}s`): string => `${count} ${count === 1 ? noun : plural}`;

const some = (names: readonly string[]): string =>
  names.slice(0, MAX_NAMES_IN_SUMMARY).join(', ') +
  (names.length > MAX_NAMES_IN_SUMMARY ? ` and ${names.length - MAX_NAMES_IN_SUMMARY} more` : '');

const heldBy = ({ kind, name, count }: UnsavedCommits): string =>
  `${counted(count, 'commit')} that only ${kind === 'head' ? 'the detached HEAD' : `the ${kind} ${name}`} holds`;

/** Completes "This discards". */
export function summaryOf(loss: Loss, { world }: MatchContext): string {
  if (loss.unknown) return ANY;
  const project = world.realPath(world.project);
  const files = (isChange: boolean): string[] =>
    loss.files
      .filter(({ state }) => (state === 'modified' || state === 'staged') === isChange)
      .map(({ path }) => (isWithin(project, path) ? path.slice(joinPath(project, '').length) : path));
  const [changed, untracked] = [files(true), files(false)];
  const stashes = loss.commits
    .filter(({ kind }) => kind === 'stash')
    .map(({ name, subject }) => `${name} (${subject})`);
  const parts = [
    changed.length > 0 && `changes to ${counted(changed.length, 'file')}: ${some(changed)}`,
    untracked.length > 0 &&
      `${loss.tooMany ? 'over ' : ''}${counted(untracked.length, 'untracked file')}: ${some(untracked)}`,
    stashes.length > 0 && `${counted(stashes.length, 'stash', 'stashes')}: ${some(stashes)}`,
    some(loss.commits.filter(({ kind }) => kind !== 'stash').map(heldBy)),
  ];
  return parts.filter(Boolean).join('; and ') || (loss.tooMany ? ANY : 'nothing');
}
