import { FRESH } from '../../model/text.ts';
import type { World } from '../../model/world.ts';
import type { ShellWorld } from '../../shell/bash/paths.ts';

const HOME = `/home/${FRESH}`;

export const REMOTE_CWD = `/${FRESH}/${FRESH}`;

/** Another machine or a container, of which nothing is known but that it has a home and a working folder. */
export const remoteWorld = (local: World): World => ({
  style: 'posix',
  caseSensitive: true,
  home: HOME,
  config: `${HOME}/${FRESH}`,
  project: REMOTE_CWD,
  temp: ['/tmp', '/var/tmp'],
  worktrees: () => [],
  env: (name) => (name === 'HOME' ? HOME : undefined),
  now: () => local.now(),
  kind: () => undefined,
  list: () => [],
  read: () => undefined,
  realPath: (path) => path,
  repository: () => undefined,
});

/** WSL has a home and a root of its own, and shares the working folder and the drives under /mnt with this machine. */
export function guestWorld(local: World, cwd: string): ShellWorld {
  const isGuestPath = (path: string): boolean =>
    /^\/(?!\/|mnt\/[a-z](?:\/|$))/.test(path) &&
    ![cwd, local.project].some(
      (shared) => `${path}/`.startsWith(`${shared}/`) || (path !== '/' && shared.startsWith(`${path}/`)),
    );
  return {
    ...local,
    isGuestPath,
    home: HOME,
    env: (name) => (name === 'HOME' ? HOME : undefined),
    read: (path, limit, part) => (isGuestPath(path) ? undefined : local.read(path, limit, part)),
  };
}
