import type { Node } from './ast.ts';
import { scanBlock } from './definitions.ts';
import {
  accept,
  emit,
  emitMask,
  endsWord,
  expect,
  fail,
  fragment,
  isDigit,
  isLetter,
  isNameChar,
  isOneOf,
  type Masked,
  nested,
  peek,
  runOf,
  type Scanner,
  skipBlanks,
  skipLines,
  startsWith,
  take,
} from './scanner.ts';
import { scanParenthesized, scanStatement, scanStatements } from './statements.ts';
import { scanString, scanVariableName, startsString, startsVariable } from './words.ts';

const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/=', '%=', '??='];
const SYMBOLS = ['??', '..', '+', '-', '*', '/', '%', ',', '?', ':'];
const PREFIXES = ['++', '--', '!', '+', '-', ','];
const NAMED_PREFIXES = ['-not', '-bnot', '-split', '-join'];

const NUMBER = /(?:0x[\da-f]+|0b[01]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[+-]?\d+)?)(?:u[lys]?|[dlnsy])?(?:[kmgtp]b)?/iy;

export function numberAt(scanner: Scanner): string {
  if (!isDigit(peek(scanner, peek(scanner) === '.' ? 1 : 0))) return '';
  const digits = runOf(scanner, isDigit);
  if (endsWord(peek(scanner, digits.length))) return digits;
  NUMBER.lastIndex = scanner.at;
  return NUMBER.exec(scanner.source)?.[0] ?? '';
}

/** Whether a statement that starts here is an expression rather than a command. */
export function startsExpression(scanner: Scanner): boolean {
  const number = numberAt(scanner);
  const after = peek(scanner, number.length);
  if (number) return endsWord(after) || isOneOf(after, '!#%*+-./<=>]');
  return isOneOf(peek(scanner), `$@({['"!+-,`);
}

/** `commas` is false where a comma ends the expression, as between parameters. */
export function scanExpression(scanner: Scanner, commas = true): void {
  for (;;) {
    scanPrefixes(scanner);
    scanOperand(scanner);
    skipBlanks(scanner);
    const step = ['++', '--'].find((each) => accept(scanner, each));
    if (step) {
      emit(scanner, step);
      skipBlanks(scanner);
    }
    const assignment = ASSIGNMENTS.find((each) => accept(scanner, each));
    if (assignment) {
      emit(scanner, ` ${assignment} `);
      skipLines(scanner);
      nested(scanner, () => scanStatement(scanner));
      return;
    }
    const operator = namedOperatorAt(scanner) || SYMBOLS.find((each) => startsWith(scanner, each));
    if (!operator || (operator === ',' && !commas) || startsWith(scanner, '*>')) return;
    scanner.at += operator.length;
    emit(scanner, ` ${operator} `);
  }
}

function namedOperatorAt(scanner: Scanner): string {
  const name = peek(scanner) === '-' ? runOf(scanner, isLetter, 1) : '';
  return name && `-${name.toLowerCase()}`;
}

/** Unary operators and casts. */
function scanPrefixes(scanner: Scanner): void {
  for (;;) {
    skipLines(scanner);
    const start = scanner.at;
    const named = namedOperatorAt(scanner);
    const operator = NAMED_PREFIXES.includes(named) ? named : PREFIXES.find((each) => startsWith(scanner, each));
    if (operator) {
      scanner.at += operator.length;
      emit(scanner, `${operator} `);
    } else if (peek(scanner) === '[' && isCast(scanner)) emitMask(scanner, '[t]', scanType(scanner), start);
    else return;
  }
}

function isCast(scanner: Scanner): boolean {
  const start = scanner.at;
  const isAttribute = scanType(scanner, false) === undefined;
  skipBlanks(scanner);
  const named = namedOperatorAt(scanner);
  const operand = named ? NAMED_PREFIXES.includes(named) : peek(scanner) !== ',' && startsExpression(scanner);
  scanner.at = start;
  return isAttribute || operand;
}

/** A type in brackets. For an attribute it is the code in its arguments, or `undefined` when told not to read that. */
export function scanType(scanner: Scanner): Node;
export function scanType(scanner: Scanner, attributes: false): Node | undefined;
export function scanType(scanner: Scanner, attributes = true): Node | undefined {
  scanner.at++;
  let depth = 1;
  const name = take(scanner, (char) => {
    depth += char === '[' ? 1 : char === ']' ? -1 : 0;
    return depth > 0 && (isNameChar(char) || ' .,+`=[]'.includes(char));
  });
  if (peek(scanner) === '(' && !attributes) return undefined;
  const body = accept(scanner, '(') ? fragment(scanner, () => scanAttributeArguments(scanner)) : undefined;
  skipBlanks(scanner);
  expect(scanner, ']');
  return body ? { kind: 'callback', body } : { kind: 'type', name: name.trim().toLowerCase() };
}

