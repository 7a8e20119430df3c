import type { SyntaxNode } from '../../../shell/syntax/tree.ts';

export const field = (node: SyntaxNode | undefined, name: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.field === name);

/** The children that mean something: no punctuation, keywords or comments. */
export const partsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.filter((child) => child.named && child.type !== 'comment') ?? [];
