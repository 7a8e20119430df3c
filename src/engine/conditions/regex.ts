import type { RE2JS } from 're2js';
import { cached } from '../../model/cached.ts';
import type { Budget } from '../../model/limits.ts';
import { costOfRegex } from '../limits.ts';

/** Users' regular expressions run on RE2, whose time is linear in the text. It loads on first use. */

const compiled = new Map<string, RE2JS>();

export type CompileRegex = (source: string) => RE2JS;

export async function loadRegex(): Promise<CompileRegex> {
  const { RE2JS } = await import('re2js');
  return (source) => cached(compiled, source, () => RE2JS.compile(source, RE2JS.MULTILINE));
}

export async function regexMatches(sources: readonly string[], text: string, budget: Budget): Promise<boolean> {
  const compile = await loadRegex();
  return sources.some((source) => {
    budget.spend(costOfRegex(text));
    return compile(source).test(text);
  });
}
