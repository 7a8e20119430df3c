import type { z } from 'zod';
import type { Spend } from './budget.ts';
import { packOf } from './extends.ts';
import type { Finder } from './finder.ts';
import { MAX_MISTAKES_SOUGHT } from './limits.ts';
import { mistakesIn, PolicyError, type Problem } from './problems.ts';
import { type DeclaredPolicy, exceptionSchema, policySchema, ruleSchema } from './schema.ts';
import { packsByName } from './shipped-packs.ts';
import { parseYamlFile, type YamlFile, yamlFile } from './yaml-file.ts';

/** A file to load, with what the entry that brought it in says of its rules. */
export interface Wanted {
  readonly file: string;
  readonly audit?: boolean;
  readonly overridable?: boolean;
}

export interface Source extends Wanted {
  readonly yaml: YamlFile;
  /** False when the schema rejected the file. What is valid in it is still checked, so that all errors show at once. */
  readonly whole: boolean;
  readonly declared: Omit<DeclaredPolicy, 'rules' | 'exceptions'> & {
    readonly rules?: readonly Partial<z.output<typeof ruleSchema>>[];
    readonly exceptions?: readonly Partial<z.output<typeof exceptionSchema>>[];
  };
}

/**
 * Reads the files and all that they extend, each once. Where several entries bring one file in, the nearest
 * speaks for it, and of equally near ones the strictest.
 */
export function gather(
  first: readonly Wanted[],
  finder: Finder,
  spend: Spend,
): { sources: Source[]; unparsed: Problem[] } {
  const sources: Source[] = [];
  const unparsed: Problem[] = [];
  const seen = new Set<string>();
  for (let level = first; level.length > 0; ) {
    const next: Wanted[] = [];
    for (const { file } of level) {
      if (seen.has(file)) continue;
      seen.add(file);
      const entries = level.filter((each) => each.file === file);
      const audit = entries.every((each) => each.audit);
      const overridable = entries.every((each) => each.overridable);
      try {
        const source = { file, audit, overridable, ...read(file, finder, spend) };
        sources.push(source);
        next.push(...extendedBy(source, finder, spend));
      } catch (thrown) {
        if (!(thrown instanceof PolicyError)) throw thrown;
        unparsed.push(...thrown.problems);
      }
    }
    level = next;
  }
  return { sources, unparsed };
}

function extendedBy({ file, yaml, declared, audit, overridable }: Source, finder: Finder, spend: Spend): Wanted[] {
  return [declared.extends ?? []].flat().flatMap((entry, at) => {
    const { from, ...flags } = typeof entry === 'string' ? { from: entry } : entry;
    const files =
      yaml.attempt(['extends', at], () => {
        const found = finder.extended(from, file);
        spend(found.join().length);
        return found;
      }) ?? [];
    return files.map((each) => ({ file: each, audit, overridable, ...flags }));
  });
}

function read(file: string, finder: Finder, spend: Spend): Pick<Source, 'yaml' | 'whole' | 'declared'> {
  const pack = packsByName()[packOf(file) ?? ''];
  if (pack) {
    const yaml = yamlFile(file, pack.declared, ([key, at]) => ({
      file,
      line: pack.lines[String(key)]?.[Number(at)] ?? 1,
      column: 1,
    }));
    return { yaml, whole: true, declared: pack.declared };
  }
  const yaml = mistakesIn(file, () => parseYamlFile(file, finder.text(file), spend));
  const declared = yaml.validate(policySchema);
  if (declared) return { yaml, whole: true, declared };
  if (yaml.problems.length >= MAX_MISTAKES_SOUGHT) throw new PolicyError(yaml.problems);
  const entries = (key: string): unknown[] => [(yaml.data as Record<string, unknown>)[key] ?? []].flat();
  const rules = entries('rules').map((rule) => validKeys(ruleSchema, rule));
  const exceptions = entries('exceptions').map((exception) => validKeys(exceptionSchema, exception));
  return { yaml, whole: false, declared: { ...validKeys(policySchema, yaml.data), rules, exceptions } };
}

function validKeys<S extends z.ZodObject>(schema: S, data: unknown): Partial<z.output<S>> {
  const fields = Object.entries(schema.shape).map(([key, field]) => [
    key,
    (field as z.ZodType).safeParse((data as Record<string, unknown> | null)?.[key]).data,
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
