import type { Range } from '../../../model/step.ts';
import type { Node } from './ast.ts';
import { endsCommand, redirectAt, scanArgument, scanCommand } from './commands.ts';
import { scanClass, scanFunction, skipAttributes } from './definitions.ts';
import { scanExpression, startsExpression } from './expressions.ts';
import {
  accept,
  emit,
  emitMask,
  endsWord,
  expect,
  fail,
  fragment,
  isLetter,
  isNameChar,
  nested,
  peek,
  runOf,
  type Scanner,
  skipBlanks,
  skipLines,
  startsWith,
  take,
} from './scanner.ts';
import { scanVariableName } from './words.ts';

/** Up to and including `closer`, which is empty for the end of the text. */
export function scanStatements(scanner: Scanner, closer: ')' | '}' | ''): void {
  for (skipLines(scanner); peek(scanner) !== closer && peek(scanner) !== ''; skipLines(scanner)) {
    if (accept(scanner, ';')) continue;
    const start = scanner.at;
    scanStatement(scanner);
    emit(scanner, ';');
    if (scanner.at === start) {
      fail(scanner, `a ${peek(scanner)} stands where a statement should`);
      scanner.at++;
    }
  }
  expect(scanner, closer);
}

/** The word that starts here, in lower case, if it could be a keyword. */
export function keywordAt(scanner: Scanner): string {
  const word = runOf(scanner, isLetter);
  return endsWord(peek(scanner, word.length)) ? word.toLowerCase() : '';
}

/** Consumes one of `keywords`, on this line or a later one. */
export function acceptKeyword(scanner: Scanner, ...keywords: string[]): string | undefined {
  const start = scanner.at;
  skipLines(scanner);
  const word = runOf(scanner, isLetter);
  const after = peek(scanner, word.length);
  const keyword = keywords.find((each) => each === word.toLowerCase() && (endsWord(after) || '[$'.includes(after)));
  scanner.at = keyword ? scanner.at + keyword.length : start;
  return keyword;
}

export function scanStatement(scanner: Scanner): void {
  const start = scanner.at;
  if (peek(scanner) === ':' && isLetter(peek(scanner, 1))) {
    scanner.at += 1 + runOf(scanner, isNameChar, 1).length;
    skipLines(scanner);
  }
  skipAttributes(scanner, 'class', 'enum');
  const keyword = keywordAt(scanner);
  scanner.at += keyword.length;
  if (keyword && scanAfterKeyword(scanner, keyword, start)) return;
  scanner.at = start;
  scanChain(scanner);
}

/** False when `keyword` is none. */
function scanAfterKeyword(scanner: Scanner, keyword: string, start: number): boolean {
  switch (keyword) {
    case 'if':
      for (let clause: string | undefined = keyword; clause; ) {
        emit(scanner, clause);
        if (clause !== 'else') scanParenthesized(scanner);
        scanBraces(scanner);
        clause = clause === 'else' ? undefined : acceptKeyword(scanner, 'elseif', 'else');
      }
      return true;
    case 'try':
      for (let clause: string | undefined = keyword; clause; clause = acceptKeyword(scanner, 'catch', 'finally')) {
        emit(scanner, clause);
        skipHeader(scanner);
        scanBraces(scanner);
      }
      return true;
    case 'while':
      emit(scanner, keyword);
      scanParenthesized(scanner);
      scanBraces(scanner);
      return true;
    case 'do':
      emit(scanner, keyword);
      scanBraces(scanner);
      emit(scanner, acceptKeyword(scanner, 'while', 'until') ?? '');
      scanParenthesized(scanner);
      return true;
    case 'for':
      scanFor(scanner);
      return true;
    case 'foreach':
      scanForeach(scanner);
      return true;
    case 'switch':
      scanSwitch(scanner);
      return true;
    case 'return':
    case 'throw':
    case 'exit':
    case 'break':
    case 'continue':
      skipBlanks(scanner);
      emit(scanner, `${keyword} `);
      if (endsCommand(peek(scanner)) && peek(scanner) !== '&') return true;
      if (keyword === 'break' || keyword === 'continue') emitMask(scanner, '$v', scanArgument(scanner), start);
      else scanChain(scanner);
      return true;
    case 'function':
    case 'filter':
    case 'workflow':
      emitMask(scanner, '$v', scanFunction(scanner, keyword === 'filter'), start);
      return true;
    case 'class':
      emitMask(scanner, '$v', scanClass(scanner), start);
      return true;
    case 'enum':
      take(scanner, (char) => char !== '}');
      expect(scanner, '}');
      return true;
    case 'using':
      while (!endsCommand(peek(scanner))) {
        if (!accept(scanner, ' ') && !accept(scanner, ',')) scanArgument(scanner);
      }
      return true;
    case 'trap':
    case 'data':
      emitMask(scanner, '$v', { kind: 'callback', body: scanHeadedBlock(scanner) }, start);
      return true;
    default:
      return false;
  }
}