function scanAttributeArguments(scanner: Scanner): void {
  do {
    skipLines(scanner);
    const named = isLetter(peek(scanner)) && take(scanner, isNameChar) !== '';
    skipBlanks(scanner);
    if (named ? accept(scanner, '=') : peek(scanner) !== ')') scanExpression(scanner, false);
    emit(scanner, ';');
    skipLines(scanner);
  } while (accept(scanner, ','));
  expect(scanner, ')');
}

/** A value with its members, calls and indexes. `value` is given when it has been consumed already. */
export function scanOperand(scanner: Scanner, value?: Masked): void {
  if (value) emitMask(scanner, '$v', value.node, value.range.start);
  else nested(scanner, () => scanValue(scanner));
  for (;;) {
    if (startsWith(scanner, '?.') || startsWith(scanner, '?[')) scanner.at++;
    if (accept(scanner, '[')) {
      emit(scanner, '[');
      nested(scanner, () => scanExpression(scanner));
      skipLines(scanner);
      expect(scanner, ']');
      emit(scanner, ']');
    } else if (!startsWith(scanner, '..') && (accept(scanner, '::') || accept(scanner, '.'))) {
      nested(scanner, () => scanMember(scanner));
    } else return;
  }
}

function scanValue(scanner: Scanner): void {
  const start = scanner.at;
  const list = ['$(', '@('].find((each) => accept(scanner, each));
  if (list) {
    emit(scanner, list);
    scanStatements(scanner, ')');
    emit(scanner, ')');
  } else if (peek(scanner) === '(') scanParenthesized(scanner);
  else if (accept(scanner, '@{')) scanTable(scanner);
  else emitMask(scanner, '$v', scanToken(scanner), start);
}

function scanToken(scanner: Scanner): Node {
  if (startsString(scanner)) return scanString(scanner);
  if (startsVariable(scanner)) return { kind: 'variable', name: scanVariableName(scanner) };
  if (peek(scanner) === '{') return scanBlock(scanner);
  if (peek(scanner) === '[') return scanType(scanner);
  const text = numberAt(scanner);
  if (text === '') fail(scanner, 'a value is missing');
  scanner.at += text.length;
  return { kind: 'text', text, number: true };
}

function scanName(scanner: Scanner): Node {
  if (isLetter(peek(scanner))) return { kind: 'text', text: take(scanner, isNameChar) };
  return fragment(scanner, () => scanValue(scanner));
}

/** The member's mask gets a range that reaches to the end of its arguments. */
function scanMember(scanner: Scanner): void {
  skipLines(scanner);
  const start = scanner.at;
  emit(scanner, '.');
  const { masked, outline } = scanner.fragment;
  const node = scanName(scanner);
  emit(scanner, 'n');
  if (peek(scanner) === '{') {
    emit(scanner, '(');
    scanValue(scanner);
    emit(scanner, ')');
  } else if (accept(scanner, '(')) {
    emit(scanner, '(');
    for (skipLines(scanner); peek(scanner) !== ')'; emit(scanner, ',')) {
      scanExpression(scanner, false);
      skipLines(scanner);
      if (!accept(scanner, ',')) break;
    }
    expect(scanner, ')');
    emit(scanner, ')');
  }
  masked.set(outline.length, { node, range: { start, end: scanner.at } });
}

function scanTable(scanner: Scanner): void {
  emit(scanner, '@{');
  for (;;) {
    do skipLines(scanner);
    while (accept(scanner, ';'));
    if ('}'.includes(peek(scanner))) break;
    const start = scanner.at;
    const scanKey = (): void => {
      scanPrefixes(scanner);
      scanOperand(scanner);
    };
    emitMask(scanner, '$v=', isLetter(peek(scanner)) ? scanName(scanner) : fragment(scanner, scanKey), start);
    skipBlanks(scanner);
    if (!accept(scanner, '=')) break;
    skipLines(scanner);
    scanStatement(scanner);
    emit(scanner, '\n');
  }
  expect(scanner, '}');
  emit(scanner, '}');
}
