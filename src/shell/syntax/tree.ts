import { cached } from '../../model/cached.ts';

export const GRAMMARS = ['bash', 'powershell', 'python', 'javascript'] as const;
export type Grammar = (typeof GRAMMARS)[number];

/** A tree-sitter node as plain data, the same from either binding. Offsets are UTF-16. */
export interface SyntaxNode {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  /** Its field name in the parent. */
  readonly field: string | undefined;
  readonly named: boolean;
  /** Error recovery made it up. */
  readonly missing: boolean;
  readonly children: readonly SyntaxNode[];
}

/** Throws `LimitExceeded` for text that needs too much work. Let that, and any other exception, through. */
export type Parse = (grammar: Grammar, source: string) => SyntaxNode;

/** The part of tree-sitter's cursor that both bindings have. */
export interface Cursor {
  readonly nodeTypeId: number;
  readonly nodeType: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly currentFieldId: number | null | undefined;
  readonly currentFieldName: string | null | undefined;
  readonly nodeIsNamed: boolean;
  readonly nodeIsMissing: boolean;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
}

/** Without recursion, since a long `&&` chain nests as deep as it is long. */
export function copyTree(cursor: Cursor): SyntaxNode {
  const names: Names = { types: new Map(), fields: new Map() };
  const root = nodeAt(cursor, names);
  const ancestors: (typeof root)[] = [];
  let node = root;
  for (;;) {
    if (cursor.gotoFirstChild()) ancestors.push(node);
    else {
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return root;
        ancestors.pop();
      }
    }
    node = nodeAt(cursor, names);
    ancestors[ancestors.length - 1]?.children.push(node);
  }
}

/** By their numbers, which cost far less to ask for than a new string does. */
interface Names {
  readonly types: Map<number, Pick<SyntaxNode, 'type' | 'named'>>;
  readonly fields: Map<number, string | undefined>;
}

function nodeAt(cursor: Cursor, { types, fields }: Names): SyntaxNode & { children: SyntaxNode[] } {
  const { nodeTypeId: typeId, currentFieldId: fieldId, startIndex: start, endIndex: end } = cursor;
  const { type, named } = cached(types, typeId, () => ({ type: cursor.nodeType, named: cursor.nodeIsNamed }));
  const field = fieldId ? cached(fields, fieldId, () => cursor.currentFieldName ?? undefined) : undefined;
  return { type, start, end, field, named, missing: start === end && cursor.nodeIsMissing, children: [] };
}
