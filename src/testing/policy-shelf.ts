import { join } from 'node:path';
import type { Policy, Rule } from '../model/policy.ts';
import { openCompiled, policyFromSources } from '../policy/compiled/encode.ts';
import { loadExtended } from '../policy/load.ts';
import type { Position } from '../policy/problems.ts';

/** Gives the policy that a test file in the folder `from` names, or the default one. */
export type PolicyFor = (names: readonly string[] | undefined, from: string) => Policy;

/** The policies of one test run, each loaded once. The two collections grow as `policyFor` loads. */
interface PolicyShelf {
  readonly policyFor: PolicyFor;
  /** Where each rule stands that came with no pack or package, by id. */
  readonly ownRules: ReadonlyMap<string, Position>;
  readonly sources: ReadonlySet<string>;
}

const isOwn = ({ origin }: Rule): boolean => !/^hookrail:|(?:^|\/)node_modules\//.test(origin.file);

export function policyShelf(defaultFolder: string): PolicyShelf {
  const loaded = new Map<string, Policy>();
  const ownRules = new Map<string, Position>();
  const sources = new Set<string>();

  function load(names: readonly string[] | undefined, folder: string): Policy {
    const policy = names ? openCompiled(loadExtended(names, folder)) : policyFromSources(folder);
    for (const name of Object.keys(policy.sources)) sources.add(join(folder, name));
    const own = policy.allRules().filter(isOwn);
    for (const { id, origin } of own.sort(
      (a, b) => a.origin.file.localeCompare(b.origin.file) || a.origin.line - b.origin.line,
    )) {
      ownRules.set(id, { file: join(folder, origin.file), line: origin.line, column: 1 });
    }
    return policy;
  }

  const policyFor: PolicyFor = (names, from) => {
    const folder = names ? from : defaultFolder;
    const key = JSON.stringify([folder, names]);
    const policy = loaded.get(key) ?? load(names, folder);
    loaded.set(key, policy);
    return policy;
  };
  return { policyFor, ownRules, sources };
}
