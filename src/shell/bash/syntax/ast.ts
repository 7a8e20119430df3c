import type { Range } from '../../../model/step.ts';

/** Where something was written. Only the call's own text has ranges. */
export interface Source {
  readonly text: string;
  readonly range?: Range;
}

export type Part =
  | { readonly kind: 'text'; readonly text: string; readonly quoted: boolean }
  | { readonly kind: 'quotes'; readonly parts: readonly Part[] }
  | Parameter
  | { readonly kind: 'command'; readonly body: List }
  | { readonly kind: 'process'; readonly writes: boolean; readonly body: List }
  | { readonly kind: 'arithmetic'; readonly parts: readonly Part[] }
  /** An extended glob, such as `@(a|b)`. */
  | { readonly kind: 'group'; readonly operator: string; readonly parts: readonly Part[] }
  /** An expansion whose value cannot be told. Its parts may still run commands. */
  | { readonly kind: 'unknown'; readonly parts: readonly Part[] };

/** `${PREFIX NAME [SUBSCRIPT] OPERATOR OPERAND / SECOND}` */
export interface Parameter {
  readonly kind: 'parameter';
  readonly name: string;
  readonly prefix?: string;
  readonly subscript?: readonly Part[];
  readonly operator?: string;
  readonly operand?: readonly Part[];
  /** The replacement of `${x/a/b}`, or the length of `${x:1:2}`. */
  readonly second?: readonly Part[];
}

export interface WordNode extends Source {
  readonly parts: readonly Part[];
  /** The offsets in `text` of unquoted braces and commas. */
  readonly braces: readonly number[];
  /** Set for an argument of `export` and its kin that the shell expands as an assignment. */
  readonly assignment?: Assignment;
}

export interface Assignment {
  readonly name: string;
  readonly subscript?: readonly Part[];
  readonly append: boolean;
  readonly value: readonly Part[];
  /** What stands between the brackets of `a=(...)`. */
  readonly elements?: readonly WordNode[];
}

export interface RedirectNode {
  readonly operator: string;
  /** A number, or the variable of `{name}>file`. */
  readonly fd?: number | string;
  readonly target: WordNode;
  /** A heredoc's text. It is filled in when the scanner gets to the end of the line. */
  body?: readonly Part[];
}

export interface SimpleCommand extends Source {
  readonly kind: 'simple';
  readonly assignments: readonly Assignment[];
  readonly words: readonly WordNode[];
  readonly redirects: readonly RedirectNode[];
}

export type LoopHeader =
  | { readonly kind: 'each'; readonly name: string; readonly words: readonly WordNode[] }
  | { readonly kind: 'count'; readonly start: Arithmetic; readonly test: Arithmetic; readonly step: Arithmetic };

export interface Arithmetic {
  readonly kind: 'arithmetic';
  readonly parts: readonly Part[];
}

export interface FunctionDefinition {
  readonly kind: 'function';
  readonly name: string;
  readonly body: Command;
}

export interface CaseClause {
  readonly patterns: readonly WordNode[];
  readonly body: List;
  /** It ends in `;&` or `;;&`, so later clauses may run after it. */
  readonly continues: boolean;
}

interface Redirected extends Source {
  readonly kind: 'redirected';
  readonly command: Command;
  readonly redirects: readonly RedirectNode[];
}

export type Command =
  | SimpleCommand
  | Arithmetic
  | FunctionDefinition
  | Redirected
  | { readonly kind: 'test'; readonly words: readonly WordNode[] }
  | { readonly kind: 'group' | 'subshell'; readonly body: List }
  | { readonly kind: 'if'; readonly clauses: readonly { test: List; body: List }[]; readonly otherwise: List }
  | { readonly kind: 'while' | 'until'; readonly test: List; readonly body: List }
  | { readonly kind: 'for'; readonly header: LoopHeader; readonly body: List }
  | { readonly kind: 'case'; readonly subject: WordNode; readonly clauses: readonly CaseClause[] }
  /** Commands out of text whose structure is broken: any of them may run. */
  | { readonly kind: 'loose'; readonly commands: readonly Command[] };

export interface Pipeline {
  /** What joins it to the pipeline before. */
  readonly after?: '&&' | '||';
  readonly negated: boolean;
  readonly stages: readonly Command[];
}

/** Pipelines joined by `&&` and `||`. Flat, so that no walk is as deep as a chain is long. */
export interface Statement {
  readonly pipelines: readonly Pipeline[];
  readonly background: boolean;
}

export type List = readonly Statement[];

export const listOf = (command: Command, background = false): List => [
  { pipelines: [{ negated: false, stages: [command] }], background },
];

/** The text of a word that has no quoting and no expansion, as a reserved word must be. */
export function bareText(parts: readonly Part[]): string | undefined {
  const [part] = parts;
  return parts.length === 1 && part?.kind === 'text' && !part.quoted ? part.text : undefined;
}
