import { dirname, join } from 'node:path';
import type { Policy, Rule } from '../model/policy.ts';
import { openCompiled, policyFromSources } from '../policy/compiled/encode.ts';
import { isPersonal, isPolicyFile } from '../policy/compiled/sources.ts';
import { loadExtended } from '../policy/load.ts';
import type { Position } from '../policy/problems.ts';

/** Gives the policy that the test file `from` names, or the default one. Only a personal test sees personal files. */
export type PolicyFor = (names: readonly string[] | undefined, from: string) => Policy;

/** The policies of one test run, each loaded once. The two collections grow as `policyFor` loads. */
interface PolicyShelf {
  readonly policyFor: PolicyFor;
  /** Where each rule stands that came with no pack or package, by id. */
  readonly ownRules: ReadonlyMap<string, Position>;
  readonly sources: ReadonlySet<string>;
}

const isOwn = ({ origin }: Rule): boolean => !/^hookrail:|(?:^|\/)node_modules\//.test(origin.file);

export function policyShelf(folder: string): PolicyShelf {
  const loaded = new Map<string, Policy>();
  const ownRules = new Map<string, Position>();
  const sources = new Set<string>();

  function load(names: readonly string[] | undefined, from: string): Policy {
    const shared = !isPersonal(from);
    const policy = names
      ? openCompiled(loadExtended(names, folder, { from, shared, higherRules: () => [] }))
      : policyFromSources(folder, { shared });
    for (const name of Object.keys(policy.sources).filter(isPolicyFile)) sources.add(join(folder, name));
    const own = policy.allRules().filter(isOwn);
    for (const { id, origin } of own.sort(
      (a, b) => a.origin.file.localeCompare(b.origin.file) || a.origin.line - b.origin.line,
    )) {
      ownRules.set(id, { file: join(folder, origin.file), line: origin.line, column: 1 });
    }
    return policy;
  }

  const policyFor: PolicyFor = (names, from) => {
    const key = JSON.stringify([names && dirname(from), names, isPersonal(from)]);
    const policy = loaded.get(key) ?? load(names, from);
    loaded.set(key, policy);
    return policy;
  };
  return { policyFor, ownRules, sources };
}
