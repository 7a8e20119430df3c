import type { Parse } from '../../shell/syntax/tree.ts';
import type { InlineEffect, Surroundings } from './effect.ts';
import type { Expression } from './syntax/expression.ts';
import type { Value } from './value.ts';

/** One call of a library function, with one choice of its arguments. */
export interface Site {
  /** A method's receiver comes first. */
  readonly args: readonly Value[];
  readonly given: Surroundings;
  emit(effect: InlineEffect): void;
  /** Runs code of the script's own language. */
  evaluate(code: string): Value;
  member(object: Value, key: string): Value;
}

/** What a library function does, and what it returns if that is known. */
export type Behaviour = (site: Site) => Value | undefined;

/**
 * Behaviours by full name. A key may hold several names, with spaces between. `Path#name` is a method of that type,
 * `#name` a method of text, lists and records, and a leading `=` marks a property, which acts without being called.
 * `*#name` is a method of any object that the library does not otherwise know.
 */
export type Library = Readonly<Record<string, Behaviour>>;

/** All that differs between the languages. */
export interface Dialect {
  read(code: string, parse: Parse): Expression;
  readonly library: Library;
  /** The name under which the library lists something that has several. */
  canonical(name: string): string;
}
