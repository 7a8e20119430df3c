import { isHole } from '../../../model/text.ts';
import type { List, Part } from './ast.ts';
import { decodeEscapes } from './escapes.ts';
import {
  close,
  innerScanner,
  isDigit,
  isNameChar,
  nested,
  peek,
  type Scanner,
  take,
  takeOneOf,
  takeWhile,
} from './scanner.ts';
import { scanList } from './structure.ts';
import { scanBare, scanDoubleQuotes, scanQuoted } from './words.ts';

const SPECIAL_PARAMETERS = '@*#?-$!';
const DEFAULTING = [':-', ':=', ':+', ':?', '-', '=', '+', '?'];
const EDITING = ['##', '#', '%%', '%', '//', '/#', '/%', '/', '^^', '^', ',,', ',', '~~', '~', '@', ':'];

/** What follows a `$`. */
export function scanDollar(scanner: Scanner, quoted: boolean): Part {
  scanner.budget.spend(1);
  const char = peek(scanner);
  if (char === '(') {
    const expression = takeArithmetic(scanner);
    if (expression) return { kind: 'arithmetic', parts: scanExpression(expression) };
    scanner.at++;
    return { kind: 'command', body: scanSubstitution(scanner) };
  }
  if (take(scanner, '{')) return nested(scanner, () => scanBraced(scanner, quoted));
  if (take(scanner, '[')) return { kind: 'arithmetic', parts: scanSubscript(scanner) };
  if (!quoted && take(scanner, "'")) return { kind: 'text', text: scanEscapedQuotes(scanner), quoted: true };
  if (!quoted && take(scanner, '"')) return scanDoubleQuotes(scanner);
  if (isDigit(char) || (char !== '' && SPECIAL_PARAMETERS.includes(char))) {
    scanner.at++;
    return { kind: 'parameter', name: char };
  }
  // To zsh, `$=x`, `$~x` and `$^x` are expansions.
  const modified = !quoted && char !== '' && '=~^'.includes(char) && isNameChar(scanner.text.charAt(scanner.at + 1));
  if (modified || isHole(char)) scanner.at++;
  const name = takeWhile(scanner, isNameChar);
  if (modified || isHole(char) || (name !== '' && isHole(peek(scanner)))) return { kind: 'unknown', parts: [] };
  return name === '' ? { kind: 'text', text: '$', quoted } : { kind: 'parameter', name };
}

/** The commands after `$(` or `<(`. Heredocs that began before the bracket wait for the line outside it to end. */
export function scanSubstitution(scanner: Scanner): List {
  const inner: Scanner = { ...scanner, heredocs: [], inSubstitution: true };
  const body = nested(inner, () => scanList(inner));
  for (const heredoc of inner.heredocs) scanner.heredocs.push(heredoc);
  scanner.at = inner.at;
  close(scanner, ')', 'a substitution');
  return body;
}

export function scanBackticks(scanner: Scanner, inDoubleQuotes: boolean): Part {
  scanner.budget.spend(1);
  const start = scanner.at;
  const escapes = inDoubleQuotes ? /\\([$`\\"])/g : /\\([$`\\])/g;
  const code = takeUntil(scanner, '`').replace(escapes, '$1');
  close(scanner, '`', 'a backtick');
  const inner = innerScanner(scanner, code, start);
  return { kind: 'command', body: nested(inner, () => scanList(inner)) };
}

function scanEscapedQuotes(scanner: Scanner): string {
  const { text } = decodeEscapes(takeUntil(scanner, "'"), 'quotes');
  close(scanner, "'", 'a quote');
  return text.includes('\0') ? text.slice(0, text.indexOf('\0')) : text;
}

function takeUntil(scanner: Scanner, closer: string): string {
  const start = scanner.at;
  scanner.at = indexOfUnescaped(scanner.text, closer, start);
  return scanner.text.slice(start, scanner.at);
}

function indexOfUnescaped(text: string, char: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== char) at += text[at] === '\\' ? 2 : 1;
  return Math.min(at, text.length);
}

/** Takes `((...))` and gives a scanner for its inside. Brackets that do not close together are subshells instead. */
export function takeArithmetic(scanner: Scanner): Scanner | undefined {
  const { text, at: before } = scanner;
  if (!take(scanner, '((')) return undefined;
  const start = scanner.at;
  let end = start;
  for (let open = 0; end < text.length && (text[end] !== ')' || open-- > 0); end++) {
    const char = text.charAt(end);
    if (char === '(') open++;
    else if (char === '\\') end++;
    else if (char === '"' || char === "'" || char === '`') end = indexOfUnescaped(text, char, end + 1);
  }
  scanner.budget.spend((end - start) >> 8);
  scanner.at = end;
  if (take(scanner, '))')) return innerScanner(scanner, text.slice(start, end), start);
  scanner.at = before;
  return undefined;
}

export const scanExpression = (scanner: Scanner): Part[] => nested(scanner, () => scanQuoted(scanner, ''));

function scanSubscript(scanner: Scanner): Part[] {
  const parts = nested(scanner, () => scanBare(scanner, ']', { opener: '[' }));
  close(scanner, ']', 'a bracket');
  return parts;
}

function scanBraced(scanner: Scanner, quoted: boolean): Part {
  const start = scanner.at;
  let prefix = takeOneOf(scanner, ['#', '!']);
  let name = takeName(scanner);
  if (prefix !== undefined && (name === '' || (name.length === 1 && !isNameChar(name) && peek(scanner) !== '}'))) {
    scanner.at = start;
    [prefix, name] = [undefined, takeName(scanner)];
  }
  const subscript = name !== '' && take(scanner, '[') ? scanSubscript(scanner) : undefined;
  if (name !== '' && take(scanner, '}')) return { kind: 'parameter', name, prefix, subscript };

  const operator = name === '' ? undefined : (takeOneOf(scanner, DEFAULTING) ?? takeOneOf(scanner, EDITING));
  if (operator === undefined) return scanForeign(scanner, start, subscript);
  const divider = operator[0] === '/' ? '/' : operator === ':' ? ':' : '';
  const leading: Part[] = operator === '//' && take(scanner, '/') ? [{ kind: 'text', text: '/', quoted: true }] : [];
  const operand =
    quoted && DEFAULTING.includes(operator)
      ? scanQuoted(scanner, '}')
      : scanBare(scanner, `}${divider}`, { parts: leading });
  const second = divider !== '' && take(scanner, divider) ? scanBare(scanner, '}') : undefined;
  close(scanner, '}', 'a "${"');
  return { kind: 'parameter', name, prefix, subscript, operator, operand, second };
}

function takeName(scanner: Scanner): string {
  const char = peek(scanner);
  if (char === '' || !SPECIAL_PARAMETERS.includes(char)) return takeWhile(scanner, isNameChar);
  if (char === '$' && '({'.includes(scanner.text.charAt(scanner.at + 1))) return '';
  scanner.at++;
  return char;
}

/** An expansion that Bash 5.2 refuses, though zsh or a later Bash may not. */
function scanForeign(scanner: Scanner, start: number, subscript: readonly Part[] = []): Part {
  const parts = [...subscript, ...scanBare(scanner, '}')];
  if (/^(?:[\s|]|[=^]*~|\([^)]*[e%~])/.test(scanner.text.slice(start, scanner.at))) {
    scanner.problems.push('a "${...}" of zsh or Bash 5.3 may run code');
  }
  close(scanner, '}', 'a "${"');
  return { kind: 'unknown', parts };
}
