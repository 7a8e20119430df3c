import { ANY, FRESH, isKnown } from '../../../model/text.ts';
import { MAX_RANGE_NUMBERS, MAX_STRING_LENGTH } from '../../limits.ts';
import type { Choose } from '../../possible.ts';
import { eachValue, either } from './possibilities.ts';
import { format, plainPattern, replacePattern, split } from './strings.ts';
import { concat, integer, textOf } from './text.ts';
import {
  collect,
  isLoose,
  isPlural,
  itemsOf,
  list,
  NOTHING,
  NULL,
  number,
  type Text,
  table,
  text,
  unknown,
  type Value,
} from './value.ts';

export function unary(operator: string, operand: Value): Value {
  switch (operator) {
    case ',':
      return list([operand]);
    case '-join':
      return eachValue((choose) => textOf(operand, choose, ''));
    case '-split':
      return eachValue((choose) => split(textOf(operand, choose), /\s+/));
    case '-':
      return eachValue((choose) => arithmetic('-', number('0'), textOf(operand, choose)));
    default:
      return number();
  }
}

export function binary(operator: string, left: Value, right: Value, choose: Choose): Value {
  const eachText = (change: (item: Text) => Value): Value =>
    collect(
      itemsOf(left).map((item) => change(textOf(item, choose))),
      isLoose(left),
    );
  const operand = (at: number): Text => textOf(itemsOf(right)[at] ?? NOTHING, choose);
  switch (operator.replace(/^-[ci](?=replace|split)/, '-')) {
    case '+':
      return add(left, right, choose);
    case '-':
    case '/':
    case '%':
    case '*':
      return arithmetic(operator, textOf(left, choose), textOf(right, choose));
    case '..':
      return range(integer(textOf(left, choose)), integer(textOf(right, choose)));
    case '-f':
      return format(
        textOf(left, choose),
        itemsOf(right).map((item) => (isPlural(item) ? unknown(item) : textOf(item, choose))),
      );
    case '-join':
      return textOf(left, choose, textOf(right, choose).text);
    case '-replace':
      return eachText((item) => replacePattern(item, operand(0), operand(1), operator !== '-creplace'));
    case '-split': {
      const pattern = plainPattern(operand(0), true);
      return eachText((item) => (pattern && itemsOf(right).length === 1 ? split(item, pattern) : unknown(item)));
    }
    case '??':
      return left === NOTHING || left === NULL ? right : either([left, right]);
    case '-as':
      return left;
    default:
      // On an array, a comparison is a filter. A value that is not known may be an array.
      if (isPlural(left)) return list(itemsOf(left), true);
      return left.kind === 'text' && !isKnown(left.text) ? unknown(left) : text(FRESH);
  }
}

function add(left: Value, right: Value, choose: Choose): Value {
  if (left === NOTHING || left === NULL) return right;
  if (left.kind === 'list') {
    const longer = list([...left.items, ...itemsOf(right)], left.loose || isLoose(right));
    // A pipeline that yields one item yields no array, and then text is appended to that item.
    const [only, second] = left.items;
    const mayBeText = left.loose && only?.kind === 'text' && !second && right.kind === 'text';
    return mayBeText ? either([longer, add(only, right, choose)]) : longer;
  }
  if (left.kind === 'table' && right.kind === 'table') return table(new Map([...left.entries, ...right.entries]));
  const [first, second] = [textOf(left, choose), textOf(right, choose)];
  if (first.text === ANY && second.is === 'number') return first;
  return first.is === 'number' ? arithmetic('+', first, second) : concat([first, second]);
}

function arithmetic(operator: string, left: Text, right: Text): Value {
  const [a, b] = [integer(left), integer(right)];
  if (operator === '*' && left.is !== 'number') {
    return b !== undefined && b >= 0 && b * left.text.length < MAX_STRING_LENGTH
      ? text(left.text.repeat(b), left.from)
      : unknown(left);
  }
  if (a === undefined || b === undefined || !'+-*'.includes(operator)) return number();
  return number(String(operator === '+' ? a + b : operator === '-' ? a - b : a * b));
}

function range(first: number | undefined, last: number | undefined): Value {
  if (first === undefined || last === undefined || Math.abs(last - first) > MAX_RANGE_NUMBERS)
    return list([number()], true);
  const length = Math.abs(last - first) + 1;
  return list(Array.from({ length }, (_, at) => number(String(first + at * Math.sign(last - first)))));
}
