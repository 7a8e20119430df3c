import { dirname } from 'node:path';
import { gitEnvironment } from '../../machine/git/process.ts';

const TIMEOUT_MS = 15_000;

interface Options {
  readonly input?: string | Uint8Array;
  readonly maxBuffer?: number;
  readonly timeout?: number;
}

/**
 * Like `askGit`, but with bytes in and out, and it throws git's own complaint. No hook or other program that the
 * repository names is run.
 */
export function runGit(folder: string, args: readonly string[], env: NodeJS.ProcessEnv, options?: Options): Buffer {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const settings = ['core.fsmonitor=', 'core.hooksPath=/dev/null', 'log.showSignature=false'];
  const { status, stdout, stderr, error } = spawnSync(
    'git',
    ['-C', folder, ...settings.flatMap((setting) => ['-c', setting]), ...args],
    {
      cwd: dirname(process.execPath),
      env: gitEnvironment(env),
      maxBuffer: Number.POSITIVE_INFINITY,
      timeout: TIMEOUT_MS,
      windowsHide: true,
      ...options,
    },
  );
  if (status === 0 && !error) return stdout;
  throw error ?? new Error(`git ${args[0]} failed: ${stderr.toString().trim().split('\n')[0]}`);
}

export const linesOf = (output: Buffer): string[] => output.toString().split('\n').filter(Boolean);

/** Each ref's full name, with the object that it names. */
export const refsIn = (repository: string, env: NodeJS.ProcessEnv): Map<string, string> =>
  new Map(
    linesOf(runGit(repository, ['for-each-ref', '--format=%(refname) %(objectname)'], env)).map(
      (line) => line.split(' ') as [string, string],
    ),
  );
