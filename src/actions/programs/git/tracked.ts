import { baseName, joinPath } from '../../../model/path.ts';
import { isKnown } from '../../../model/text.ts';
import { hasOption } from '../../command/usage.ts';
import type { Job } from '../../context.ts';
import { ALL, type Found, type Seen, WATCHED } from '../../files/walk.ts';

const BEYOND_THE_INDEX = ['--others', '--killed', '--recurse-submodules', '--with-tree'];

/** Whether the command lists git's index, and that is still as it is on disk. */
function listsIndex({ usage, step, context }: Job): boolean {
  const { program, subcommand } = usage.command;
  if (program !== 'git' || subcommand[0] !== 'ls-files' || context.remote || step.otherRepository) return false;
  if (BEYOND_THE_INDEX.some((name) => hasOption(usage, name)) || 'GIT_INDEX_FILE' in step.vars) return false;
  return !context.reading.steps.some((each) => each !== step && each.command?.program === 'git' && !each.readonly);
}

/** For `git ls-files`: visits the tracked files below `root`, thinned as in a walk. `undefined` where they are unknown. */
export function walkTracked(root: string, job: Job, visit: (found: Omit<Found, 'depth'>) => unknown): Seen | undefined {
  const { world, reading } = job.context;
  const tracked = isKnown(root) && reading.left.names >= 0 && listsIndex(job) ? world.tracked?.(root) : undefined;
  if (!tracked) return undefined;
  const inFull = Math.min(tracked.length, Math.max(0, Math.floor(reading.left.entries / 2)));
  reading.left.entries -= inFull;
  reading.left.names -= tracked.length - inFull;
  const found = (relative: string): Omit<Found, 'depth'> => ({ relative, name: baseName(relative), kind: 'file' });
  const rest: string[] = [];
  let [top, folder] = ['', ''];
  let isWatched = (_: string): boolean => true;
  for (const [at, relative] of tracked.entries()) {
    const cut = relative.lastIndexOf('/') + 1;
    if (at >= inFull && (at === inFull || cut !== folder.length || !relative.startsWith(folder))) {
      folder = relative.slice(0, cut);
      isWatched = reading.watch.namesIn(joinPath(root, folder));
    }
    // As in a walk, the top comes first: its files, and one from each folder, show that a command sweeps the project.
    const opens = cut === 0 || top === '' || !relative.startsWith(top);
    if (opens) top = relative.slice(0, relative.indexOf('/') + 1);
    if (opens && reading.left.entries-- > 0) visit(found(relative));
    else if (isWatched(relative.slice(cut))) rest.push(relative);
  }
  for (const relative of rest) visit(found(relative));
  return inFull < tracked.length ? WATCHED : ALL;
}
