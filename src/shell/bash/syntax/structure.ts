import type { SyntaxNode } from '../../syntax/tree.ts';
import {
  type CaseClause,
  type Command,
  type List,
  listOf,
  type Pipeline,
  type Statement,
  type WordNode,
} from './ast.ts';
import type { Scanner } from './scanner.ts';
import { scanTokens, type Token } from './tokens.ts';

/**
 * tree-sitter-bash is sound on how commands nest, but often silently wrong about words, redirects, heredocs and
 * newlines. So it gets an outline of the script in which all of those are masked: `if x ; then x | x ; fi`.
 * Its tree is trusted only if it has no error and holds each command of the outline exactly once.
 */
export function scanList(scanner: Scanner): List {
  const tokens = scanTokens(scanner);
  if (tokens.at(-1)?.outline === ';' && tokens.length > 1) tokens.pop();
  if (isFlat(tokens)) {
    return statementsOf(tokens.map((token) => (token.command ? stageOf(token.command, token, token) : token.outline)));
  }

  const outline: Outline = { starts: new Map(), ends: new Map(), commands: 0, sound: true };
  let text = '';
  for (const token of tokens) {
    outline.starts.set(text.length, token);
    outline.ends.set(text.length + token.outline.length, token);
    text += `${token.outline} `;
  }
  // The grammar's recovery from a dangling operator takes memory by the square of the length.
  if (!dangles(tokens)) {
    const root = scanner.parse('bash', `${text}\n`);
    const list = listIn(root.children, outline);
    const complete = outline.commands === tokens.filter((token) => token.command).length;
    if (root.type === 'program' && outline.sound && complete) return list;
  }
  scanner.problems.push('it is not valid Bash');
  return listOf({ kind: 'loose', commands: tokens.flatMap(commandsIn) });
}

/** Commands with an operator between each two have no nesting for the grammar to find. Most calls are of this kind. */
const isFlat = (tokens: readonly Token[]): boolean =>
  tokens.every((token, at) => (at % 2 === 0 ? token.command : OPERATORS.includes(token.outline))) && !dangles(tokens);

const dangles = (tokens: readonly Token[]): boolean => ['|', '&&', '||'].includes(tokens.at(-1)?.outline ?? '');

interface Outline {
  readonly starts: Map<number, Token>;
  readonly ends: Map<number, Token>;
  /** How many of its commands the tree has shown so far. */
  commands: number;
  sound: boolean;
}

export interface Stage {
  readonly command: Command;
  readonly negated: boolean;
}

const OPERATORS = [';', '&', '&&', '||', '|'];
const NOTHING: Command = { kind: 'group', body: [] };

/** All that a token could run, for text whose structure is broken. */
function commandsIn(token: Token): Command[] {
  const { command, header, words } = token;
  if (header) return [{ kind: 'for', header, body: [] }];
  if (words) return [{ kind: 'test', words }];
  return command || token.redirects ? [stageOf(command ?? NOTHING, undefined, token).command] : [];
}

export function stageOf(bare: Command, first: Token | undefined, last: Token | undefined): Stage {
  let command = bare;
  if (last?.redirects) {
    const { nodes, text, range } = last.redirects;
    command = { kind: 'redirected', command, redirects: nodes, text, range };
  }
  if (first?.defines !== undefined) command = { kind: 'function', name: first.defines, body: command };
  if (first?.coprocess) {
    // Any later command may write to its input.
    const target: WordNode = { text: '', parts: [{ kind: 'unknown', parts: [] }], braces: [] };
    command = {
      kind: 'group',
      body: listOf({ kind: 'redirected', command, text: 'coproc', redirects: [{ operator: '<&', target }] }, true),
    };
  }
  return { command, negated: first?.negated === true };
}

