import type { Range } from '../../../model/step.ts';
import type { SyntaxNode } from '../../syntax/tree.ts';
import type { Clause, Node } from './ast.ts';
import { checkDepth, type Masked } from './scanner.ts';

/** The grammar's tree does not fit the outline. */
export class Misparsed extends Error {}

interface Outline {
  readonly text: string;
  /** Lowering takes each mask out as it finds it, so any that remain were lost by the grammar. */
  readonly masked: Map<number, Masked>;
}

/** Nodes that only hold a list of others. */
const LISTS = new Set([
  'statement_list',
  'elseif_clauses',
  'catch_clauses',
  'switch_body',
  'switch_clauses',
  'hash_literal_body',
  'argument_list',
  'argument_expression_list',
]);

function partsOf(tree: SyntaxNode): SyntaxNode[] {
  return tree.children.flatMap((child) => {
    if (child.type === 'ERROR' || child.missing) throw new Misparsed();
    if (LISTS.has(child.type)) return partsOf(child);
    return child.named && child.type !== 'empty_statement' ? child : [];
  });
}

/** Turns the tree of an outline into nodes, with what was masked put back. */
export function lower(root: SyntaxNode, outline: Outline): Node[] {
  /** Where in the source the operand of each member began. */
  const starts = new Map<number, number>();
  let depth = 0;

  const textOf = (tree: SyntaxNode | undefined): string => outline.text.slice(tree?.start, tree?.end).trim();
  const all = (tree: SyntaxNode): Node[] => partsOf(tree).map(node);

  function unmask(tree: SyntaxNode | undefined): Masked {
    const masked = tree && outline.masked.get(tree.start);
    if (!masked) throw new Misparsed();
    outline.masked.delete(tree.start);
    starts.set(tree.start, masked.range.start);
    return masked;
  }

  function node(given: SyntaxNode | undefined): Node {
    let tree = given;
    while (tree?.children.length === 1 && isWrapper(tree)) tree = tree.children[0];
    if (!tree) throw new Misparsed();
    checkDepth(++depth / 4);
    const lowered = statement(tree, partsOf(tree)) ?? expression(tree, partsOf(tree));
    depth--;
    return lowered;
  }

  function clause(tree: SyntaxNode): Clause {
    const [condition, body] = partsOf(tree);
    return { condition: node(condition), body: node(body) };
  }

  function statement(tree: SyntaxNode, parts: SyntaxNode[]): Node | undefined {
    const [first, second, third] = parts;
    const ofType = (type: string): SyntaxNode[] => parts.filter((part) => part.type === type);
    switch (tree.type) {
      case 'sub_expression':
      case 'statement_block':
      case 'else_clause':
      case 'catch_clause':
      case 'finally_clause':
      case 'switch_condition':
        return { kind: 'sequence', body: all(tree) };
      case 'pipeline':
      case 'assignment_value': {
        const rest = parts.flatMap((part, at) => (at % 2 ? [[textOf(part), node(parts[at + 1])] as const] : []));
        return { kind: 'chain', first: node(first), rest };
      }
      case 'pipeline_chain':
        return { kind: 'pipeline', stages: all(tree) };
      case 'assignment_expression':
        return { kind: 'assignment', target: node(first), operator: textOf(second), value: node(third) };
      case 'if_statement': {
        const clauses = [tree, ...ofType('elseif_clause')].map(clause);
        return { kind: 'if', clauses, otherwise: ofType('else_clause').map(node)[0] };
      }
      case 'switch_statement':
        return { kind: 'switch', subject: node(first), clauses: parts.slice(1).map(clause) };
      case 'foreach_statement': {
        const variable = node(first);
        if (variable.kind !== 'variable') throw new Misparsed();
        return { kind: 'foreach', variable: variable.name, items: node(second), body: node(third) };
      }
      case 'for_statement':
        return { kind: 'loop', setup: node(first), body: [second, parts[3], third].map(node) };
      case 'while_statement':
      case 'do_statement':
        return { kind: 'loop', body: all(tree) };
      case 'try_statement': {
        const [last] = ofType('finally_clause').map(node);
        return { kind: 'try', body: node(first), handlers: ofType('catch_clause').map(node), last };
      }
      case 'flow_control_statement':
        return { kind: 'jump', keyword: textOf(tree.children[0]), value: first && node(first) };
      default:
        return undefined;
    }
  }

  function expression(tree: SyntaxNode, parts: SyntaxNode[]): Node {
    const [first, second] = parts;
    switch (tree.type) {
      case 'command':
      case 'variable':
        return unmask(tree).node;
      case 'parenthesized_expression':
        return { kind: 'sequence', body: all(tree), form: 'parentheses' };
      case 'array_expression':
        return { kind: 'sequence', body: all(tree), form: 'array' };
      case 'array_literal_expression':
        return { kind: 'array', items: all(tree) };
      case 'hash_literal_expression':
        return { kind: 'table', entries: parts.map(clause).map(({ condition, body }) => [condition, body]) };
      case 'cast_expression': {
        const [type, operand] = [unmask(first).node, node(second)];
        return type.kind === 'type'
          ? { kind: 'cast', type: type.name, operand }
          : { kind: 'sequence', body: [type, operand] };
      }
      case 'member_access':
      case 'invocation_expression': {
        const target = node(first);
        const name = unmask(second);
        const args = tree.type === 'member_access' ? undefined : parts.slice(2).map(node);
        const range: Range = { start: starts.get(tree.start) ?? name.range.start - 1, end: name.range.end };
        return { kind: 'member', target, name: name.node, args, range };
      }
      case 'element_access':
        return { kind: 'index', target: node(first), index: node(second) };
      case 'expression_with_unary_operator':
      case 'pre_increment_expression':
      case 'pre_decrement_expression':
        return { kind: 'unary', operator: textOf(tree.children[0]), operand: node(first) };
      case 'post_increment_expression':
      case 'post_decrement_expression':
        return { kind: 'unary', operator: textOf(tree.children[1]), operand: node(first) };
      case 'ternary_expression':
      case 'ternary_argument_expression':
        return { kind: 'if', clauses: [clause(tree)], otherwise: node(parts[2]) };
      default:
        return operation(tree);
    }
  }

  function operation(tree: SyntaxNode): Node {
    const links: SyntaxNode[] = [];
    let left: SyntaxNode | undefined = tree;
    for (; left?.type === tree.type; left = left.children[0]) {
      if (left.children.length !== 3 || !left.type.endsWith('_expression')) throw new Misparsed();
      links.push(left);
    }
    const first = node(left);
    const rest = links.reverse().map(({ children }) => [textOf(children[1]), node(children[2])] as const);
    return { kind: 'operation', first, rest };
  }

  return all(root);
}

const isWrapper = (tree: SyntaxNode): boolean =>
  !['command', 'variable', 'flow_control_statement', 'ERROR'].includes(tree.type);
