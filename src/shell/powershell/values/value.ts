import type { Step, Stream } from '../../../model/step.ts';
import { ANY, FRESH } from '../../../model/text.ts';
import { CHARACTERS_PER_WEIGHT, MAX_VALUE_WEIGHT } from '../../limits.ts';
import type { Possible } from '../../possible.ts';
import type { Block } from '../syntax/ast.ts';

/** What an expression may be worth. An unknown value is text that is all hole. */
export type Value =
  | Text
  | List
  | { readonly kind: 'either'; readonly options: Possible<Value>; readonly weight: number }
  | { readonly kind: 'table'; readonly entries: ReadonlyMap<string, Value>; readonly weight: number }
  /** The lines that a command prints. They are worked out only when needed. */
  | { readonly kind: 'output'; readonly stream: Stream }
  | Closure
  /** A .NET type, or with `args` an object that was made from them. */
  | { readonly kind: 'object'; readonly type: string; readonly args?: readonly Value[] };

export interface Text extends Stream {
  readonly kind: 'text';
  readonly is?: 'number' | 'file' | 'null';
  /** It stands for each file that matches, and `text` has holes for the wildcards. */
  readonly glob?: string;
  /** Names that the glob leaves out. */
  readonly except?: readonly string[];
}

interface List {
  readonly kind: 'list';
  readonly items: readonly Value[];
  /** Each item may be there any number of times, in any order. */
  readonly loose: boolean;
  readonly weight: number;
}

export interface Closure {
  readonly kind: 'block';
  readonly block: Block;
  readonly origin: Origin;
}

/** The text that a node's ranges point into. */
export interface Origin {
  readonly source: string;
  readonly top: boolean;
}

export const text = (value: string, from: readonly Step[] = []): Text => ({ kind: 'text', text: value, from });

export const number = (digits: string = FRESH): Text => ({ kind: 'text', text: digits, from: [], is: 'number' });

/** `$null`, which unlike `NOTHING` takes up a place in an array. */
export const NULL: Text = { kind: 'text', text: '', from: [], is: 'null' };

/** The value of a statement with no output. */
export const NOTHING: List = { kind: 'list', items: [], loose: false, weight: 1 };

/** An unknown value that was made from `sources`. */
export const unknown = (...sources: readonly Value[]): Text => text(ANY, stepsIn(sources));

/** Makes nesting heavy, which bounds the depth of every walk. */
const NESTING = 1.05;

export function weightOf(value: Value): number {
  if (value.kind === 'text') return 1 + value.text.length / CHARACTERS_PER_WEIGHT;
  return 'weight' in value ? value.weight : 1;
}

export const total = (values: Iterable<Value>): number =>
  [...values].reduce((sum, each) => sum + weightOf(each), 1) * NESTING;

export const bounded = (value: Value): Value => (weightOf(value) > MAX_VALUE_WEIGHT ? unknown(value) : value);

export const list = (items: readonly Value[], loose = false): Value =>
  bounded({ kind: 'list', items, loose, weight: total(items) });

export const table = (entries: ReadonlyMap<string, Value>): Value =>
  bounded({ kind: 'table', entries, weight: total(entries.values()) });

/** What statements that yield `values` yield together: arrays are unrolled, and one item is not an array. */
export function collect(values: readonly Value[], loose = false): Value {
  const some = values.filter((value) => value.kind !== 'list' || value.items.length > 0);
  const [first = NOTHING] = some;
  if (some.length === 0 || (some.length === 1 && !loose)) return first;
  return list(some.flatMap(itemsOf), loose || some.some(isLoose));
}

/** An array of one item comes out of a script block as that item. */
export const unrolled = (value: Value): Value =>
  (value.kind === 'list' && !value.loose && value.items.length === 1 && value.items[0]) || value;

export const isLoose = (value: Value): boolean =>
  value.kind === 'list' ? value.loose : value.kind === 'either' ? value.options.some(isPlural) : false;

export const isPlural = (value: Value): boolean =>
  value.kind === 'list' || value.kind === 'output' || (value.kind === 'either' && value.options.some(isPlural));

/** What a pipe or a loop would take from the value. */
export function itemsOf(value: Value): readonly Value[] {
  switch (value.kind) {
    case 'list':
      return value.items;
    case 'either':
      return isLoose(value) ? [...new Set(value.options.flatMap(itemsOf))] : [value];
    case 'output': {
      const { text: printed, from } = value.stream;
      if (!printed.includes('\n')) return printed === '' ? [] : [text(printed, from)];
      const lines = printed.replace(/\r?\n$/, '').split(/\r?\n/);
      return lines.map((line) => text(line, from));
    }
    default:
      return [value];
  }
}

export const optionsOf = (value: Value): Possible<Value> => (value.kind === 'either' ? value.options : [value]);

/** Every single thing that may be in the value, outside tables and objects. */
export const leavesOf = (value: Value): readonly Value[] =>
  optionsOf(value).flatMap((option) => (isPlural(option) ? itemsOf(option).flatMap(leavesOf) : option));

/** The values directly inside this one. */
export function partsOf(value: Value): readonly Value[] {
  if (value.kind === 'table') return [...value.entries.values()];
  if (value.kind === 'object') return value.args ?? [];
  return value.kind === 'list' ? value.items : value.kind === 'either' ? value.options : [];
}

export function stepsIn(values: readonly Value[]): readonly Step[] {
  const sources = values.map((value) =>
    value.kind === 'text' ? value.from : value.kind === 'output' ? value.stream.from : stepsIn(partsOf(value)),
  );
  return sources.length === 1 ? (sources[0] ?? []) : [...new Set([...new Set(sources)].flat())];
}
