import { resolvePath } from '../../model/path.ts';
import type { FileAccess, Shell, Word } from '../../model/step.ts';
import type { World } from '../../model/world.ts';
import { bashPath, pastProcLinks } from '../../shell/bash/paths.ts';
import type { RunContext } from '../context.ts';
import { MAX_MATCHES, MAX_PATH_LENGTH } from '../limits.ts';
import { linesOf } from '../words.ts';
import { EVERYTHING, expandGlob, holesFor } from './expand.ts';

/** Where a word's path is looked up. */
export interface PathBase {
  readonly cwd: string;
  readonly shell: Shell;
  readonly context: RunContext;
}

/** One of the paths that a word stands for. */
export interface Located extends Pick<FileAccess, 'path' | 'absent' | 'recursive'> {
  readonly spelled: string;
}

export const withHome = (spelled: string, { home }: World): string =>
  spelled === '~' || spelled.startsWith('~/') || spelled.startsWith('~\\') ? home + spelled.slice(1) : spelled;

/** For programs and tools that expand a `~` themselves. */
export const pathFrom = (cwd: string, spelled: string, world: World): string =>
  resolvePath(world.style, cwd, pastProcLinks(withHome(spelled, world)));

/** Bash has expanded `~` by now. PowerShell leaves that to the command, and takes either slash everywhere. */
export const absolute = (spelled: string, { cwd, shell, context: { world } }: PathBase): string =>
  shell === 'bash'
    ? bashPath(world, cwd, spelled)
    : world.isGuestPath
      ? bashPath(world, cwd, withHome(spelled, world))
      : pathFrom(cwd, spelled.replaceAll('\\', '/'), world);

/** Paths that are the process's own streams, or hold nothing. */
export function isStream(path: string): boolean {
  if (path.startsWith('/proc/self/fd/') || path.startsWith('/dev/fd/'))
    return !path.includes('/', path.indexOf('/fd/') + 4);
  return (
    path.startsWith('/dev/') &&
    ['null', 'zero', 'random', 'urandom', 'stdin', 'stdout', 'stderr', 'tty'].includes(path.slice(5))
  );
}

/** The same, as the word is spelled: Windows gives `/dev/null` a drive, and has `NUL` in every folder. */
export const namesStream = (text: string, { context, shell }: PathBase): boolean =>
  isStream(text) ||
  ((context.world.style === 'windows' || shell === 'cmd') && ['nul', 'con', 'nul:'].includes(text.toLowerCase()));

/** The paths that a word names, with its glob expanded. */
export function locate(word: Word, base: PathBase): Located[] {
  const { text, glob } = word;
  const { context, cwd, shell } = base;
  if (text === '' || text.length > MAX_PATH_LENGTH) return [];
  const one = (spelled: string): Located => {
    const whole = spelled.endsWith(EVERYTHING);
    const path = absolute(whole ? spelled.slice(0, 1 - EVERYTHING.length) : spelled, base);
    return whole
      ? { spelled, path, recursive: true }
      : context.disk.absent.has(path)
        ? { spelled, path, absent: true }
        : { spelled, path };
  };
  // `head -1` is known only to print some of its lines, so each of them may be the path.
  if (glob === undefined) return (word.from?.length ? linesOf(text) : [text]).map(one);

  const pattern = shell === 'bash' ? glob : withHome(glob, context.world);
  const matches = expandGlob(pattern, cwd, context, shell !== 'bash', MAX_MATCHES);
  if (!matches) return [one(holesFor(pattern))];
  if (matches.length > 0) return matches.map(one);
  // The shell hands on a glob that matches nothing, and `app/[id]` may well be a name.
  return [context.disk.kind(one(text).path) ? one(text) : { ...one(holesFor(pattern)), absent: true }];
}
