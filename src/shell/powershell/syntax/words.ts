import type { Node } from './ast.ts';
import {
  accept,
  endsWord,
  expect,
  fail,
  fragment,
  isNameChar,
  isOneOf,
  peek,
  runOf,
  type Scanner,
  startsWith,
  take,
} from './scanner.ts';
import { scanStatements } from './statements.ts';

/** Text and expansions, in order. */
type Parts = (string | Node)[];

const ESCAPED = '0abefnrtv';
const UNESCAPED = '\0\x07\b\x1b\f\n\r\t\v';

export const startsString = (scanner: Scanner): boolean => isOneOf(peek(scanner, peek(scanner) === '@' ? 1 : 0), `'"`);

export function scanString(scanner: Scanner): Node {
  const parts: Parts = [];
  if (accept(scanner, '@')) addHereString(scanner, parts);
  else addQuoted(scanner, parts);
  return joined(parts);
}

/** An unquoted word, which may have quotes and expansions inside it. */
export function scanBareWord(scanner: Scanner): Node {
  const parts: Parts = [];
  while (!endsWord(peek(scanner))) {
    if (isOneOf(peek(scanner), `'"`)) addQuoted(scanner, parts);
    else if (isOneOf(peek(scanner), '$`')) addExpandable(scanner, parts);
    else add(parts, next(scanner) + take(scanner, (char) => !endsWord(char) && !`'"$\``.includes(char)));
  }
  return joined(parts);
}

export const startsVariable = (scanner: Scanner): boolean =>
  peek(scanner) === '$' && (isNameChar(peek(scanner, 1)) || isOneOf(peek(scanner, 1), '{$?^:'));

/** From the `$` or `@` on. Names are in lower case, but for the environment's, where case can matter. */
export function scanVariableName(scanner: Scanner): string {
  scanner.at++;
  let name = '';
  if (accept(scanner, '{')) {
    while (!'}'.includes(peek(scanner))) name += peek(scanner) === '`' ? escaped(scanner) : next(scanner);
    expect(scanner, '}');
  } else if (isOneOf(peek(scanner), '$?^')) name = next(scanner);
  else {
    const goesOn = (char: string): boolean =>
      isNameChar(char) || char === '?' || (char === ':' && peek(scanner, 1) !== ':');
    while (goesOn(peek(scanner))) name += next(scanner);
  }
  const lower = name.toLowerCase();
  return lower.startsWith('env:') ? `env:${name.slice(4)}` : lower;
}

const next = (scanner: Scanner): string => scanner.source.charAt(scanner.at++);

function addQuoted(scanner: Scanner, parts: Parts): void {
  const quote = peek(scanner);
  scanner.at++;
  while (peek(scanner) !== '') {
    if (accept(scanner, quote)) {
      if (peek(scanner) !== quote) return;
      add(parts, next(scanner));
    } else if (quote === '"' && isOneOf(peek(scanner), '$`')) addExpandable(scanner, parts);
    else add(parts, next(scanner) + take(scanner, (char) => char !== quote && char !== '$' && char !== '`'));
  }
  fail(scanner, 'a quote is never closed');
}

function addHereString(scanner: Scanner, parts: Parts): void {
  const quote = peek(scanner);
  const lineEnd = (): number => (scanner.source.startsWith('\r\n', scanner.at) ? 2 : peek(scanner) === '\n' ? 1 : 0);
  scanner.at++;
  take(scanner, (char) => char === ' ');
  if (lineEnd() === 0) fail(scanner, 'text follows the opening of a here-string');
  scanner.at += lineEnd();
  if (accept(scanner, `${quote}@`)) return;
  while (peek(scanner) !== '') {
    const length = lineEnd();
    if (length > 0 && peek(scanner, length) === quote && peek(scanner, length + 1) === '@') {
      scanner.at += length + 2;
      return;
    }
    // An escape cannot hide the line end before the closing mark.
    const hidesEnd = startsWith(scanner, '`\n');
    if (length > 0 || hidesEnd) add(parts, next(scanner).replace('`', ''));
    else if (quote === '"' && isOneOf(peek(scanner), '$`')) addExpandable(scanner, parts);
    else add(parts, next(scanner) + take(scanner, (char) => !'\n$`'.includes(char)));
  }
  fail(scanner, 'a here-string is never closed');
}

/** One character, escape, variable or subexpression. */
function addExpandable(scanner: Scanner, parts: Parts): void {
  if (peek(scanner) === '`') add(parts, escaped(scanner));
  else if (startsVariable(scanner)) parts.push({ kind: 'variable', name: scanVariableName(scanner) });
  else if (accept(scanner, '$(')) parts.push(fragment(scanner, () => scanStatements(scanner, ')')));
  else add(parts, next(scanner));
}

function escaped(scanner: Scanner): string {
  scanner.at++;
  if (peek(scanner) === '') return '`';
  if (startsWith(scanner, 'u{')) {
    const digits = runOf(scanner, isNameChar, 2);
    const code = Number(`0x${digits}`);
    if (code <= 0x10ffff && accept(scanner, `u{${digits}}`)) return String.fromCodePoint(code);
  }
  const char = next(scanner);
  return UNESCAPED[ESCAPED.indexOf(char)] ?? char;
}

function add(parts: Parts, text: string): void {
  const last = parts.at(-1);
  if (typeof last === 'string') parts[parts.length - 1] = last + text;
  else parts.push(text);
}

function joined(parts: Parts): Node {
  const [first = ''] = parts;
  if (parts.length <= 1 && typeof first === 'string') return { kind: 'text', text: first };
  return {
    kind: 'template',
    parts: parts.map((part) => (typeof part === 'string' ? { kind: 'text', text: part } : part)),
  };
}
