// Which layers are installed, and where each one's compiled policy is.
import { statSync } from 'node:fs';
import { sep } from 'node:path';
import {
  COMPILED_POLICY,
  ENGINE_ARCHIVE,
  HOOK_ENTRY,
  type ScopeFiles,
  scopeFiles,
} from '../../agents/claude/locations.ts';
import type { Layer, Rule, Scope } from '../../model/policy.ts';
import type { Environment } from '../../model/world.ts';
import { cacheFolder } from './cache-folder.ts';
import { readLayer } from './read.ts';

/**
 * A managed bundle comes `compiled`, as did every policy of hookrail 0.1. Any other is compiled from its `sources`.
 * A hook that has lost a file still counts, so that deleting one does not lift the layer's rules.
 */
export function installedAs(scope: Scope, { compiled }: ScopeFiles): 'compiled' | 'sources' | undefined {
  const has = (name: string): boolean => statSync(compiled + sep + name, { throwIfNoEntry: false }) !== undefined;
  try {
    if (!has('')) return undefined;
    if (scope !== 'managed' && has(ENGINE_ARCHIVE)) return 'sources';
    if (has(COMPILED_POLICY)) return 'compiled';
    return has(HOOK_ENTRY) ? (scope === 'managed' ? 'compiled' : 'sources') : undefined;
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'ENOTDIR' ? undefined : 'compiled';
  }
}

/** The policy that the scope's hook last went by, if it can be read. */
export function installedLayer(scope: Scope, files: ScopeFiles, env: Environment): Layer | undefined {
  const form = installedAs(scope, files);
  try {
    const folder = form === 'sources' ? cacheFolder(files.policies, env) : files.compiled;
    const layer = form && readLayer(scope, folder + sep + COMPILED_POLICY);
    layer?.policy.allRules();
    return layer;
  } catch {
    return undefined;
  }
}

/** The rules of installed higher layers that an exception in the policy folder could reach. */
export function overridableElsewhere(policies: string, env: Environment): Rule[] {
  return (['managed', 'user'] as const).flatMap((scope) => {
    const files = scopeFiles(scope, '', env);
    const layer = files.policies === policies ? undefined : installedLayer(scope, files, env);
    return layer?.policy.allRules().filter(({ overridable }) => overridable) ?? [];
  });
}
