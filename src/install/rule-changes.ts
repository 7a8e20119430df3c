import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { COMPILED_POLICY } from '../agents/claude/locations.ts';
import type { Site } from '../agents/claude/site.ts';
import { exceptionsTo } from '../engine/match/try-rule.ts';
import type { Layer } from '../model/policy.ts';
import { readLayer } from '../policy/compiled/read.ts';
import { hasOldLayout } from './engine.ts';
import { runPinned } from './pinned-cli.ts';

/** Ids, sorted. */
export interface RuleChanges {
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly changed: readonly string[];
}

/** By id: each rule with its exceptions, less where they are written. */
export type Rules = ReadonlyMap<string, unknown>;

const INCIDENTAL = ['origin', 'layer', 'phase'];

function rulesIn(json: string): Rules {
  const rules: { id: string }[] = JSON.parse(json, (key, value) => (INCIDENTAL.includes(key) ? undefined : value));
  return new Map(rules.map((rule) => [rule.id, rule]));
}

export const rulesOf = (layer: Layer): Rules =>
  rulesIn(
    JSON.stringify(
      layer.policy.allRules().map((rule) => ({ ...rule, exceptions: exceptionsTo(rule, [layer], new Date()) })),
    ),
  );

/** As the version that is installed has them. There are none to be had from one that is damaged. */
export function installedRules(site: Site): Rules | undefined {
  try {
    if (hasOldLayout(site.compiled)) return rulesOf(readLayer(site.scope, join(site.compiled, COMPILED_POLICY)));
    const cwd = site.scope === 'project' ? site.project : site.root;
    return rulesIn(runPinned(site, ['rules', '--json', '--scope', site.scope], { cwd }).stdout);
  } catch {
    return undefined;
  }
}

export const ruleChanges = (before: Rules, after: Rules): RuleChanges => ({
  added: [...after.keys()].filter((id) => !before.has(id)).sort(),
  removed: [...before.keys()].filter((id) => !after.has(id)).sort(),
  changed: [...after.keys()].filter((id) => before.has(id) && !isDeepStrictEqual(before.get(id), after.get(id))).sort(),
});