/** The grammar nests lists to the left, as deep as they are long, so they are flattened without recursion. */
function listIn(nodes: readonly SyntaxNode[], outline: Outline): List {
  const items: (Stage | string)[] = [];
  const pending = nodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.missing) outline.sound = false;
    else if (OPERATORS.includes(node.type)) items.push(node.type);
    else if (node.type === 'list' || node.type === 'pipeline')
      for (const child of node.children.toReversed()) pending.push(child);
    else {
      if (typeof items.at(-1) === 'object') outline.sound = false;
      items.push(stageOf(commandOf(node, outline), outline.starts.get(node.start), outline.ends.get(node.end)));
    }
  }
  return statementsOf(items);
}

export function statementsOf(items: readonly (Stage | string)[]): List {
  const statements: Statement[] = [];
  let pipelines: Pipeline[] = [];
  let stages: Command[] = [];
  let operator = ';';
  for (const item of [...items, ';']) {
    if (typeof item === 'object') {
      if (operator !== '|') {
        stages = [];
        pipelines.push({
          after: operator === '&&' || operator === '||' ? operator : undefined,
          negated: item.negated,
          stages,
        });
      }
      stages.push(item.command);
      continue;
    }
    operator = item;
    if ((item === ';' || item === '&') && pipelines.length > 0) {
      statements.push({ pipelines, background: item === '&' });
      pipelines = [];
    }
  }
  return statements;
}

function commandOf(node: SyntaxNode, outline: Outline): Command {
  const token = outline.starts.get(node.start);
  const { children } = node;
  const last = children.at(-1);
  const inside = (parent: SyntaxNode): List => listIn(parent.children.slice(1, -1), outline);
  if (token && last && !children.some(isFaulty) && !last.children.some(isFaulty)) {
    const [word] = token.words ?? [];
    if (node.type === 'command' && token.command && node.end === node.start + 1) {
      outline.commands++;
      return token.command;
    }
    if (node.type === 'compound_statement') return { kind: 'group', body: inside(node) };
    if (node.type === 'subshell') return { kind: 'subshell', body: inside(node) };
    if (node.type === 'if_statement') return conditionalOf(node, outline);
    if (node.type === 'for_statement' && token.header) return { kind: 'for', header: token.header, body: inside(last) };
    if (node.type === 'while_statement') {
      return { kind: token.outline === 'until' ? 'until' : 'while', test: inside(node), body: inside(last) };
    }
    if (node.type === 'case_statement' && word) {
      const items = children.filter((child) => child.type === 'case_item');
      return { kind: 'case', subject: word, clauses: items.map((item) => clauseOf(item, outline)) };
    }
  }
  outline.sound = false;
  return NOTHING;
}

const isFaulty = (node: SyntaxNode): boolean => node.missing || node.type === 'ERROR';

function conditionalOf(node: SyntaxNode, outline: Outline): Command {
  const isBranch = (child: SyntaxNode): boolean => child.type === 'elif_clause' || child.type === 'else_clause';
  const branches = [
    node.children.slice(0, -1).filter((child) => !isBranch(child)),
    ...node.children.filter(isBranch).map((child) => child.children),
  ];
  const otherwise = branches.at(-1)?.[0]?.type === 'else' ? branches.pop()?.slice(1) : undefined;
  const clauses = branches.map((nodes) => {
    const then = nodes.findIndex((child) => child.type === 'then');
    return { test: listIn(nodes.slice(1, then), outline), body: listIn(nodes.slice(then + 1), outline) };
  });
  return { kind: 'if', clauses, otherwise: listIn(otherwise ?? [], outline) };
}

function clauseOf(item: SyntaxNode, outline: Outline): CaseClause {
  const patterns = outline.starts.get(item.start)?.words;
  if (!patterns || item.children[1]?.type !== ')') outline.sound = false;
  const body = listIn(
    item.children.slice(2).filter((child) => child.type !== ';;'),
    outline,
  );
  return { patterns: patterns ?? [], body, continues: outline.ends.get(item.end)?.continues === true };
}
