import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src/machine/package-files.ts';
import { tempFolder, writeFiles } from './files.ts';

export const CLI = join(PACKAGE_ROOT, 'dist', 'cli.js');

/** A throwaway home with the project `app` in it. Paths are from the project, so the user's files are at `../.claude`. */
export function workspace(files: Record<string, string> = {}) {
  const home = tempFolder();
  const project = join(home, 'app');
  mkdirSync(project);
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TZ: 'UTC' };

  const write = (more: Record<string, string>) => writeFiles(project, more);
  write(files);

  /** Runs the built `policy` command. */
  function policy(args: string[], options: { cwd?: string; env?: object; input?: string } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
      cwd: join(project, options.cwd ?? '.'),
      env: { ...env, ...options.env },
      input: options.input,
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    return { status, stdout, stderr };
  }
  return { home, project, env, write, policy, read: (name: string) => readFileSync(join(project, name), 'utf8') };
}

export const SAMPLE_POLICY = `rules:
  - id: no-force
    command: git push --force
    decision: deny
    reason: It overwrites work.
  - id: not-on-main
    command: git commit
    when: git.branch = "main"
    decision: ask
    reason: This commits to {{ git.branch }}.
  - id: use-pnpm
    command: npm install
    rewrite: { program: pnpm }
    reason: We use pnpm.
  - id: frozen
    writes: db/**
    when: file.exists
    decision: deny
    reason: Applied migrations stay.
`;
