// Hooks of different scopes run side by side and cannot see each other, so each judges all layers, and they agree.
import { existsSync, realpathSync } from 'node:fs';
import { basename, resolve, sep } from 'node:path';
import { COMPILED_POLICY, scopeFiles } from '../agents/claude/locations.ts';
import { offPathNotice } from '../agents/claude/settings/handler.ts';
import { type Layer, SCOPES, type Scope } from '../model/policy.ts';
import type { Environment } from '../model/world.ts';
import { cachedLayer, type Wanted } from '../policy/compiled/cache.ts';
import { isAdopted } from '../policy/compiled/cache-folder.ts';
import { installedAs } from '../policy/compiled/layers.ts';
import { readLayer, UnusablePolicy } from '../policy/compiled/read.ts';
import type { InForce, Notice } from './hook.ts';
import { projectAbove, projectAt } from './project.ts';

/** The hook that is running. */
export interface Installed {
  readonly scope: Scope;
  /** The real path of the folder that its settings name. */
  readonly home: string;
  /** Tells its packs and its compiler from those of another version. */
  readonly engine: string;
  /** A bundle's policy comes with it. */
  bundled?(): Layer;
  /** Compile its own policy, however the cache looks. */
  readonly afresh?: boolean;
}

export function inForce(hook: Installed, start: string, env: Environment): InForce {
  const project = hook.scope === 'project' ? projectAt(resolve(start)) : projectAbove(resolve(start), env);
  const offPath = offPathNotice(env);
  const notices: Notice[] = offPath ? [{ text: offPath, oncePerSession: true }] : [];
  const policiesOf = (folder: string): string => scopeFiles('project', folder, env).policies;

  function fromSources(scope: Scope, policies: string, how: Partial<Wanted>, hookless = false): Layer {
    const { twin, holder } = scope === 'project' && project ? project : { twin: undefined, holder: undefined };
    const alsoFrom = twin && twin !== holder ? policiesOf(twin) : undefined;
    const { layer, failure } = cachedLayer({ scope, policies, engine: hook.engine, own: false, alsoFrom, ...how }, env);
    if (!layer)
      throw new UnusablePolicy(`The ${scope} policy does not compile. Ask the user to correct it.\n${failure}`);
    if (failure !== undefined) notices.push(hookless ? absence(policies) : mistake(scope, failure));
    return layer;
  }

  function ownLayer(): Layer {
    if (hook.bundled) return hook.bundled();
    const { compiled, policies } = scopeFiles(hook.scope, start, env);
    // The home of a hook whose folder is a link is somewhere else.
    const isExpected = compiled === hook.home || (existsSync(compiled) && realpathSync.native(compiled) === hook.home);
    const folder = isExpected ? policies : resolve(hook.home, '../../policies');
    return fromSources(hook.scope, folder, { own: true, afresh: hook.afresh });
  }

  function otherLayer(scope: Scope, untrusted: boolean): Layer | undefined {
    if (scope === 'project' && !project) return undefined;
    const files = scopeFiles(scope, project?.holder ?? start, env);
    const form = installedAs(scope, files);
    if (form === 'compiled') return readLayer(scope, files.compiled + sep + COMPILED_POLICY, untrusted);
    return form || scope === 'project' ? fromSources(scope, files.policies, { untrusted }, !form) : undefined;
  }

  // A user's hook in any other folder has no policy of its own. It stands in for the hook of an adopted project.
  const finder = hook.scope === 'user' && basename(hook.home) !== 'policy';
  const standsIn =
    finder && [project?.holder, project?.twin].some((place) => place && isAdopted(policiesOf(place), env));
  const layers = SCOPES.flatMap((scope, rank): Layer | [] => {
    if (scope === hook.scope && !finder) return ownLayer();
    if (rank > SCOPES.indexOf(hook.scope)) return otherLayer(scope, !standsIn) ?? [];
    // When the project is the home folder, its .claude is the user's.
    if (scope === 'user' && !finder && scopeFiles(scope, start, env).policies === policiesOf(start)) return [];
    try {
      return otherLayer(scope, false) ?? [];
    } catch {
      // A higher layer has a hook of its own, which may be newer than this one, and which refuses if it must.
      return [];
    }
  });
  // With no layer above it, a repository that the user has only cloned could otherwise approve its own calls.
  if (layers[0]?.untrusted) layers[0] = { ...layers[0], onlyRestricts: true };
  return { project: project?.root === resolve(start) ? undefined : project?.root, layers, notices };
}

const mistake = (scope: Scope, failure: string): Notice => ({
  text: `hookrail: the ${scope} policy does not compile, so the last good one holds.\n${failure}`,
});

const absence = (policies: string): Notice => ({
  text:
    `hookrail: this checkout has no policy in ${policies}, so the last one that was there holds. ` +
    'If the project has dropped hookrail, run `policy uninstall` in it.',
  oncePerSession: true,
});
