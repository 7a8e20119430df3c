import { MAX_INLINE_NESTING } from '../../limits.ts';

/** The little that is kept of a script, in any language: how text is built, and what is called with it. */
export type Expression =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'module'; readonly name: string }
  /** `from module import *` */
  | { readonly kind: 'import-all'; readonly module: string }
  | { readonly kind: 'member'; readonly object: Expression; readonly key: Expression }
  /** Keyword arguments are a record after the others. An operator is a call of its sign. */
  | { readonly kind: 'call'; readonly callee: Expression; readonly args: readonly Expression[] }
  | { readonly kind: 'list'; readonly items: readonly Expression[] }
  /** A record under an unknown key is merged in: `{ ...options }`. */
  | { readonly kind: 'record'; readonly entries: readonly (readonly [Expression, Expression])[] }
  | { readonly kind: 'spread'; readonly of: Expression }
  /** Any one item of a collection: what a loop's variable holds. */
  | { readonly kind: 'item'; readonly of: Expression }
  | { readonly kind: 'either'; readonly options: readonly Expression[] }
  /** With `outward`, it assigns to the nearest variable of that name instead of making a local one. */
  | { readonly kind: 'bind'; readonly pattern: Pattern; readonly value: Expression; readonly outward?: boolean }
  | FunctionExpression
  | { readonly kind: 'return'; readonly value: Expression }
  /** Its value is its last part's. */
  | { readonly kind: 'sequence'; readonly parts: readonly Expression[] }
  /** `if`, `?:` and `&&`. `isOptional` says that the condition names something that the script's user chooses. */
  | {
      readonly kind: 'choice';
      readonly condition: Expression;
      readonly arms: readonly [whenTrue: Expression, whenFalse?: Expression];
      readonly isOptional: boolean;
    }
  /** A loop's body, or whatever else `break` leaves. */
  | { readonly kind: 'loop'; readonly parts: readonly Expression[] }
  | { readonly kind: 'leave'; readonly what: 'loop' | 'script' }
  /** Code that may or may not run. */
  | { readonly kind: 'branch'; readonly parts: readonly Expression[] }
  /** Its parts run, and its value is unknown. */
  | { readonly kind: 'other'; readonly parts: readonly Expression[] };

export interface FunctionExpression {
  readonly kind: 'function';
  readonly parameters: readonly Parameter[];
  readonly body: Expression;
}

export interface Parameter {
  readonly pattern: Pattern;
  readonly fallback?: Expression;
  readonly rest?: boolean;
}

/** A variable, or the patterns that take a value's members by key or index. */
export type Pattern = string | readonly (readonly [string, Pattern])[];

export const text = (value: string): Expression => ({ kind: 'text', text: value });
export const name = (value: string): Expression => ({ kind: 'name', name: value });
export const other = (parts: readonly Expression[] = []): Expression => ({ kind: 'other', parts });
export const bind = (pattern: Pattern, value: Expression): Expression => ({ kind: 'bind', pattern, value });
export const member = (object: Expression, key: string): Expression => ({ kind: 'member', object, key: text(key) });
export const call = (callee: Expression, args: readonly Expression[]): Expression => ({ kind: 'call', callee, args });
/** In a library, a leading `=` marks a property, so looking up `==` would find `===` as one. */
export const operation = (sign: string, operands: readonly Expression[]): Expression =>
  call(name(sign === '==' ? '===' : sign), operands);

export const choice = (
  source: string,
  condition: Expression,
  whenTrue: Expression,
  whenFalse?: Expression,
): Expression => ({
  kind: 'choice',
  condition,
  arms: [whenTrue, whenFalse],
  isOptional: /arg[sv]|opt(?:s|ion)|flag|dry|force|confirm|yes|input|answer|apply|execute/i.test(source),
});

/** A class is a function that gives a record of its methods, which they reach by the name `self`. */
export const classOf = (
  body: Expression,
  self: string,
  methods: readonly (readonly [Expression, Expression])[],
): Expression => ({
  kind: 'function',
  parameters: [],
  body: other([body, { kind: 'return', value: bind(self, { kind: 'record', entries: methods }) }]),
});

/** Nothing is certain of a script whose structure the grammar lost. */
export const unsound = (script: Expression): Expression => ({
  kind: 'sequence',
  parts: [{ kind: 'leave', what: 'script' }, script],
});

export const concatenation = (parts: readonly Expression[]): Expression =>
  parts.length === 1 && parts[0]?.kind === 'text' ? parts[0] : operation('+', [text(''), ...parts]);

/** The pattern at `restAt` takes all the items from there on. */
export const byPosition = (patterns: readonly Pattern[], restAt: number): Pattern =>
  patterns.map((pattern, index) => [index === restAt ? `${index}...` : String(index), pattern]);

/** The script is too deep or too repetitive to follow. */
export class TooIntricate extends Error {}

/** Wraps a recursive function so that it throws before the stack overflows. */
export function depthLimited<A extends unknown[], R>(recursive: (...args: A) => R): (...args: A) => R {
  let depth = 0;
  return (...args) => {
    if (++depth > MAX_INLINE_NESTING) throw new TooIntricate();
    const result = recursive(...args);
    depth--;
    return result;
  };
}
