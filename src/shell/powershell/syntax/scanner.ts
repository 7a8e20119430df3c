import { type Budget, createBudget, LimitExceeded } from '../../../model/limits.ts';
import type { Range } from '../../../model/step.ts';
import { MAX_NESTING, MAX_TOKENS } from '../../limits.ts';
import type { CommandNode, Node, Sequence } from './ast.ts';

/**
 * PowerShell's tokens depend on where they stand, and the grammar misreads many of them with no error: `--`,
 * `>out.txt`, curly quotes. So it is shown an outline, in which each token is masked by a plain one: `$v` for a
 * value, `c` for a command. Code inside a token, as in `"a $(b)"`, becomes a fragment of the same outline.
 */
export interface Fragment {
  outline: string;
  /** What each mask stands for, by its offset in `outline`. */
  readonly masked: Map<number, Masked>;
  /** Filled in once the outline is parsed. */
  readonly body: Node[];
}

export interface Masked {
  readonly node: Node;
  readonly range: Range;
}

export interface Scanner {
  readonly source: string;
  at: number;
  depth: number;
  /** A unit is a token. Long text inside one costs nothing. */
  readonly budget: Budget;
  fragment: Fragment;
  readonly fragments: Fragment[];
  readonly commands: CommandNode[];
  /** The first thing found wrong. Scanning goes on, so that later commands are still found. */
  fault?: string;
}

export function checkDepth(depth: number): void {
  if (depth > MAX_NESTING) throw new LimitExceeded('nests PowerShell more than 100 levels deep');
}

export function createScanner(source: string): Scanner {
  const fragment: Fragment = { outline: '', masked: new Map(), body: [] };
  const budget = createBudget(MAX_TOKENS, 'has more than 100,000 tokens of PowerShell in one script');
  return { source, at: 0, depth: 0, budget, fragment, fragments: [], commands: [] };
}

const UNICODE_BLANKS = '\u0085\u00a0\u1680\u2028\u2029\u202f\u205f\u3000';

/** The character at `at` as the tokenizer sees it: every kind of dash, quote, blank and line end is its ASCII one. */
function charAt(source: string, at: number): string {
  const char = source.charAt(at);
  if (char >= ' ' && char <= '~') return char;
  if (char === '\r') return '\n';
  if (char >= '\u2013' && char <= '\u2015') return '-';
  if (char >= '\u2018' && char <= '\u201b') return "'";
  if (char >= '\u201c' && char <= '\u201e') return '"';
  if (char === '\t' || char === '\v' || char === '\f' || (char >= '\u2000' && char <= '\u200a')) return ' ';
  return isOneOf(char, UNICODE_BLANKS) ? ' ' : char;
}

/** Empty at the end of the text. */
export const peek = (scanner: Scanner, ahead = 0): string => charAt(scanner.source, scanner.at + ahead);

export const isOneOf = (char: string, chars: string): boolean => char !== '' && chars.includes(char);

export const endsWord = (char: string): boolean => ' \n&(),;{|}'.includes(char);

export const isDigit = (char: string): boolean => char >= '0' && char <= '9';

/** Holes count as letters. So do the other characters past ASCII that have case, or lie where the scripts do. */
export const isLetter = (char: string): boolean =>
  char === '_' ||
  char.toLowerCase() !== char.toUpperCase() ||
  (char >= '\u05d0' && char < '\u2000') ||
  (char >= '\u3040' && char < '\ud800') ||
  (char >= '\ufdd0' && char <= '\ufdd3');

export const isNameChar = (char: string): boolean => isLetter(char) || isDigit(char);

/** The longest run of characters that pass `test`, from `ahead` on. It is not consumed. */
export function runOf(scanner: Scanner, test: (char: string) => boolean, ahead = 0): string {
  let end = ahead;
  for (let char = peek(scanner, end); char !== '' && test(char); ) char = peek(scanner, ++end);
  return scanner.source.slice(scanner.at + ahead, scanner.at + end);
}

export function take(scanner: Scanner, test: (char: string) => boolean): string {
  const run = runOf(scanner, test);
  scanner.at += run.length;
  return run;
}

export function startsWith(scanner: Scanner, text: string): boolean {
  for (let at = 0; at < text.length; at++) if (peek(scanner, at) !== text[at]) return false;
  return true;
}

export function accept(scanner: Scanner, text: string): boolean {
  const found = startsWith(scanner, text);
  if (found) scanner.at += text.length;
  return found;
}

export function expect(scanner: Scanner, text: string): void {
  if (!accept(scanner, text)) fail(scanner, `a ${text} is missing`);
}

export function fail(scanner: Scanner, fault: string): void {
  scanner.fault ??= fault;
}

/** Skips blanks, comments and line continuations. */
export function skipBlanks(scanner: Scanner): void {
  for (;;) {
    const char = peek(scanner);
    if (char === ' ') scanner.at++;
    else if (char === '#') take(scanner, (each) => each !== '\n');
    else if (char === '`' && isOneOf(peek(scanner, 1), ' \n')) {
      scanner.at += scanner.source.startsWith('\r\n', scanner.at + 1) ? 3 : 2;
    } else if (startsWith(scanner, '<#')) {
      const end = scanner.source.indexOf('#>', scanner.at + 2);
      if (end < 0) fail(scanner, 'a comment is never closed');
      scanner.at = end < 0 ? scanner.source.length : end + 2;
    } else return;
  }
}

export function skipLines(scanner: Scanner): void {
  do skipBlanks(scanner);
  while (accept(scanner, '\n'));
}

export function emit(scanner: Scanner, outline: string): void {
  scanner.budget.spend(1);
  scanner.fragment.outline += outline;
}

/** Puts `mask` in the outline for `node`, which began at `start` and has just been consumed. */
export function emitMask(scanner: Scanner, mask: string, node: Node, start: number): void {
  scanner.fragment.masked.set(scanner.fragment.outline.length, { node, range: { start, end: scanner.at } });
  emit(scanner, mask);
}

/** Gives what `scan` emits a fragment of its own. */
export function fragment(scanner: Scanner, scan: () => void): Sequence {
  const outer = scanner.fragment;
  const inner: Fragment = { outline: '', masked: new Map(), body: [] };
  scanner.fragments.push(inner);
  scanner.fragment = inner;
  nested(scanner, scan);
  scanner.fragment = outer;
  return { kind: 'sequence', body: inner.body };
}

export function nested(scanner: Scanner, scan: () => void): void {
  checkDepth(++scanner.depth);
  scan();
  scanner.depth--;
}
