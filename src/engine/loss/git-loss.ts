import type { Loss } from '../../model/loss.ts';
import { resolvePath } from '../../model/path.ts';
import type { Step } from '../../model/step.ts';
import { isLiteral } from '../../model/text.ts';
import { earlierThan } from './earlier.ts';
import { lostCommits, lostStashes } from './git-commits.ts';
import { type Discard, hasOption, TRACKED } from './git-discards.ts';
import { lostFiles } from './git-files.ts';
import type { Inquiry } from './inquiry.ts';

const ELSEWHERE = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_NAMESPACE'];

/** Others, such as `git submodule foreach` and `pnpm -r exec`, may run their command in many folders. */
const STAYS_PUT = /^(?:(?:ba|da|z)?sh|pwsh|powershell|cmd|eval|source|xargs|env|sudo)$/i;

function mayActElsewhere({ otherRepository, command, vars, via }: Step, { world }: Inquiry): boolean {
  if (via.some(({ name, harmless }) => !harmless && !STAYS_PUT.test(name))) return true;
  if (via.some((wrapper) => wrapper.command && hasOption(wrapper.command, '-execdir', '-okdir'))) return true;
  if (otherRepository || ELSEWHERE.some((name) => (vars[name] ?? world.env(name)) !== undefined)) return true;
  if (command && hasOption(command, '--work-tree', '--namespace', '--icase-pathspecs')) return true;
  // Settings can move the working tree, and change what is ignored.
  return (
    command?.options.some(
      ({ name, value }) => name === '-c' && /^(?:core\.(?:worktree|excludes)|submodule)/i.test(value?.text ?? ''),
    ) ?? false
  );
}

/** What the discard would lose in the step's repository, as the steps before it leave that. */
export function gitLoss(discard: Discard, step: Step, inquiry: Inquiry): Partial<Loss> {
  const { world } = inquiry;
  const { stakes } = world;
  if (!discard.states && !discard.refs?.length && discard.stash === undefined) return { unknown: discard.unknown };
  const spelled = resolvePath(world.style, step.cwd, discard.worktree ?? '.');
  if (!stakes || !isLiteral(spelled) || !world.kind(spelled) || mayActElsewhere(step, inquiry))
    return { unknown: true };
  const cwd = world.realPath(spelled);
  const repository = world.repository(cwd);
  if (!repository || (discard.worktree !== undefined && repository.root !== cwd)) return { unknown: true };

  const { root } = repository;
  const earlier = earlierThan(step, root, inquiry);
  const place = { cwd, root, stakes, earlier };
  // Removing a worktree leaves its branch.
  const keepsRefs = discard.worktree !== undefined && repository.branch !== null;
  const commits =
    discard.stash !== undefined
      ? lostStashes(discard.stash, place)
      : keepsRefs
        ? {}
        : lostCommits(discard, step, place);
  // What an earlier step committed or stashed may be the very thing that goes.
  const isUndone = commits.unknown === true && earlier.changes.some(({ kind }) => kind === 'shifts');
  const files = isUndone
    ? lostFiles(
        { ...discard, states: [...TRACKED, 'untracked'] },
        { ...place, earlier: { changes: [], commands: [] } },
        inquiry,
      )
    : lostFiles(discard, place, inquiry);
  // What an earlier step popped or moved here is not here yet, so it has to be saved from where it is.
  const pops = files.unknown && earlier.commands.some(({ command }) => command.subcommand.join(' ') === 'stash pop');
  const moved = inquiry.steps
    .slice(0, files.unknown ? inquiry.steps.indexOf(step) : 0)
    .flatMap((before) =>
      before.files.flatMap(({ source, moved }) => (moved && source && isLiteral(source) ? source : [])),
    );
  return {
    ...files,
    commits: [...(commits.commits ?? []), ...((pops && stakes.stashes(root)) || [])],
    nearby: [...(files.nearby ?? []), ...moved],
    unknown: discard.unknown || files.unknown || commits.unknown,
  };
}
