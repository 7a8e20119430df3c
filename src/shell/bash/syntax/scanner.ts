import { type Budget, createBudget, LimitExceeded } from '../../../model/limits.ts';
import { MAX_BASH_SYNTAX_NESTING, MAX_TOKENS } from '../../limits.ts';
import type { Parse } from '../../syntax/tree.ts';
import type { RedirectNode, Source } from './ast.ts';

/** A place in some shell text. */
export interface Scanner {
  readonly text: string;
  at: number;
  /** Where `text` starts in the call's own text, if it stands there unchanged. */
  readonly origin: number | undefined;
  readonly parse: Parse;
  /** One unit is a word or an operator. */
  readonly budget: Budget;
  /** Why the text cannot be trusted, each as a clause. */
  readonly problems: string[];
  /** Heredocs whose bodies start on the next line. */
  readonly heredocs: RedirectNode[];
  /** A closing bracket ends the commands. */
  readonly inSubstitution: boolean;
  depth: number;
}

/** What a stretch of a word, or a line of a heredoc, costs beside a whole word. */
export const STRETCH_COST = 1 / 16;

export function createScanner(text: string, parse: Parse, origin?: number, words = MAX_TOKENS): Scanner {
  const budget = createBudget(words, 'has more than 100,000 words and operators in one script');
  return { text, at: 0, origin, parse, budget, problems: [], heredocs: [], inSubstitution: false, depth: 0 };
}

/** A scanner for `text`, which was taken from `start` onwards, perhaps with escapes removed. */
export function innerScanner(outer: Scanner, text: string, start: number): Scanner {
  const origin = outer.origin !== undefined && outer.text.startsWith(text, start) ? outer.origin + start : undefined;
  return { ...outer, text, at: 0, origin, heredocs: [], inSubstitution: false };
}

/** The next character, or nothing at the end. A backslash and newline vanish wherever they stand. */
export function peek(scanner: Scanner): string {
  while (scanner.text[scanner.at] === '\\' && scanner.text[scanner.at + 1] === '\n') scanner.at += 2;
  return scanner.text.charAt(scanner.at);
}

/** Moves past `expected` if it comes next. */
export function take(scanner: Scanner, expected: string): boolean {
  const start = scanner.at;
  for (let index = 0; index < expected.length; index++, scanner.at++) {
    if (peek(scanner) !== expected[index]) {
      scanner.at = start;
      return false;
    }
  }
  return true;
}

export const takeOneOf = (scanner: Scanner, options: readonly string[]): string | undefined =>
  options.find((option) => take(scanner, option));

export function takeWhile(scanner: Scanner, accepts: (char: string) => boolean): string {
  let taken = '';
  for (let char = peek(scanner); char !== '' && accepts(char); char = peek(scanner)) {
    taken += char;
    scanner.at++;
  }
  return taken;
}

export function close(scanner: Scanner, closer: string, what: string): void {
  if (!take(scanner, closer)) scanner.problems.push(`${what} is never closed`);
}

/** Skips blanks and a comment, but not the newline after them. */
export function skipBlanks(scanner: Scanner): void {
  for (let char = peek(scanner); char === ' ' || char === '\t'; char = peek(scanner)) scanner.at++;
  if (scanner.text[scanner.at] === '#') scanner.at = endOfLine(scanner.text, scanner.at);
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

export function sourceOf({ text, origin }: Scanner, start: number, end: number): Source {
  const written = text.slice(start, end);
  return origin === undefined
    ? { text: written }
    : { text: written, range: { start: origin + start, end: origin + end } };
}

export function checkNesting(depth: number): void {
  if (depth > MAX_BASH_SYNTAX_NESTING)
    throw new LimitExceeded(`nests shell syntax more than ${MAX_BASH_SYNTAX_NESTING} levels deep`);
}

export function nested<T>(scanner: Scanner, scan: () => T): T {
  checkNesting(++scanner.depth);
  const result = scan();
  scanner.depth--;
  return result;
}

export const isDigit = (char: string): boolean => char >= '0' && char <= '9';

export const isNameChar = (char: string): boolean =>
  (char >= 'a' && char <= 'z') || (char >= 'A' && char <= 'Z') || char === '_' || isDigit(char);

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);
