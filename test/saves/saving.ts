// A project in a throwaway home, whose saves are made directly and restored by the built command.
import { execFileSync, spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { stateFolder } from '../../src/agents/claude/locations.ts';
import { DEFAULT_SAVE_LIMITS } from '../../src/model/loss.ts';
import { save } from '../../src/records/saves/save.ts';
import { listRecords, storeOf } from '../../src/records/saves/store.ts';
import { CLI, workspace } from '../support/policy-cli.ts';

export const DAY = 24 * 60 * 60 * 1000;

export function saving(files: Record<string, string> = {}) {
  const made = workspace(files);
  const { home, project, env } = made;
  const state = stateFolder(env);
  const store = storeOf(state, project);
  const at = (path: string) => resolve(project, path);
  const request = ({ files = [], extras = [], limits = {}, ...rest }) => ({
    ...{ project, session: 's', cause: 'call', label: 'rm -rf it', now: new Date(), env, commits: [] },
    ...{ skips: () => false, files: files.map(at), extras: extras.map(at), ...rest },
    limits: { ...DEFAULT_SAVE_LIMITS, ...limits },
  });
  let bundle: string | undefined;

  return {
    ...made,
    state,
    store,
    at,
    save: (options: object) => save(state, request(options)),
    ids: () => listRecords(store).map(({ id }) => id),
    contents: () => readdirSync(join(store, 'contents')),
    remove: (...paths: string[]) => paths.map((path) => rmSync(at(path), { recursive: true })),
    undo: (...args: string[]) => made.policy(['undo', ...args]),
    git: (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: project,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim(),
    /** Node's arguments for a process that makes these saves, and prints their ids or why it could not. */
    saver(...requests: object[]) {
      if (!bundle) {
        bundle = join(home, 'save.cjs');
        const source = join(import.meta.dirname, '../../src/records/saves/save.ts');
        buildSync({ entryPoints: [source], bundle: true, platform: 'node', outfile: bundle });
      }
      const script = `const [bundle, state, requests] = process.argv.slice(1);
        for (const each of JSON.parse(requests))
          try { console.log(require(bundle).save(state, { ...each, now: new Date(), skips: () => false }).id); }
          catch (error) { console.log(error.name, error.message); }`;
      return ['-e', script, bundle, state, JSON.stringify(requests.map(request))];
    },
    /** Whether the process was killed before its `count`-th write, rather than having fewer. */
    diesAt: (count: number, args: string[]) =>
      spawnSync(process.execPath, ['--require', join(import.meta.dirname, 'die-at-write.cjs'), ...args], {
        cwd: project,
        env: { ...env, DIE_AT: String(count) },
      }).signal === 'SIGKILL',
    /** With no file larger than 8 blocks. */
    onFullDisk: (args: string[]) =>
      spawnSync('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, ...args], {
        cwd: project,
        env,
        encoding: 'utf8',
      }),
  };
}

export const UNDO = [CLI, 'undo', '--yes'];

/** All that an undo must bring back, by path. */
export function tree(folder: string, prefix = ''): Record<string, string> {
  const found = {};
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) found[prefix + name] = `-> ${readlinkSync(path)}`;
    else if (stats.isFile()) found[prefix + name] = `${mode} ${readFileSync(path, 'latin1')}`;
    else Object.assign(found, { [`${prefix}${name}/`]: mode }, tree(path, `${prefix}${name}/`));
  }
  return found;
}
