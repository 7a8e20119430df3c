import { hasWildcard, matchesGlob } from '../../../model/glob.ts';
import type { Word } from '../../../model/step.ts';
import { ANY, BELOW, FRESH, isKnown, isLiteral, NAME } from '../../../model/text.ts';
import { MAX_MATCHED_LENGTH } from '../../limits.ts';
import { uniteSteps } from '../../possible.ts';
import { stepsIn } from '../run/values.ts';
import type { Parameter } from '../syntax/ast.ts';
import { decodeEscapes, quote } from '../syntax/escapes.ts';
import { type Context, type Piece, reportUnreadable, spendOnText } from './context.ts';
import { patternOf } from './fields.ts';
import { plainText } from './globs.ts';
import { expandAgain, expandParts, withTildes } from './words.ts';

/** The function that `${x#a}`, `${x/a/b}`, `${x^^}` or `${x@Q}` applies to each item. */
export function editorFor(
  context: Context,
  { operator = '', operand = [], second = [] }: Parameter,
): (item: Word) => Word {
  const pieces = expandParts(context, withTildes(context, operand, false), false);
  const replacement = expandParts(context, withTildes(context, second, false), false);
  const pattern = patternOf(context, pieces);
  const exact = pieces.every((piece) => piece.glob === undefined) && isLiteral(pattern);

  function edit(text: string): string {
    if (operator === '@') return transformed(context, text, pattern);
    if ('^,~'.includes(operator.charAt(0))) return exact ? recased(text, operator, pattern || '?') : ANY;
    if (!exact || (text.length > MAX_MATCHED_LENGTH && hasWildcard(pattern))) return ANY;
    spendOnText(context, text.length * 4);
    // Made-up text that is edited may become any name, or none.
    const edited = text.replaceAll(FRESH, NAME);
    return operator[0] === '/'
      ? replaced(context, edited, operator, pattern, replacement)
      : trimmed(context, edited, operator, pattern);
  }
  return (item) => ({
    text: edit(plainText(item)),
    spreads: item.spreads,
    from: uniteSteps(item.from, stepsIn(replacement)),
  });
}

/** The length of the shortest or longest stretch at one end of the text that matches. */
function matchLength(
  context: Context,
  text: string,
  pattern: string,
  atEnd: boolean,
  longest: boolean,
): number | undefined {
  if (!hasWildcard(pattern))
    return (atEnd ? text.endsWith(pattern) : text.startsWith(pattern)) ? pattern.length : undefined;
  const matches = (glob: string, stretch: string): boolean => {
    spendOnText(context, ((stretch.length + 8) * (glob.length + 4)) / 2);
    return matchesGlob(glob, stretch);
  };
  if (!matches(atEnd ? `*${pattern}` : `${pattern}*`, text)) return undefined;
  const most = pattern.includes('*') ? text.length : Math.min(text.length, pattern.length);
  for (let tried = 0; tried <= most; tried++) {
    const length = longest ? most - tried : tried;
    if (matches(pattern, atEnd ? text.slice(text.length - length) : text.slice(0, length))) return length;
  }
  return undefined;
}

function trimmed(context: Context, text: string, operator: string, pattern: string): string {
  const atEnd = operator[0] === '%';
  const length = matchLength(context, text, pattern, atEnd, operator.length === 2) ?? 0;
  const [removed, rest] = atEnd
    ? [text.slice(text.length - length), text.slice(0, text.length - length)]
    : [text.slice(0, length), text.slice(length)];
  if (isKnown(text)) return rest;
  if (operator === '##' && pattern === '*/') {
    const hole = Math.max(rest.lastIndexOf(ANY), rest.lastIndexOf(BELOW));
    return hole < 0 ? rest : (rest[hole] === ANY ? ANY : NAME) + rest.slice(hole + 1);
  }
  if (length > 0 && isKnown(removed) && (operator.length === 1 || !pattern.includes('*'))) return rest;
  // The match may reach into a hole, and then any part of the text may go.
  if (!pattern.includes('*') && isKnown(atEnd ? text.slice(-pattern.length) : text.slice(0, pattern.length)))
    return rest;
  if (text.includes(ANY) || (!atEnd && text.includes('/'))) return ANY;
  if (!atEnd) return text.includes(BELOW) ? BELOW : NAME;
  return isKnown(rest) && length > 0 && !pattern.startsWith('/')
    ? rest + NAME
    : rest.slice(0, rest.search(/[\uFDD1\uFDD2]|$/) + 1);
}

function replaced(
  context: Context,
  text: string,
  operator: string,
  pattern: string,
  replacement: readonly Piece[],
): string {
  if (text.includes(ANY)) return ANY;
  const filled = (match: string): string =>
    replacement
      .map((piece) => (piece.kind === 'quoted' ? piece.text : piece.text.replaceAll('&', () => match)))
      .join('');
  if (operator === '/#' || operator === '/%') {
    const length = matchLength(context, text, pattern, operator === '/%', true);
    if (length === undefined) return text;
    const at = operator === '/%' ? text.length - length : 0;
    return text.slice(0, at) + filled(text.slice(at, at + length)) + text.slice(at + length);
  }
  let result = '';
  for (let at = 0; at < text.length; ) {
    const length = matchLength(context, text.slice(at), pattern, false, true);
    const piece = length ? filled(text.slice(at, at + length)) : text.charAt(at);
    spendOnText(context, length ? piece.length + 64 : 0);
    result += piece;
    at += length || 1;
    if (length && operator === '/') return result + text.slice(at);
  }
  return result;
}

function recased(text: string, operator: string, pattern: string): string {
  const change = (char: string): string => {
    if (pattern !== '?' && !matchesGlob(pattern, char)) return char;
    const upper = operator[0] === '^' || (operator[0] === '~' && char === char.toLowerCase());
    return upper ? char.toUpperCase() : char.toLowerCase();
  };
  return text.replace(operator.length === 2 ? /./gs : /^./s, change);
}

function transformed(context: Context, text: string, letter: string): string {
  switch (letter) {
    case 'Q':
      return quote(text, 'quotes');
    case 'E':
      return decodeEscapes(text, 'quotes').text;
    case 'U':
      return recased(text, '^^', '?');
    case 'u':
      return recased(text, '^', '?');
    case 'L':
      return recased(text, ',,', '?');
    case 'P':
      if (!isKnown(text))
        reportUnreadable(context, 'it expands unknown text as a prompt, which runs the commands in it');
      return plainText(expandAgain(context, decodeEscapes(text, 'format').text));
    default:
      return ANY;
  }
}
