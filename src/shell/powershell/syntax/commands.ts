import type { CommandNode, Element, Node, RedirectNode } from './ast.ts';
import { numberAt, scanOperand } from './expressions.ts';
import {
  accept,
  emitMask,
  endsWord,
  fail,
  fragment,
  isLetter,
  isNameChar,
  isOneOf,
  peek,
  runOf,
  type Scanner,
  skipBlanks,
  skipLines,
  startsWith,
  take,
} from './scanner.ts';
import { scanBareWord, scanString, scanVariableName, startsString, startsVariable } from './words.ts';

export const endsCommand = (char: string): boolean => '\n;|&)}'.includes(char);

/** A command with its arguments. Unless it is `named`, only the redirects that follow an expression. */
export function scanCommand(scanner: Scanner, named = true): void {
  const start = scanner.at;
  const operator = invocationOperator(scanner);
  if (operator) scanner.at++;
  const elements: Element[] = [];
  const redirects: RedirectNode[] = [];
  let end = scanner.at;
  let ended = false;
  for (skipBlanks(scanner); !endsCommand(peek(scanner)); skipBlanks(scanner)) {
    scanner.budget.spend(1);
    const from = scanner.at;
    const redirect = redirectAt(scanner);
    if (named && elements.length === 0 && (redirect || parameterAt(scanner))) fail(scanner, 'a command has no name');
    scanner.at += redirect.length;
    if (redirect === '') elements.push(scanElement(scanner, elements.length === 0, ended));
    else if (!redirect.includes('&')) redirects.push({ operator: redirect, target: scanList(scanner) });
    ended ||= scanner.at === from + 2 && startsWith({ ...scanner, at: from }, '--');
    end = scanner.at;
  }
  if (end === start || (operator && elements.length === 0)) fail(scanner, 'a command is missing');
  const command: CommandNode = { kind: 'command', operator, elements, redirects, range: { start, end } };
  scanner.commands.push(command);
  emitMask(scanner, 'c', command, start);
}

function invocationOperator(scanner: Scanner): '&' | '.' | undefined {
  if (peek(scanner) === '&') return '&';
  return isLoneDot(scanner) ? '.' : undefined;
}

const isLoneDot = (scanner: Scanner): boolean =>
  peek(scanner) === '.' && (endsWord(peek(scanner, 1)) || isOneOf(scanner.source.charAt(scanner.at + 1), `$'"`));

/** The redirection operator that starts here, or nothing. */
export function redirectAt(scanner: Scanner): string {
  const stream = isOneOf(peek(scanner), '123456*') ? peek(scanner) : '';
  if (peek(scanner) === '<') return '<';
  if (peek(scanner, stream.length) !== '>') return '';
  const merged = stream ? ['>&1', '>&2'] : [];
  return [...merged, '>>', '>'].map((each) => stream + each).find((each) => startsWith(scanner, each)) ?? '';
}

/** Parameters have `ended` after `--`. */
function scanElement(scanner: Scanner, isName: boolean, ended: boolean): Element {
  const start = scanner.at;
  const range = (): Element['range'] => ({ start, end: scanner.at });
  const parameter = isName || ended ? '' : parameterAt(scanner);
  if (parameter) {
    scanner.at += parameter.length;
    const value = accept(scanner, ':') ? scanList(scanner) : undefined;
    return { kind: 'parameter', name: parameter, value, range: range() };
  }
  if (peek(scanner) === '@' && isNameChar(peek(scanner, 1)) && isWholeVariable(scanner)) {
    return { kind: 'splat', name: scanVariableName(scanner), range: range() };
  }
  const bare = !startsString(scanner);
  const first = scanArgument(scanner);
  if (!isName && bare && first.kind === 'text' && first.text === '--%') {
    return { kind: 'verbatim', text: scanVerbatim(scanner), range: range() };
  }
  const value = isName ? first : withRest(scanner, first);
  return { kind: 'argument', value, bare, range: range() };
}

