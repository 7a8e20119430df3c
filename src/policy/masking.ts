import type { Masking } from '../model/policy.ts';
import { regexSize, type Spend, spelledSize } from './budget.ts';
import type { Source } from './gather.ts';
import { compileContent, compileTool } from './matchers.ts';
import { compilePath } from './path-pattern.ts';
import { Mistake } from './problems.ts';

/** The `mask` of all files, joined. */
export function maskingOf(sources: readonly Source[], spend: Spend): Masking | undefined {
  const given = sources.filter(({ audit, declared }) => declared.mask && !audit);
  if (given.length === 0) return undefined;

  const globs = <T>(key: 'exceptTools' | 'exceptPaths', compile: (text: string) => T[]): T[] =>
    given.flatMap(({ yaml, declared }) =>
      [declared.mask?.[key] ?? []].flat().flatMap(
        (text, at) =>
          yaml.attempt(['mask', key, at], () => {
            spend(spelledSize(text));
            return compile(text);
          }) ?? [],
      ),
    );

  const patterns = given.flatMap(({ yaml, declared }) =>
    Object.entries(declared.mask?.patterns ?? {}).flatMap(
      ([name, source]) =>
        yaml.attempt(['mask', 'patterns', name], () => {
          if (!/^\w[\w-]{0,63}$/.test(name)) throw new Mistake('a name is up to 64 letters, digits, "_" and "-".');
          spend(regexSize(source));
          return { name, source: compileContent(source) };
        }) ?? [],
    ),
  );
  return { patterns, exceptTools: globs('exceptTools', compileTool), exceptPaths: globs('exceptPaths', compilePath) };
}
