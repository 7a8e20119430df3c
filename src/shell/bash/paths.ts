import { resolvePath } from '../../model/path.ts';
import type { World } from '../../model/world.ts';

export interface ShellWorld extends World {
  /** Under WSL: whether a path is the Linux system's own, rather than one of this machine. */
  readonly isGuestPath?: (path: string) => boolean;
}

/** The path that a word of Bash names. Git Bash mounts the user's temporary folder on /tmp. */
export function bashPath(world: ShellWorld, cwd: string, spelled: string): string {
  const { style, temp, isGuestPath } = world;
  const inGuest = isGuestPath && !/^[a-z]:/i.test(spelled) && (spelled[0] === '/' || cwd[0] === '/');
  const linux = inGuest ? resolvePath('posix', cwd[0] === '/' ? cwd : '/', spelled) : undefined;
  if (linux !== undefined)
    return isGuestPath?.(linux) ? linux : resolvePath(style, cwd, spelled.startsWith('//') ? spelled : linux);
  const mounted = style === 'windows' && `${spelled}/`.startsWith('/tmp/');
  return resolvePath(style, cwd, mounted ? temp[0] + spelled.slice('/tmp'.length) : pastProcLinks(spelled));
}

/** `/proc/self/cwd` and `/proc/self/root` are links whose targets depend on the process that asks. */
export function pastProcLinks(spelled: string): string {
  const [link, name] = (spelled.includes('proc/') && /^\/+proc\/+[^/]+\/+(cwd|root)(?=\/|$)/.exec(spelled)) || [];
  if (!link) return spelled;
  return name === 'cwd' ? `.${spelled.slice(link.length)}` : pastProcLinks(spelled.slice(link.length) || '/');
}
