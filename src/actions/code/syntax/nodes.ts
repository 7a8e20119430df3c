import type { SyntaxNode } from '../../../shell/syntax/tree.ts';

export const field = (node: SyntaxNode | undefined, name: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.field === name);

/** The children that mean something: no punctuation, keywords or comments. */
export const partsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.filter((child) => child.named && child.type !== 'comment') ?? [];

/** Without recursion, since a tree may be deep. */
export function hasNode(root: SyntaxNode, holds: (node: SyntaxNode) => boolean): boolean {
  const pending = [root];
  for (const node of pending) for (const child of node.children) pending.push(child);
  return pending.some(holds);
}
