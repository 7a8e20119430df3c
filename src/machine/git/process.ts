/** For what only git can tell. It takes no lock, changes nothing, and runs no program that a repository names. */

const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
const TIMEOUT_MS = 5_000;

/** What the command prints, or `undefined` where git is missing, refuses or fails. */
export function askGit(folder: string, args: readonly string[], env: NodeJS.ProcessEnv): string | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout } = spawnSync('git', ['-C', folder, '-c', 'core.fsmonitor=', ...args], {
    // Windows, and a relative entry of PATH, would find a `git` in the working folder.
    cwd: process.getBuiltinModule('node:path').dirname(process.execPath),
    // A partial clone fetches what it lacks, by a transport that its settings choose.
    env: { ...env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}
