import { ANY, isKnown } from '../../model/text.ts';
import { MAX_COMBINATIONS, MAX_COMBINED_VALUES, MAX_INLINE_STRING_LENGTH } from '../limits.ts';
import { type FunctionExpression, TooIntricate } from './syntax/expression.ts';

/** What an expression may evaluate to. */
export type Value =
  | { readonly kind: 'unknown' }
  /**
   * With a `type`, it is an object that stands for the text: a `Path`, or an open `File`.
   * `variables` are those of the environment whose values are in its holes. A file's text is there as `<path`.
   */
  | { readonly kind: 'text'; readonly text: string; readonly type?: string; readonly variables?: readonly string[] }
  /** Scripts append to lists, so `items` changes. Unless it is `exact`, one item may stand for many. */
  | { readonly kind: 'list'; readonly items: Value[]; readonly exact?: boolean }
  | { readonly kind: 'record'; readonly entries: ReadonlyMap<string, Value> }
  /** Something of the language or a library, by its full name: `os.path.join`, or the method `Path#unlink`. */
  | { readonly kind: 'reference'; readonly name: string; readonly self?: Value }
  | Closure
  /** Text that must not be run unseen. `origin` completes "code that it ...". */
  | { readonly kind: 'hidden'; readonly origin: 'downloads' | 'decodes' | 'inherits' | 'is given' }
  | { readonly kind: 'either'; readonly options: readonly Value[] };

export interface Closure {
  readonly kind: 'closure';
  readonly code: FunctionExpression;
  readonly scope: LexicalScope;
}

export interface LexicalScope {
  readonly variables: Map<string, Value>;
  readonly outer?: LexicalScope;
}

export const UNKNOWN: Value = { kind: 'unknown' };

export const textValue = (text: string, type?: string, variables?: readonly string[]): Value => ({
  kind: 'text',
  text: text.length > MAX_INLINE_STRING_LENGTH ? text.slice(0, MAX_INLINE_STRING_LENGTH) + ANY : text,
  type,
  variables,
});

export const listOf = (items: Value[], exact?: boolean): Value => ({ kind: 'list', items, exact });

export const textOf = (value: Value | undefined): string => (value?.kind === 'text' ? value.text : ANY);

export function recordOf(given: readonly (readonly [Value, Value])[]): Value {
  const entries = given.flatMap(([key, value]): [string, Value][] =>
    key.kind !== 'text' && value.kind === 'record' ? [...value.entries] : [[textOf(key), value]],
  );
  return { kind: 'record', entries: new Map(entries) };
}

const countOfVariables = (value: Value): number => (value.kind === 'text' && value.variables?.length) || 0;

/** Roughly what it costs to handle a value once. */
export function weightOf(value: Value): number {
  if (value.kind === 'record') return value.entries.size;
  const parts = value.kind === 'list' ? value.items : optionsOf(value);
  return parts.reduce((sum, part) => sum + 1 + (textOf(part).length >> 7) + countOfVariables(part), 0);
}

/** The innermost scope that has the variable. */
export function scopeOf(name: string, innermost: LexicalScope): LexicalScope | undefined {
  let scope: LexicalScope | undefined = innermost;
  while (scope && !scope.variables.has(name)) scope = scope.outer;
  return scope;
}

export const optionsOf = (value: Value): readonly Value[] => (value.kind === 'either' ? value.options : [value]);

export function either(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const identity = (value: Value): unknown => (value.kind === 'text' ? `${value.type} ${value.text}` : value);
  const options = [...new Map(values.flatMap(optionsOf).map((value) => [identity(value), value])).values()];
  return options.length > 1 ? { kind: 'either', options } : (options[0] ?? UNKNOWN);
}

/** Any one item of a collection. */
export function itemOf(collection: Value): Value {
  return either(
    optionsOf(collection).flatMap((each) => {
      if (each.kind === 'record') return [...each.entries.keys()].map((key) => textValue(key));
      return each.kind === 'list' ? each.items : each.kind === 'hidden' ? each : UNKNOWN;
    }),
  );
}

/** Every way to choose one option of each value. Where those are too many, each option of a later value is still tried once. */
export function combinations(values: readonly Value[]): Value[][] {
  let rows: Value[][] = [[]];
  for (const value of values) {
    const options = optionsOf(value);
    if (options.length > 1 && (rows.length === 1 || rows.length * options.length <= MAX_COMBINATIONS)) {
      rows = rows.flatMap((row) => options.map((option) => [...row, option]));
    } else {
      const tried = options.length > 1 ? options.map((option) => [...(rows[0] ?? []), option]) : [];
      for (const row of rows) row.push(options.length > 1 ? UNKNOWN : value);
      if (tried.length > 0) rows = rows.concat(tried);
      if (rows.length * values.length > MAX_COMBINED_VALUES) throw new TooIntricate();
    }
  }
  return rows;
}

/** False for text such as `…/…`, which says no more than an unknown value does. */
export const saysSomething = (text: string): boolean =>
  isKnown(text) ? text !== '' : !text.startsWith(ANY) || /\w/.test(text);
