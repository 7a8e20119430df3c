import { type Matchers, restricts } from '../model/policy.ts';
import { factsIn, NEVER_BOOLEAN, neverBoolean } from './condition-check.ts';
import { hasMatcher } from './matchers.ts';
import type { DeclaredRule } from './schema.ts';

/** Findings that no rule made go by these. */
const RESERVED_IDS = ['default', 'unreadable', 'limit', 'failure'];

export const MESSAGES = ['reason', 'instead', 'help', 'context'] as const;

/** Keys that are each valid, and make no sense together. Gives the key to blame, with the message. */
export function mistakesIn(declared: Partial<DeclaredRule>, match: Matchers): [string, string][] {
  const { id = '', decision, rewrite, context, interrupt, on, remember } = declared;
  const { set, ...edits } = rewrite ?? {};
  const { except = [], ...positive } = match;
  const checks: [unknown, string, string][] = [
    [RESERVED_IDS.includes(id), 'id', `the id "${id}" is reserved. Choose another.`],
    [
      !hasMatcher(declared),
      'id',
      'the rule has no matcher. Add `command`, `reads`, `writes`, `connects`, `tool` or another.',
    ],
    [!decision && !rewrite && !context, 'id', 'the rule does nothing. Add `decision`, `rewrite` or `context`.'],
    [interrupt && decision !== 'deny', 'interrupt', '`interrupt` needs `decision: deny`.'],
    [
      on && decision !== 'allow' && decision !== 'deny',
      'on',
      'a permission prompt can only be answered with `allow` or `deny`.',
    ],
    [
      remember && !(on && decision === 'allow'),
      'remember',
      '`remember` needs `on: PermissionRequest` and `decision: allow`.',
    ],
    [
      rewrite && decision === 'deny',
      'rewrite',
      'a denied call is not rewritten. Remove `decision`, or say it with `instead`.',
    ],
    [
      rewrite && Object.keys({ ...set, ...edits }).length === 0,
      'rewrite',
      'the rewrite changes nothing. Fill it in, or remove it.',
    ],
    [
      Object.keys(edits).length > 0 && !declared.command,
      'rewrite',
      'editing a command needs a `command` matcher. For other tools, use `set`.',
    ],
    [
      match.when && (!restricts(decision) || declared.unresolved === 'pass') && neverBoolean(match.when),
      'when',
      NEVER_BOOLEAN,
    ],
    [except.some(({ when }) => when && neverBoolean(when)), 'except', NEVER_BOOLEAN],
    [
      hasMatcher(declared) && except.some((each) => coversAll(each, positive)),
      'except',
      '`except` covers all that the rule matches, so nothing is left of it. Narrow it.',
    ],
    [
      factsIn(JSON.stringify(rewrite ?? {})).some((name) => /^[a-z]+\./.test(name)),
      'rewrite',
      'a rewrite inserts its words as they are, and does not fill in "{{ }}". Write the value.',
    ],
    [
      Object.values({ ...edits, ...edits.replace }).some((text) => typeof text === 'string' && OPERATOR.test(text)),
      'rewrite',
      'a rewrite inserts words, and would quote this operator. If it is meant as a word, give the words as a list.',
    ],
  ];
  return [
    ...checks.flatMap(([wrong, key, message]): [string, string][] => (wrong ? [[key, message]] : [])),
    ...MESSAGES.flatMap((key) => factsWithoutMatcher(key, factsIn(declared[key] ?? ''), match)),
    ...factsWithoutMatcher('when', match.when?.facts ?? [], match),
    ...except.flatMap((each) => factsWithoutMatcher('except', each.when?.facts ?? [], match, each)),
  ];
}

const OPERATOR = /(?:^|\s)(?:&&?|\|\|?|;|\d?>\S*|<)(?:\s|$)/;

/** The `except` repeats the rule, or names every tool, or every host of a rule on hosts. */
const coversAll = (except: Matchers, rule: Matchers): boolean =>
  [rule, { tool: ['*'] }, rule.connects && { connects: ['*'] }].some(
    (all) => JSON.stringify(all) === JSON.stringify(except),
  );

/** Some facts tell of what a matcher matched, and are missing without one. */
function factsWithoutMatcher(
  key: string,
  facts: readonly string[],
  ...matchers: readonly Matchers[]
): [string, string][] {
  const roots = facts.map((fact) => fact.split('.')[0]);
  if (roots.includes('file') && !matchers.some(({ files }) => files)) {
    return [[key, '`file` is the file that the rule matched. Add `reads`, `writes`, `deletes` or `touches`.']];
  }
  if ((roots.includes('host') || roots.includes('url')) && !matchers.some(({ connects }) => connects)) {
    return [[key, '`host` and `url` are those that the rule matched. Add `connects: "*"`.']];
  }
  return [];
}
