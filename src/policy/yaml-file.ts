import { dirname, resolve } from 'node:path';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { type Spend, spendOn } from './budget.ts';
import { diskFrom } from './disk.ts';
import { MAX_MISTAKES_SOUGHT, MAX_YAML_ALIASES } from './limits.ts';
import { CONFLICT_MARKER, Mistake, mistakesIn, PolicyError, type Position, type Problem } from './problems.ts';
import { explainIssues } from './schema-issues.ts';

export type Path = readonly PropertyKey[];

/** A YAML file that knows where each of its values stands, and collects what is wrong with them. */
export interface YamlFile<T = unknown> {
  readonly file: string;
  readonly data: T;
  readonly problems: Problem[];
  /** Where the value at `path` stands, or its key; failing that, the nearest value around it. */
  positionOf(path: Path, part?: 'key' | 'value'): Position;
  report(path: Path, message: string, part?: 'key' | 'value'): void;
  /** Reports a `Mistake` that `work` throws, and then gives `undefined`. */
  attempt<R>(path: Path, work: () => R): R | undefined;
  /** Reports every way in which the data differs from the schema. */
  validate<S extends z.ZodType>(schema: S): z.output<S> | undefined;
}

const HINTS: Readonly<Record<string, string>> = {
  MULTIPLE_DOCS: 'a second YAML document starts here. Give it a file of its own, or remove the "---".',
  BLOCK_AS_IMPLICIT_KEY: 'this reads as a nested key. Check the indentation, or quote a value that holds ": ".',
};

/** Throws `PolicyError` for a file that is not YAML at all. */
export function parseYamlFile(file: string, text: string, spend: Spend = () => {}): YamlFile {
  // A failed save leaves this, and must not pass for a file with no rules.
  if (text.trim() === '')
    throw wholeFileError(file, 'the file is empty. Restore it, remove it, or put a comment in it.');
  const conflict = text.search(CONFLICT_MARKER);
  if (conflict >= 0) {
    const line = text.slice(0, conflict).split('\n').length;
    const message = 'this is a merge conflict. Keep the lines that you want, and remove the markers.';
    throw new PolicyError([{ file, line, column: 1, message }]);
  }
  spend(text.length);
  const lineCounter = new LineCounter();
  // The parser's own search for repeated keys takes quadratic time.
  const options = { lineCounter, prettyErrors: false, merge: true, logLevel: 'error', uniqueKeys: false } as const;
  const document = parseDocument(text, options);
  const placeAt = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(line, 1), column: col };
  };
  const problems = syntaxProblems(document, text, spend).map(([offset, message]) => ({ ...placeAt(offset), message }));
  if (problems.length > 0) throw new PolicyError(problems);

  const data = dataOf(document, file);
  spendOn(data, spend);
  return yamlFile(file, data, (path, part = 'value') => placeAt(offsetOf(document, path, part)));
}

export function yamlFile(file: string, data: unknown, positionOf: YamlFile['positionOf']): YamlFile {
  const problems: Problem[] = [];
  const yaml: YamlFile = {
    file,
    data,
    problems,
    positionOf,
    report(path, message, part) {
      if (problems.length < MAX_MISTAKES_SOUGHT) problems.push({ ...yaml.positionOf(path, part), message });
    },
    attempt(path, work) {
      if (problems.length >= MAX_MISTAKES_SOUGHT) return undefined;
      try {
        return work();
      } catch (thrown) {
        if (!(thrown instanceof Mistake)) throw thrown;
        yaml.report(path, thrown.message);
        return undefined;
      }
    },
    validate(schema) {
      const result = schema.safeParse(yaml.data, { reportInput: true });
      if (result.success) return result.data;
      for (const { path, message, part } of explainIssues(result.error.issues.slice(0, MAX_MISTAKES_SOUGHT), schema))
        yaml.report(path, message, part);
      return undefined;
    },
  };
  return yaml;
}

/** Throws `PolicyError` unless the file fits the schema. */
export function readYamlFile<S extends z.ZodType>(file: string, schema: S): YamlFile<z.output<S>> {
  const path = resolve(file);
  const text = mistakesIn(file, () => diskFrom(dirname(path), {}).text(path));
  const yaml = parseYamlFile(file, text);
  const data = yaml.validate(schema);
  if (data === undefined) throw new PolicyError(yaml.problems);
  return { ...yaml, data };
}

const wholeFileError = (file: string, message: string): PolicyError =>
  new PolicyError([{ file, line: 1, column: 1, message }]);

function dataOf(document: Document, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: MAX_YAML_ALIASES }) ?? {};
  } catch (thrown) {
    throw wholeFileError(file, (thrown as Error).message);
  }
}

/** What pasting from a page or a chat leaves behind. The parser trips over these later, and blames something else. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/^```/m, "this is Markdown's code fence, not YAML. Remove it."],
  [/^[ \t]*\t/m, 'YAML does not allow tabs in indentation. Use spaces.'],
  [/(?<=^ *|[:-])[\u00A0\u2000-\u200B\u202F\u3000]/m, 'this only looks like a space. Type a plain one in its place.'],
];

const ALIAS_SEARCH_SPEEDUP = 20;

function repeatedKeys(pairs: readonly { key: unknown }[]): [number, string][] {
  const seen = new Set<unknown>();
  return pairs.flatMap(({ key }): [number, string][] => {
    if (!isScalar(key)) return [];
    const repeated = seen.has(key.value);
    seen.add(key.value);
    const message = 'this key is given twice. Merge the two, or start a new entry with "- ".';
    return repeated ? [[key.range?.[0] ?? 0, message]] : [];
  });
}

function syntaxProblems(document: Document, text: string, spend: Spend): [number, string][] {
  const found = document.errors.map(({ pos, code, message }): [number, string] => [
    pos[0],
    HINTS[code] ?? `${message}. If the value is plain text, put it in quotes.`,
  ]);
  const pasted = PASTED.filter(([sign]) => found.length > 0 && sign.test(text));
  if (pasted.length > 0) return pasted.map(([sign, message]) => [text.search(sign), message]);
  visit(document, {
    Node(_, node, ancestors) {
      const at = node.range?.[0] ?? 0;
      if (isMap(node)) found.push(...repeatedKeys(node.items));
      if (isAlias(node)) {
        // Each alias costs a search of the whole document.
        spend(text.length / ALIAS_SEARCH_SPEEDUP);
        const target = node.resolve(document);
        if (!target) found.push([at, `YAML reads *${node.source} as an alias. Put it in quotes: "*${node.source}".`]);
        else if (ancestors.includes(target))
          found.push([at, `the alias *${node.source} stands inside its own anchor.`]);
      } else if (node.tag !== undefined) {
        found.push([
          at,
          'YAML reads a leading "!" as a tag and drops it. To negate, use `except`, or $not() in `when`.',
        ]);
      }
    },
  });
  return found;
}

function offsetOf(document: Document, path: Path, part: 'key' | 'value'): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const [depth, step] of path.entries()) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[step as number] : pair?.value;
    const empty = isScalar(node) && node.value === null;
    const shown = pair && (empty || (part === 'key' && depth === path.length - 1)) ? pair.key : node;
    if (!isNode(shown)) break;
    offset = shown.range?.[0] ?? offset;
  }
  return offset;
}
