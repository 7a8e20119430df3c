import type { Stream } from '../../../model/step.ts';
import { ANY } from '../../../model/text.ts';
import { CHARACTERS_PER_WEIGHT, MAX_VALUE_WEIGHT } from '../../limits.ts';
import { type Choose, widening } from '../../possible.ts';
import { pick } from './possibilities.ts';
import { isLoose, isPlural, itemsOf, leavesOf, stepsIn, type Text, text, unknown, type Value } from './value.ts';

export function concat(parts: readonly Text[], separator = ''): Text {
  const [first] = parts;
  if (first && parts.length === 1) return { ...first, is: undefined };
  const from = stepsIn(parts);
  const length = parts.reduce((sum, part) => sum + part.text.length + separator.length, 0);
  return text(
    length > MAX_VALUE_WEIGHT * CHARACTERS_PER_WEIGHT ? ANY : parts.map((part) => part.text).join(separator),
    from,
  );
}

/** The value as a string, with the items of an array parted by `separator`. */
export function textOf(given: Value, choose: Choose, separator = ' '): Text {
  const value = pick(given, choose);
  if (value.kind === 'text') return value;
  if (value.kind === 'block') return text(value.block.source);
  const items = isPlural(value) ? itemsOf(value) : undefined;
  if (!items || (isLoose(value) && items.length > 1)) return unknown(value);
  // An array inside an array turns into the name of its type.
  const texts = items
    .map((item) => pick(item, choose))
    .map((item) => (item.kind === 'list' ? unknown(item) : textOf(item, choose)));
  return texts.length === 1 && texts[0] ? texts[0] : concat(texts, separator);
}

/** The value as a program would read it from a pipe. */
export function streamOf(value: Value, choose: Choose): Stream {
  if (value.kind === 'output') return value.stream;
  let lines: string | undefined;
  return {
    from: stepsIn([value]),
    get text() {
      lines ??= leavesOf(value)
        .map((leaf) => `${textOf(leaf, choose).text}\n`)
        .join('');
      return lines;
    },
  };
}

export function integer({ text: digits }: Text): number | undefined {
  return /^(-?\d{1,9}|0x[\da-f]{1,7})$/i.test(digits) ? Number(digits) : undefined;
}

export const keyOf = (value: Value): string => textOf(value, widening).text.toLowerCase();
