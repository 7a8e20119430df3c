import { isDeepStrictEqual } from 'node:util';
import type { Verdict } from '../model/verdict.ts';
import type { TestCase } from './test-file.ts';

export interface Failure {
  readonly message: string;
  /** Lines that start with `- ` for what was expected, `+ ` for what came, or two spaces. */
  readonly diff?: readonly string[];
  /** It is the golden file that differs, and no claim. */
  readonly golden?: boolean;
}

/** Each of the author's claims that the verdict does not bear out. */
export function brokenClaims(claims: TestCase, { decision, findings, updatedInput }: Verdict): Failure[] {
  const matched = (id: string): boolean => findings.some(({ rule }) => rule === id);
  const failures: Failure[] = [
    ...(decision === claims.expect ? [] : [{ message: `expected ${claims.expect}, got ${decision}` }]),
    ...claims.rule.filter((id) => !matched(id)).map((id) => ({ message: `expected ${id} to match` })),
    ...claims.nearMiss.filter(matched).map((id) => ({ message: `expected ${id} not to match` })),
  ];

  const { rewritten, context } = claims;
  if (rewritten !== undefined) {
    const wanted = typeof rewritten === 'string' ? { command: rewritten } : rewritten;
    const got = Object.fromEntries(Object.keys(wanted).map((key) => [key, updatedInput?.[key]]));
    if (!updatedInput) failures.push({ message: 'expected a rewrite, got none' });
    else if (!isDeepStrictEqual(wanted, got))
      failures.push({ message: 'the rewrite differs', diff: diffOf(wanted, got) });
  }
  if (context !== undefined && !findings.some((each) => !each.audit && each.context?.includes(context))) {
    failures.push({ message: `expected context that holds ${JSON.stringify(context)}` });
  }
  return failures;
}

/** The fields of two JSON values that differ, line by line. */
export function diffOf(expected: unknown, actual: unknown): string[] {
  const [before, after] = [new Map(leavesOf(expected, '')), new Map(leavesOf(actual, ''))];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((path) => {
    const [was = [], is = []] = [before.get(path), after.get(path)];
    if (isDeepStrictEqual(was, is)) return [];
    let start = 0;
    while (start < was.length && was[start] === is[start]) start++;
    let end = 0;
    while (end < Math.min(was.length, is.length) - start && was.at(-1 - end) === is.at(-1 - end)) end++;
    const changed = (sign: string, lines: string[]): string[] =>
      lines.slice(start, lines.length - end).map((line) => `${sign}   ${line}`);
    return [`  ${path}:`, ...changed('-', was), ...changed('+', is)];
  });
}

function leavesOf(value: unknown, path: string): [string, string[]][] {
  if (value === undefined || (value === null && path === '')) return [];
  if (typeof value === 'string') return [[path, value.split('\n')]];
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length === 0) return [[path, [JSON.stringify(value)]]];
  return entries.flatMap(([key, inner]) => leavesOf(inner, path ? `${path}.${key}` : key));
}
