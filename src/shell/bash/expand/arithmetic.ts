import type { Word } from '../../../model/step.ts';
import { ANY, FRESH, isLiteral } from '../../../model/text.ts';
import { MAX_ARITHMETIC_NESTING } from '../../limits.ts';
import { join } from '../run/state.ts';
import { UNKNOWN } from '../run/values.ts';
import { assign, cwdOf, elementOf, placeIn, resolve, slotValue, type VariableRef } from '../run/variables.ts';
import { isDigit } from '../syntax/scanner.ts';
import type { Context } from './context.ts';
import { plainText } from './globs.ts';
import { expandAgain } from './words.ts';

/** A 64-bit integer, or `undefined` for one that is not known. */
type Integer = bigint | undefined;

/** Binary operators, loosest first. */
const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %', '**'];

/** Variables may name each other in a ring, and subscripts hold expressions of their own. */
const depths = new WeakMap<Context, number>();

function deeper(context: Context, evaluate: () => Integer): Integer {
  const depth = depths.get(context) ?? 0;
  if (depth > MAX_ARITHMETIC_NESTING) return undefined;
  depths.set(context, depth + 1);
  const result = evaluate();
  depths.set(context, depth);
  return result;
}

/** Evaluates an expression, with its assignments, and the substitutions that Bash runs in subscripts. */
export function calculate(context: Context, written: string): Integer {
  if (/^(?:0|[1-9]\d{0,17})$/.test(written)) return BigInt(written);
  context.frame.session.host.budget.spend(1 + (written.length >> 5));
  return deeper(context, () => {
    const text = /[$`]/.test(written) ? plainText(expandAgain(context, written)) : written;
    const tokens = tokensOf(text.replaceAll('"', ''));
    if (tokens.length === 0) return 0n;
    const reader = { context, tokens, at: 0 };
    const result = sequence(reader);
    return reader.at === tokens.length ? result : undefined;
  });
}

interface Reader {
  readonly context: Context;
  readonly tokens: readonly string[];
  at: number;
}

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  const token = /\s*([\w#@\uFDD0-\uFDD3]+|\+\+|--|\*\*|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S)/y;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    let end = token.lastIndex;
    for (
      let open = 0;
      text[token.lastIndex] === '[' && end < text.length && (end === token.lastIndex || open > 0);
      end++
    ) {
      open += text[end] === '[' ? 1 : text[end] === ']' ? -1 : 0;
    }
    tokens.push(match[1] + text.slice(token.lastIndex, end));
    token.lastIndex = end;
  }
  return tokens;
}

function take(reader: Reader, token: string): boolean {
  if (reader.tokens[reader.at] !== token) return false;
  reader.at++;
  return true;
}

function sequence(reader: Reader): Integer {
  let value = assignment(reader);
  while (take(reader, ',')) value = assignment(reader);
  return value;
}

function assignment(reader: Reader): Integer {
  const { context, tokens, at } = reader;
  return deeper(context, () => {
    const operator = tokens[at + 1] ?? '';
    if (operator.endsWith('=') && !['==', '!=', '<=', '>='].includes(operator)) {
      const place = placeIn(tokens[at] ?? '');
      reader.at += 2;
      const right = assignment(reader);
      return store(
        context,
        place,
        operator === '=' ? right : apply(operator.slice(0, -1), load(context, place), right),
      );
    }
    const test = binary(reader, 0);
    if (!take(reader, '?')) return test;
    const holds = test === undefined ? undefined : test !== 0n;
    const yes = conditionally(context, holds, () => sequence(reader));
    take(reader, ':');
    const no = conditionally(context, holds === undefined ? undefined : !holds, () => assignment(reader));
    return holds === undefined ? undefined : holds ? yes : no;
  });
}

/** Keeps the assignments of an operand only as far as it is evaluated. */
function conditionally(context: Context, evaluated: boolean | undefined, evaluate: () => Integer): Integer {
  const before = context.state;
  const value = evaluate();
  if (!evaluated) context.state = evaluated === undefined ? join(before, context.state) : before;
  return value;
}

function binary(reader: Reader, lowest: number): Integer {
  let left = unary(reader);
  for (;;) {
    const operator = reader.tokens[reader.at] ?? '';
    const level = LEVELS.findIndex((operators) => operators.split(' ').includes(operator));
    if (level < lowest) return left;
    reader.at++;
    const evaluated = level > 1 || (left === undefined ? undefined : (left !== 0n) === (operator === '&&'));
    const operand = (): Integer => deeper(reader.context, () => binary(reader, operator === '**' ? level : level + 1));
    const right = conditionally(reader.context, evaluated, operand);
    left = apply(operator, left, evaluated === false ? 0n : right);
  }
}

function unary(reader: Reader): Integer {
  const { context } = reader;
  const token = reader.tokens[reader.at++] ?? '';
  const operand = (): Integer => deeper(context, () => unary(reader));
  if (token === '(') {
    const value = sequence(reader);
    return take(reader, ')') ? value : undefined;
  }
  if (token === '+' || token === '-') return apply(token, 0n, operand());
  if (token === '!') return apply('==', 0n, operand());
  if (token === '~') return apply('^', -1n, operand());
  if (token === '++' || token === '--') {
    const place = placeIn(reader.tokens[reader.at] ?? '');
    if (!place || isDigit(place.name.charAt(0))) return operand();
    reader.at++;
    return store(context, place, apply(token.charAt(0), load(context, place), 1n));
  }
  if (isDigit(token.charAt(0))) return numberIn(token);
  const place = placeIn(token);
  const value = load(context, place);
  const step = take(reader, '++') ? '+' : take(reader, '--') ? '-' : undefined;
  if (step) store(context, place, apply(step, value, 1n));
  return value;
}

function numberIn(token: string): Integer {
  const [, base, digits = ''] = /^(?:(\d\d?)#|0[xX])?([\da-zA-Z]{1,64})$/.exec(token) ?? [];
  const radix = Number(base ?? (digits === token ? (token[0] === '0' ? 8 : 10) : 16));
  const values = [...digits].map((digit) => Number.parseInt(digit, radix));
  if (values.length === 0 || values.some(Number.isNaN)) return undefined;
  return BigInt.asIntN(
    64,
    values.reduce((total, value) => total * BigInt(radix) + BigInt(value), 0n),
  );
}

function load(context: Context, named: VariableRef | undefined): Integer {
  const place = named && resolve(context, named);
  const item = elementOf(context, place ? slotValue(context, place.name) : UNKNOWN, place?.subscript);
  if (!item) return 0n;
  if (item.from?.length && item.text.includes(ANY)) reportEvaluation(context, item);
  return isLiteral(item.text) || item.text.length > 1 ? calculate(context, item.text) : undefined;
}

/** A program's output may hide a substitution in a subscript. That is too rare to ask about, but nothing should allow it. */
function reportEvaluation(context: Context, { from }: Word): void {
  const { host } = context.frame.session;
  const words = [{ text: '((', from }];
  host.run({ shell: 'bash', text: context.source.text, words, cwd: cwdOf(context), vars: {}, redirects: [] });
}

function store(context: Context, place: VariableRef | undefined, value: Integer): Integer {
  if (place) assign(context, place, { text: String(value ?? FRESH) });
  return value;
}

function apply(operator: string, a: Integer, b: Integer): Integer {
  const result = a === undefined || b === undefined ? undefined : exactly(operator, a, b);
  return result === undefined ? undefined : BigInt.asIntN(64, BigInt(result));
}

function exactly(operator: string, a: bigint, b: bigint): bigint | boolean | undefined {
  const operations: Readonly<Record<string, () => bigint | boolean | undefined>> = {
    '||': () => a !== 0n || b !== 0n,
    '&&': () => a !== 0n && b !== 0n,
    '|': () => a | b,
    '^': () => a ^ b,
    '&': () => a & b,
    '==': () => a === b,
    '!=': () => a !== b,
    '<': () => a < b,
    '>': () => a > b,
    '<=': () => a <= b,
    '>=': () => a >= b,
    '<<': () => a << (b & 63n),
    '>>': () => a >> (b & 63n),
    '+': () => a + b,
    '-': () => a - b,
    '*': () => a * b,
    '/': () => (b === 0n ? undefined : a / b),
    '%': () => (b === 0n ? undefined : a % b),
    '**': () => (b < 0n || b > 64n ? undefined : a ** b),
  };
  return operations[operator]?.();
}
