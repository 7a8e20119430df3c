import type { Range } from '../../../model/step.ts';

/** PowerShell's statements have values, so statements and expressions are one type. */
export type Node =
  | { readonly kind: 'text'; readonly text: string; readonly number?: boolean }
  /** A string or bare word with variables or subexpressions in it. */
  | { readonly kind: 'template'; readonly parts: readonly Node[] }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'array'; readonly items: readonly Node[] }
  | { readonly kind: 'table'; readonly entries: readonly (readonly [key: Node, value: Node])[] }
  | { readonly kind: 'type'; readonly name: string }
  | { readonly kind: 'cast'; readonly type: string; readonly operand: Node }
  | Member
  | { readonly kind: 'index'; readonly target: Node; readonly index: Node }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Node }
  /** Applied from the left, in a list rather than nested, since generated code joins thousands of strings. */
  | { readonly kind: 'operation'; readonly first: Node; readonly rest: readonly (readonly [string, Node])[] }
  | { readonly kind: 'assignment'; readonly target: Node; readonly operator: string; readonly value: Node }
  | Sequence
  | Block
  | CommandNode
  | { readonly kind: 'pipeline'; readonly stages: readonly Node[] }
  /** `&&` and `||`. */
  | { readonly kind: 'chain'; readonly first: Node; readonly rest: readonly (readonly [string, Node])[] }
  | { readonly kind: 'if'; readonly clauses: readonly Clause[]; readonly otherwise?: Node }
  | { readonly kind: 'switch'; readonly subject: Node; readonly clauses: readonly Clause[] }
  | { readonly kind: 'foreach'; readonly variable: string; readonly items: Node; readonly body: Node }
  | { readonly kind: 'loop'; readonly setup?: Node; readonly body: readonly Node[] }
  | { readonly kind: 'try'; readonly body: Node; readonly handlers: readonly Node[]; readonly last?: Node }
  | { readonly kind: 'function'; readonly name: string; readonly block: Block }
  /** A `process` block, which runs once for each piped object. */
  | { readonly kind: 'process'; readonly body: Node }
  /** Code that something other than the script's own flow may call: a trap, a method, an attribute's argument. */
  | { readonly kind: 'callback'; readonly body: Node }
  | { readonly kind: 'jump'; readonly keyword: string; readonly value?: Node };

export interface Sequence {
  readonly kind: 'sequence';
  readonly body: readonly Node[];
  /** `@( )` is an array even with one item, and `( )` has the value of an assignment. */
  readonly form?: 'array' | 'parentheses';
}

export interface Clause {
  readonly condition: Node;
  readonly body: Node;
}

export interface Member {
  readonly kind: 'member';
  readonly target: Node;
  readonly name: Node;
  /** Present for a method call. */
  readonly args?: readonly Node[];
  readonly range: Range;
}

export interface Block {
  readonly kind: 'block';
  readonly parameters: readonly Parameter[];
  readonly body: Node;
  /** The text between the braces. */
  readonly source: string;
}

export interface Parameter {
  readonly name: string;
  readonly type?: string;
  readonly isSwitch: boolean;
  /** An attribute says that it takes piped objects. */
  readonly piped: boolean;
  readonly fallback?: Node;
}

export interface CommandNode {
  readonly kind: 'command';
  readonly operator?: '&' | '.';
  /** The name first. Empty for the redirects of an expression. */
  readonly elements: readonly Element[];
  readonly redirects: readonly RedirectNode[];
  readonly range: Range;
}

export type Element = { readonly range: Range } & (
  | { readonly kind: 'argument'; readonly value: Node; readonly bare: boolean }
  /** `name` has an ASCII dash. `value` is what follows a colon. */
  | { readonly kind: 'parameter'; readonly name: string; readonly value?: Node }
  | { readonly kind: 'splat'; readonly name: string }
  /** What follows `--%`. */
  | { readonly kind: 'verbatim'; readonly text: string }
);

export interface RedirectNode {
  /** `>`, `2>>`, `*>`... */
  readonly operator: string;
  readonly target: Node;
}
