// Where this machine keeps what it has compiled.
import { existsSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { COMPILED_POLICY, stateFolder } from '../../agents/claude/locations.ts';
import type { Environment } from '../../model/world.ts';

const rootIn = (env: Environment): string => `${stateFolder(env)}${sep}compiled`;

/** It mirrors the path of the policy folder, so no two can share one. That folder need not exist on this branch. */
export function cacheFolder(policies: string, env: Environment): string {
  const project = dirname(dirname(policies));
  const real = existsSync(project) ? realpathSync.native(project) : project;
  return `${rootIn(env)}${sep}${real.replace(/^\/|(?<=^\w):/, '')}${policies.slice(project.length)}`;
}

/** Only a policy's own hook leaves this file, so the user has run that hook or `policy compile` here. */
export const isAdopted = (policies: string, env: Environment): boolean =>
  existsSync(`${cacheFolder(policies, env)}${sep}${COMPILED_POLICY}`);

export function forget(policies: string, env: Environment): void {
  rmSync(cacheFolder(policies, env), { recursive: true, force: true });
}

/** Each project that has a cache, with the cache's folder. */
function cachedProjects(env: Environment): { project: string; cache: string }[] {
  const [root, ending] = [rootIn(env), `${sep}.claude${sep}policies`];
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [];
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => {
      const mirrored = name.slice(0, -ending.length);
      return { project: sep === '/' ? `/${mirrored}` : mirrored.replace(/^\w/, '$&:'), cache: join(root, name) };
    });
}

export const adoptedProjects = (env: Environment): string[] =>
  cachedProjects(env).flatMap(({ project, cache }) =>
    existsSync(project) &&
    existsSync(join(cache, COMPILED_POLICY)) &&
    join(project, '.claude') !== dirname(stateFolder(env))
      ? project
      : [],
  );

/** Long enough for a disk that is not always plugged in. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Worktrees come and go, and each has a cache. */
export function forgetDeletedProjects(env: Environment): void {
  for (const { project, cache } of cachedProjects(env)) {
    if (!existsSync(project) && Date.now() - statSync(cache).mtimeMs > KEPT_MS) rmSync(cache, { recursive: true });
  }
}
