import type { z } from 'zod';
import { suggestion } from './suggest.ts';

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

interface Explained {
  readonly path: Path;
  readonly message: string;
  readonly part?: 'key';
}

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  array: 'a list',
  object: 'a map',
  record: 'a map',
  boolean: 'true or false',
  number: 'a number',
};

/** Words zod's issues for someone who is looking at YAML. They must have been made with `reportInput`. */
export function explainIssues(issues: readonly Issue[], schema: z.ZodType, above: Path = []): Explained[] {
  return issues.flatMap((issue): Explained[] => {
    const path = [...above, ...issue.path];
    const key = path.findLast((step) => typeof step === 'string');
    const name = key === undefined ? 'the file' : `"${key}"`;
    const at = (message: string): Explained[] => [{ path, message }];
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.map((unknown) => ({
          path: [...path, unknown],
          message: `unknown key "${unknown}".${suggestion(unknown, keysAt(schema, path))}`,
          part: 'key',
        }));
      case 'invalid_union': {
        // The author meant the form whose outer shape fits.
        const misfit = ({ path, code }: Issue): boolean =>
          path.length === 0 && (code === 'invalid_type' || code === 'invalid_value');
        const meant = issue.errors.filter((branch) => !branch.some(misfit)).sort((a, b) => a.length - b.length)[0];
        const misfits = issue.errors.flatMap((branch) => branch.find(misfit) ?? []);
        return meant ? explainIssues(meant, schema, path) : at(mismatch(name, issue.input, misfits));
      }
      case 'invalid_type':
      case 'invalid_value':
        return at(mismatch(name, issue.input, [issue]));
      case 'too_small':
        if (Number(issue.minimum) === 1) return at(`${name} is empty. Give it a value, or remove it.`);
        return at(`${name}: ${issue.message}.`);
      case 'invalid_key':
        return [{ path, message: issue.issues[0]?.message ?? issue.message, part: 'key' }];
      default:
        return at(issue.message);
    }
  });
}

function mismatch(name: string, input: unknown, wanted: readonly Issue[]): string {
  if (input === undefined) return `${name} is missing.`;
  if (input === null)
    return `${name} is empty. Give it a value, or remove it. A value such as ~, null or #1 needs quotes.`;
  const values = wanted.flatMap((issue) => (issue.code === 'invalid_value' ? issue.values.map(String) : []));
  const kinds = wanted.flatMap((issue) =>
    issue.code === 'invalid_type' ? (KINDS[issue.expected] ?? issue.expected) : [],
  );
  const shown = typeof input === 'object' ? KINDS[Array.isArray(input) ? 'array' : 'object'] : JSON.stringify(input);
  if (values.includes(String(input))) return `${name} cannot be ${shown}. Write it without quotes.`;
  if (values.length > 0) return `${name} cannot be ${shown}.${suggestion(String(input), values)}`;
  const hint = kinds.includes('text') && !Array.isArray(input) ? ' If it is meant as text, put it in quotes.' : '';
  return `${name} must be ${[...new Set(kinds)].join(' or ') || 'something else'}, not ${shown}.${hint}`;
}

/** The keys that a map at `path` may have. */
function keysAt(schema: z.core.$ZodType, path: Path): string[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const [step, ...rest] = path;
  switch (def.type) {
    case 'object': {
      if (step === undefined) return Object.keys(def.shape);
      const field = def.shape[step as string];
      return field ? keysAt(field, rest) : [];
    }
    case 'array':
      return typeof step === 'number' ? keysAt(def.element, rest) : [];
    case 'record':
      return step === undefined ? [] : keysAt(def.valueType, rest);
    case 'union':
      return [...new Set(def.options.flatMap((option) => keysAt(option, path)))];
    case 'optional':
    case 'nullable':
    case 'default':
    case 'readonly':
      return keysAt(def.innerType, path);
    case 'lazy':
      return keysAt(def.getter(), path);
    case 'pipe':
      return [...keysAt(def.in, path), ...keysAt(def.out, path)];
    default:
      return [];
  }
}
