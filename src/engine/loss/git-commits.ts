import type { Loss } from '../../model/loss.ts';
import type { Step } from '../../model/step.ts';
import { isLiteral } from '../../model/text.ts';
import { type Discard, discardOf, hasOption, textsOf } from './git-discards.ts';
import type { Place } from './inquiry.ts';

/** After these, the refs on disk no longer tell which commits a ref alone holds. */
const RESHAPES = /^(?:commit|cherry-pick|revert|am|rebase|stash branch|remote (?:remove|rename|prune)|filter-)/;

const isPlainRef = (ref: string): boolean =>
  isLiteral(ref) && /^(?:HEAD|refs\/(?:heads|tags)\/(?!-$)[^*?[@]+)$/.test(ref);

export function lostCommits(
  { refs = [], movedTo }: Discard,
  step: Step,
  { cwd, stakes, earlier }: Place,
): Partial<Loss> {
  if (refs.length === 0) return {};
  const { branch } = step;
  const own = refs.map((ref) => (ref === 'HEAD' && branch !== undefined ? `refs/heads/${branch}` : ref));
  const target =
    branch === undefined ? movedTo : movedTo?.replace(/^(?:HEAD|@(?!\{))(?![\w/-])|^(?=@\{)/, () => branch);
  if (!own.every(isPlainRef) || !isLiteral(target ?? '')) return { unknown: true };

  const gone: string[] = [];
  const kept: string[] = [];
  let unknown = false;
  for (const { command, step: other, sure } of earlier.commands) {
    const name = command.subcommand.join(' ');
    const [first, second = 'HEAD'] = textsOf(command.operands);
    const isBookmark = (name === 'branch' || name === 'tag') && command.options.length === 0 && first !== undefined;
    if (sure && isBookmark && other.branch === branch)
      kept.push(
        second === 'HEAD' && branch === undefined ? second : `refs/heads/${second === 'HEAD' ? branch : second}`,
      );
    if (sure && name === 'merge' && !hasOption(command, '--squash', '--no-commit')) kept.push(`refs/heads/${first}`);
    gone.push(...(discardOf(other)?.refs ?? []).filter((ref) => isPlainRef(ref) && ref !== 'HEAD'));
    unknown ||=
      RESHAPES.test(name) ||
      (name === 'branch' && hasOption(command, '--move')) ||
      (name === 'push' && hasOption(command, '--delete'));
    // These are set by the step before.
    unknown ||= /^(?:FETCH|ORIG)_HEAD|@\{[\d-]/.test(target ?? '');
  }
  const atStake = own.filter((ref) => gone.length > 0 || !kept.includes(ref));
  // Two branches that hold the same commits lose them when the second goes.
  const commits =
    atStake.length > 0
      ? stakes.commits(cwd, target === undefined ? [...new Set([...gone, ...atStake])] : atStake, target)
      : [];
  const isOwn = (name: string): boolean =>
    !gone.some((ref) => !atStake.includes(ref) && ref.replace(/^refs\/\w+\//, '') === name);
  return {
    commits: commits?.filter(({ name }) => isOwn(name)),
    unknown: unknown || !commits || (target !== undefined && gone.length > 0),
  };
}

export function lostStashes(which: string, { cwd, stakes, earlier }: Place): Partial<Loss> {
  const stashes = stakes.stashes(cwd);
  const number = /^(?:stash@\{(\d+)\}|(\d+))$/.exec(which);
  const isRenumbered = earlier.commands.some(
    ({ command: { subcommand } }) => subcommand[0] === 'stash' && subcommand[1] !== 'apply',
  );
  if (!stashes || isRenumbered || (!number && which !== '*')) return { commits: stashes, unknown: true };
  const at = Number(number?.[1] ?? number?.[2]);
  return { commits: number ? stashes.slice(at, at + 1) : stashes };
}
