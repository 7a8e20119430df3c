import { dirname, join, resolve } from 'node:path';
import { SCOPES, type Scope } from '../../model/policy.ts';
import type { Environment } from '../../model/world.ts';
import { configFolder, projectAround, type ScopeFiles, scopeFiles, settingsFiles } from './locations.ts';
import { FINDER_FOLDER } from './settings/handler.ts';

/** The scopes that a user installs. The managed one comes from a bundle. */
export type OwnScope = Exclude<Scope, 'managed'>;

/** One scope on this machine, as seen from one project. */
export interface Site<S extends Scope = Scope> extends ScopeFiles {
  readonly scope: S;
  readonly project: string;
  readonly env: Environment;
}

export function siteOf<S extends Scope>(scope: S, cwd: string, env: Environment): Site<S> {
  const project = projectAround(cwd, env);
  const files = scopeFiles(scope, project, { ...env, CLAUDE_CONFIG_DIR: resolve(configFolder(env)) });
  return { ...files, scope, project, env };
}

/** The user's scope, with the hook that has no policy of its own and only finds a project's. */
export function finderSite({ project, env }: Site): Site<'user'> {
  const user = siteOf('user', project, env);
  return { ...user, compiled: join(dirname(user.compiled), FINDER_FOLDER) };
}

/** In the home folder, `.claude` is the user scope. */
export const isUserFolder = (site: Site): boolean =>
  site.scope === 'project' && site.root === resolve(configFolder(site.env));

/** Highest first. */
export const sitesAround = (cwd: string, env: Environment): Site[] =>
  SCOPES.map((scope) => siteOf(scope, cwd, env)).filter((site) => !isUserFolder(site));

/** The site that a command may change. */
export function ownSite(scope: OwnScope, cwd: string, env: Environment): Site<OwnScope> {
  const site = siteOf(scope, cwd, env);
  if (!isUserFolder(site)) return site;
  throw new Error(`${site.root} holds your user settings, not a project's. Go to a project, or add --scope user.`);
}

/** The scope's settings files, lowest precedence first. */
export const settingsPaths = ({ project, env, root }: Site): string[] =>
  [...new Set(settingsFiles(project, env).map((file) => resolve(file)))].filter((file) =>
    [root, join(root, 'managed-settings.d')].includes(dirname(file)),
  );
