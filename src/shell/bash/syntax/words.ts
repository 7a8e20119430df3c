import type { Part, WordNode } from './ast.ts';
import { scanBackticks, scanDollar, scanSubstitution } from './expansions.ts';
import { close, isNameChar, nested, peek, type Scanner, STRETCH_COST, sourceOf, take } from './scanner.ts';

/** What ends a word. */
export const METACHARACTERS = ' \t\n|&;()<>';

export function atWord(scanner: Scanner): boolean {
  const char = peek(scanner);
  if (char === '<' || char === '>') return scanner.text[scanner.at + 1] === '(';
  return char !== '' && !METACHARACTERS.includes(char);
}

/** With `subscripted`, the word starts `name[` where an assignment may stand, so blanks in the brackets are part of it. */
export function scanWord(scanner: Scanner, subscripted = false): WordNode {
  scanner.budget.spend(1);
  peek(scanner);
  const start = scanner.at;
  const parts: Part[] = [];
  const marks: number[] = [];
  if (subscripted) {
    scanBare(scanner, '[', { parts });
    scanBracketed(scanner, '[]', parts);
  } else if (take(scanner, '=(')) {
    scanner.problems.push("zsh's =(...) stands for a file that does not exist yet");
    parts.push({ kind: 'process', writes: false, body: scanSubstitution(scanner) });
  }
  scanBare(scanner, METACHARACTERS, { parts, marks });
  const { text, range } = sourceOf(scanner, start, endOfWord(scanner));
  return { text, range, parts, braces: marks.map((mark) => mark - start) };
}

function endOfWord({ text, at }: Scanner): number {
  let end = at;
  while (text[end - 1] === '\n' && text[end - 2] === '\\') end -= 2;
  return end;
}

/** The right side of `=~`, where bars and brackets belong to the word. */
export function scanRegex(scanner: Scanner): WordNode {
  const start = scanner.at;
  const parts: Part[] = [];
  for (;;) {
    scanBare(scanner, ' \t\n&;()<>', { parts });
    if (peek(scanner) !== '(') return { ...sourceOf(scanner, start, scanner.at), parts, braces: [] };
    scanBracketed(scanner, '()', parts);
  }
}

function scanBracketed(scanner: Scanner, pair: '()' | '[]', parts: Part[]): void {
  const [opener, closer] = [pair.charAt(0), pair.charAt(1)];
  take(scanner, opener);
  addText(parts, opener, false);
  scanBare(scanner, closer, { parts, opener });
  close(scanner, closer, 'a bracket');
  addText(parts, closer, false);
}

interface BareOptions {
  readonly parts?: Part[];
  /** Collects the offsets of braces and commas. */
  readonly marks?: number[];
  /** Each of these in the text takes one of `ends` for itself. */
  readonly opener?: string;
}

/** Unquoted text, up to one of the characters of `ends`. */
export function scanBare(scanner: Scanner, ends: string, { parts = [], marks, opener }: BareOptions = {}): Part[] {
  const { text } = scanner;
  let open = 0;
  for (let char = peek(scanner); char !== ''; char = peek(scanner)) {
    scanner.budget.spend(STRETCH_COST);
    if ((char === '<' || char === '>') && take(scanner, `${char}(`)) {
      parts.push({ kind: 'process', writes: char === '>', body: scanSubstitution(scanner) });
      continue;
    }
    if (char === opener) open++;
    else if (ends.includes(char) && open-- === 0) break;
    scanner.at++;
    if (char === '\\') addText(parts, scanner.at < text.length ? text.charAt(scanner.at++) : char, true);
    else if (char === "'") addText(parts, scanSingleQuotes(scanner), true);
    else if (char === '"') parts.push(scanDoubleQuotes(scanner));
    else if (char === '$') addPart(parts, scanDollar(scanner, false));
    else if (char === '`') parts.push(scanBackticks(scanner, false));
    else if (ends.includes(')') && '?*+@!'.includes(char) && take(scanner, '(')) parts.push(scanGroup(scanner, char));
    else {
      if (char === '{' || char === ',' || char === '}') marks?.push(scanner.at - 1);
      const start = scanner.at - 1;
      while (isNameChar(text.charAt(scanner.at))) scanner.at++;
      addText(parts, text.slice(start, scanner.at), false);
    }
  }
  return parts;
}

function scanSingleQuotes(scanner: Scanner): string {
  const start = scanner.at;
  const end = scanner.text.indexOf("'", start);
  scanner.at = end < 0 ? scanner.text.length : end;
  const text = scanner.text.slice(start, scanner.at);
  close(scanner, "'", 'a quote');
  return text;
}

export function scanDoubleQuotes(scanner: Scanner): Part {
  const parts = scanQuoted(scanner, '"');
  close(scanner, '"', 'a quote');
  return { kind: 'quotes', parts };
}

function scanGroup(scanner: Scanner, operator: string): Part {
  const start = scanner.at;
  const parts = nested(scanner, () => scanBare(scanner, ')', { opener: '(' }));
  // To zsh the brackets hold glob qualifiers: `e` and `+` run code, and others, such as `D`, change what matches.
  const qualifiers = '*?'.includes(operator) ? /e[^\w|]|\+\w|^[\w./@^-]+$/ : /e[:'"{[]/;
  if (qualifiers.test(scanner.text.slice(start, scanner.at))) scanner.problems.push('it may have a zsh glob qualifier');
  close(scanner, ')', 'a bracket');
  return { kind: 'group', operator, parts };
}

/** Text in which only `$`, backticks and backslashes count: up to a `"`, the `}` of `"${x:-...}"`, or the end. */
export function scanQuoted(scanner: Scanner, end: '"' | '}' | ''): Part[] {
  const { text } = scanner;
  const parts: Part[] = [];
  const plain = /[^\\$`"'}]*/y;
  // Single quotes stay in the text of `"${x:-'}'}"`, yet they hide the brace.
  let hidden = false;
  for (let char = peek(scanner); char !== '' && (char !== end || hidden); char = peek(scanner)) {
    scanner.budget.spend(STRETCH_COST);
    const next = text.charAt(++scanner.at);
    if (char === '$') addPart(parts, scanDollar(scanner, true));
    else if (char === '`') parts.push(scanBackticks(scanner, end === '"'));
    else if (char === '"' && end === '}' && !hidden) parts.push(scanDoubleQuotes(scanner));
    else if (char === '\\' && next !== '') {
      const escapes = '$`\\'.includes(next) || next === end || (next === '"' && end === '}');
      addText(parts, escapes ? next : char + next, true);
      scanner.at++;
    } else {
      if (char === "'" && end === '}') hidden = !hidden;
      plain.lastIndex = scanner.at;
      plain.test(text);
      addText(parts, text.slice(scanner.at - 1, plain.lastIndex), true);
      scanner.at = plain.lastIndex;
    }
  }
  return parts;
}

function addPart(parts: Part[], part: Part): void {
  if (part.kind === 'text') addText(parts, part.text, part.quoted);
  else parts.push(part);
}

function addText(parts: Part[], text: string, quoted: boolean): void {
  const last = parts[parts.length - 1];
  if (last?.kind === 'text' && last.quoted === quoted)
    parts[parts.length - 1] = { kind: 'text', text: last.text + text, quoted };
  else parts.push({ kind: 'text', text, quoted });
}