/** Skips the names and types between a keyword and its block. */
export function skipHeader(scanner: Scanner): void {
  do skipLines(scanner);
  while (take(scanner, (char) => isNameChar(char) || '[].,:+-`'.includes(char)));
}

export function scanHeadedBlock(scanner: Scanner): Node {
  skipHeader(scanner);
  expect(scanner, '{');
  return fragment(scanner, () => scanStatements(scanner, '}'));
}

function bracket(scanner: Scanner, char: string): boolean {
  skipLines(scanner);
  const found = peek(scanner) === char;
  expect(scanner, char);
  emit(scanner, char);
  if (char !== ')') skipLines(scanner);
  return found;
}

function scanBraces(scanner: Scanner): void {
  if (bracket(scanner, '{')) nested(scanner, () => scanStatements(scanner, '}'));
  emit(scanner, '}');
}

export function scanParenthesized(scanner: Scanner): void {
  if (bracket(scanner, '(')) nested(scanner, () => scanChain(scanner));
  bracket(scanner, ')');
}

function scanFor(scanner: Scanner): void {
  emit(scanner, 'for');
  bracket(scanner, '(');
  for (const end of ';;)') {
    skipLines(scanner);
    if (!';)'.includes(peek(scanner))) nested(scanner, () => scanChain(scanner));
    else emitMask(scanner, '$v', { kind: 'array', items: [] }, scanner.at);
    skipLines(scanner);
    if (end === ')') expect(scanner, end);
    else accept(scanner, end);
    emit(scanner, end);
  }
  scanBraces(scanner);
}

function scanForeach(scanner: Scanner): void {
  emit(scanner, 'foreach');
  skipHeader(scanner);
  if (!bracket(scanner, '(')) return;
  const start = scanner.at;
  emitMask(scanner, '$v in ', { kind: 'variable', name: scanVariableName(scanner) }, start);
  skipLines(scanner);
  if (take(scanner, isLetter).toLowerCase() !== 'in') fail(scanner, 'a foreach has no "in"');
  skipLines(scanner);
  nested(scanner, () => scanChain(scanner));
  bracket(scanner, ')');
  scanBraces(scanner);
}

function scanSwitch(scanner: Scanner): void {
  emit(scanner, 'switch');
  let file = false;
  for (skipLines(scanner); accept(scanner, '-'); skipLines(scanner)) {
    if (!'file'.startsWith(take(scanner, isLetter).toLowerCase())) continue;
    file = true;
    skipLines(scanner);
    const start = scanner.at;
    emit(scanner, '(');
    emitMask(scanner, '$v)', linesOf(scanArgument(scanner), { start, end: scanner.at }), start);
  }
  if (!file) scanParenthesized(scanner);
  if (!bracket(scanner, '{')) return;
  for (; !'}'.includes(peek(scanner)); skipLines(scanner)) {
    if (accept(scanner, ';')) continue;
    const start = scanner.at;
    emitMask(scanner, '$v', scanArgument(scanner), start);
    if (scanner.at === start) break;
    scanBraces(scanner);
    emit(scanner, ';');
  }
  expect(scanner, '}');
  emit(scanner, '}');
}

/** `switch -File` reads the file as `Get-Content` would. */
function linesOf(file: Node, range: Range): Node {
  const words: Node[] = [{ kind: 'text', text: 'Get-Content' }, file];
  const elements = words.map((value) => ({ kind: 'argument' as const, value, bare: false, range }));
  return { kind: 'command', elements, redirects: [], range };
}

/** Pipelines joined by `&&` and `||`. */
function scanChain(scanner: Scanner): void {
  for (let piped = false; ; skipLines(scanner)) {
    if (!piped && startsExpression(scanner)) {
      scanExpression(scanner);
      if (redirectAt(scanner)) {
        emit(scanner, '|');
        scanCommand(scanner, false);
      }
    } else scanCommand(scanner);

    const end = scanner.at;
    skipLines(scanner);
    // Only a single pipe may start the next line.
    if (peek(scanner) !== '|' || peek(scanner, 1) === '|') scanner.at = end;
    const operator = ['&&', '||', '|'].find((each) => startsWith(scanner, each));
    if (!operator) break;
    scanner.at += operator.length;
    emit(scanner, operator);
    piped = operator === '|';
  }
  if (!accept(scanner, '&') && !endsCommand(peek(scanner))) fail(scanner, 'text follows the end of a statement');
}