function parameterAt(scanner: Scanner): string {
  if (peek(scanner) !== '-' || !(isLetter(peek(scanner, 1)) || peek(scanner, 1) === '?')) return '';
  const name = runOf(scanner, (char) => !endsWord(char) && !`.[:'"`.includes(char), 1);
  // A quote makes the whole of it an ordinary word.
  return isOneOf(peek(scanner, name.length + 1), `'"`) ? '' : `-${name}`;
}

function scanVerbatim(scanner: Scanner): string {
  take(scanner, (char) => char === ' ');
  const start = scanner.at;
  for (let quoted = false; !'\n'.includes(peek(scanner)); scanner.at++) {
    if (peek(scanner) === '"') quoted = !quoted;
    else if (!quoted && (peek(scanner) === '|' || startsWith(scanner, '&&'))) break;
  }
  return scanner.source.slice(start, scanner.at);
}

/** One argument, or several joined by commas. */
function scanList(scanner: Scanner): Node {
  skipBlanks(scanner);
  return withRest(scanner, scanArgument(scanner));
}

function withRest(scanner: Scanner, first: Node): Node {
  const items = [first];
  for (;;) {
    const end = scanner.at;
    skipBlanks(scanner);
    if (!accept(scanner, ',')) {
      scanner.at = end;
      return items.length > 1 ? { kind: 'array', items } : first;
    }
    skipLines(scanner);
    items.push(scanArgument(scanner));
  }
}

export function scanArgument(scanner: Scanner): Node {
  scanner.budget.spend(1);
  const start = scanner.at;
  if (endsCommand(peek(scanner)) || peek(scanner) === ',') {
    fail(scanner, 'an argument is missing');
    return { kind: 'text', text: '' };
  }
  const token = wholeTokenAt(scanner);
  scanner.at += token.length;
  if (token) return { kind: 'text', text: scanner.source.slice(start, scanner.at) };
  const bracket = peek(scanner, isOneOf(peek(scanner), '$@') ? 1 : 0);
  const isBracketed = bracket === '(' || (bracket === '{' && peek(scanner) !== '$');
  if (isBracketed) return fragment(scanner, () => scanOperand(scanner));

  let value: Node;
  if (startsString(scanner)) value = scanString(scanner);
  else if (startsVariable(scanner) && isWholeVariable(scanner)) {
    value = { kind: 'variable', name: scanVariableName(scanner) };
  } else {
    const number = numberAt(scanner);
    const word = scanBareWord(scanner);
    return number.length === scanner.at - start ? { kind: 'text', text: number, number: true } : word;
  }
  const hasMember = peek(scanner) === '.' && !endsWord(peek(scanner, 1));
  if (!hasMember && !['[', '::', '?.', '?['].some((each) => startsWith(scanner, each))) return value;
  return fragment(scanner, () => scanOperand(scanner, { node: value, range: { start, end: scanner.at } }));
}

/** The few tokens that end before a word would, so that `.$name` is two arguments. */
function wholeTokenAt(scanner: Scanner): string {
  if (peek(scanner) === ']' || isLoneDot(scanner)) return peek(scanner);
  const label = peek(scanner) === ':' ? runOf(scanner, isNameChar, 1) : '';
  // PowerShell takes the character after a label for a plain one.
  if (label && isOneOf(peek(scanner, label.length + 1), `'"\``)) fail(scanner, 'a quote follows a label');
  const parameter = parameterAt(scanner);
  return parameter && peek(scanner, parameter.length) === ':' ? `${parameter}:` : parameter;
}

/** `$a` and `$a.b` are variables, while `$a\b` is a word. */
function isWholeVariable(scanner: Scanner): boolean {
  const start = scanner.at;
  scanVariableName(scanner);
  const whole = endsWord(peek(scanner)) || ['.', '[', '::', '?.', '?[', '='].some((each) => startsWith(scanner, each));
  scanner.at = start;
  return whole;
}
