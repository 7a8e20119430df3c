import { FRESH, isKnown, isLiteral } from '../../../model/text.ts';
import { MAX_REGEX_LENGTH, MAX_STRING_LENGTH, MAX_STRING_PIECES } from '../../limits.ts';
import type { Choose } from '../../possible.ts';
import type { MethodCall } from '../run/members.ts';
import { concat, integer, textOf } from './text.ts';
import { isPlural, list, number, stepsIn, type Text, text, unknown, type Value } from './value.ts';

export function format(template: Text, args: readonly Text[]): Text {
  const parts = template.text.split(/(\{\{|\}\}|\{\d[^{}]{0,40}\})/, MAX_STRING_PIECES).map((part, at) => {
    if (at % 2 === 0) return text(part, template.from);
    if (part === '{{' || part === '}}') return text(part.slice(1));
    const arg = args[Number.parseInt(part.slice(1), 10)] ?? unknown(...args);
    return arg.is === 'number' && /[:,]/.test(part) ? text(FRESH) : arg;
  });
  if (parts.length === MAX_STRING_PIECES) parts.push(unknown());
  return { ...concat(parts), from: stepsIn([template, ...args]) };
}

/** A regular expression with no group and no repetition, which therefore cannot take long. */
export function plainPattern(pattern: Text, ignoreCase: boolean): RegExp | undefined {
  const plain = /^(?:[^\\()[\]{}*+?]|\\[\W_dswnrt]|\[(?:[^\\[\]]|\\\W)+\])+$/;
  if (pattern.text.length > MAX_REGEX_LENGTH || !isLiteral(pattern.text) || !plain.test(pattern.text)) return undefined;
  try {
    return new RegExp(pattern.text, ignoreCase ? 'gi' : 'g');
  } catch {
    return undefined;
  }
}

export function replacePattern(subject: Text, pattern: Text, replacement: Text, ignoreCase: boolean): Text {
  const plain = plainPattern(pattern, ignoreCase);
  const readable = plain && !replacement.text.includes('$') && isKnown(subject.text);
  return readable ? replace(subject, plain, replacement) : replaced(subject, replacement);
}

/** Whatever the subject was, rules about content should see the new text. */
const replaced = (subject: Text, replacement: Text): Text => concat([unknown(subject), replacement, unknown()]);

/** `undefined` when the text is not known, or falls into too many pieces to follow. */
function piecesOf(subject: Text, pattern: string | RegExp): string[] | undefined {
  const pieces =
    pattern !== '' && isKnown(subject.text + pattern) ? subject.text.split(pattern, MAX_STRING_PIECES) : [];
  return pieces.length > 0 && pieces.length < MAX_STRING_PIECES ? pieces : undefined;
}

function replace(subject: Text, pattern: string | RegExp, replacement: Text): Text {
  const pieces = piecesOf(subject, pattern);
  if (!pieces || pieces.length * replacement.text.length > MAX_STRING_LENGTH) return replaced(subject, replacement);
  return text(pieces.join(replacement.text), stepsIn([subject, replacement]));
}

export function split(subject: Text, pattern: string | RegExp): Value {
  const pieces = piecesOf(subject, pattern);
  return pieces ? list(pieces.map((piece) => text(piece, subject.from))) : unknown(subject);
}

export function stringMethod({ name, args }: MethodCall, subject: Text, choose: Choose): Value {
  const texts = args.map((arg) => textOf(arg, choose));
  const [first, second] = texts;
  const changed = (result: string): Text => text(result, subject.from);
  switch (name) {
    case 'tostring':
      return subject.is === 'number' && first ? number() : { ...subject, is: undefined };
    case 'tolower':
    case 'tolowerinvariant':
      return changed(subject.text.toLowerCase());
    case 'toupper':
    case 'toupperinvariant':
      return changed(subject.text.toUpperCase());
    case 'trim':
    case 'trimstart':
    case 'trimend': {
      const chars = first ? args.map((arg) => textOf(arg, choose, '').text).join('') : ' \t\r\n';
      let [start, end] = [0, subject.text.length];
      while (name !== 'trimend' && start < end && chars.includes(subject.text.charAt(start))) start++;
      while (name !== 'trimstart' && start < end && chars.includes(subject.text.charAt(end - 1))) end--;
      return isKnown(chars) ? changed(subject.text.slice(start, end)) : unknown(subject);
    }
    case 'replace':
      return first && second ? replace(subject, first.text, second) : unknown(subject);
    case 'split':
      return first && !second && !args.some(isPlural) ? split(subject, first.text) : unknown(subject);
    case 'substring':
    case 'remove': {
      const [start, length] = [first && integer(first), second ? integer(second) : subject.text.length];
      if (start === undefined || length === undefined || !isLiteral(subject.text)) break;
      const [before, within, after] = [
        subject.text.slice(0, start),
        subject.text.slice(start, start + length),
        subject.text.slice(start + length),
      ];
      return changed(name === 'remove' ? before + after : within);
    }
    case 'contains':
    case 'startswith':
    case 'endswith':
    case 'indexof':
    case 'lastindexof':
      return number();
  }
  return subject.text === FRESH && texts.every((each) => each.is === 'number') ? subject : unknown(subject, ...args);
}
