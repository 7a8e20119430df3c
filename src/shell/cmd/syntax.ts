import { LimitExceeded } from '../../model/limits.ts';
import { MAX_NESTING } from '../limits.ts';

/** cmd has no grammar to speak of: a line is words and a few operators, and `if` and `for` take the rest of it. */
export type Statement =
  | { readonly kind: 'command'; readonly words: readonly string[]; readonly redirects: readonly Redirection[] }
  | { readonly kind: 'list'; readonly parts: readonly Part[]; readonly redirects?: readonly Redirection[] }
  /** `absent` is the file in `if not exist FILE`. */
  | { readonly kind: 'if'; readonly branches: readonly Statement[]; readonly absent?: string }
  | {
      readonly kind: 'for';
      readonly header: readonly string[];
      readonly set: readonly string[];
      readonly body: Statement;
    };

interface Part {
  /** What stands before it: `&`, `&&`, `||` or `|`. */
  readonly operator: string;
  readonly statement: Statement;
}

export interface Redirection {
  readonly operator: string;
  readonly target: string;
}

interface Cursor {
  readonly tokens: readonly string[];
  at: number;
  /** How many parentheses are open. */
  open: number;
  depth: number;
}

const isOperator = (token: string | undefined): boolean => ['&', '&&', '||', '|', '\n'].includes(token ?? '');

const isRedirect = (token: string | undefined): boolean => /^\d?[<>]/.test(token ?? '');

/** Words keep their quotes and carets. */
const tokensOf = (text: string): string[] =>
  text.replace(/\^\r?\n/g, '').match(/\d?(?:[<>]&\d|>>|[<>])|&&?|\|\|?|[\n()]|(?:"[^"\n]*"?|\^.?|[^\s"^&|<>()])+/g) ??
  [];

export function parseCmd(text: string): Statement {
  return parseList({ tokens: tokensOf(text), at: 0, open: 0, depth: 0 }, false);
}

const atEnd = ({ tokens, at, open }: Cursor): boolean => at >= tokens.length || (open > 0 && tokens[at] === ')');

function accept(cursor: Cursor, ...words: string[]): boolean {
  const found = words.includes(cursor.tokens[cursor.at]?.toLowerCase() ?? '');
  if (found) cursor.at++;
  return found;
}

function parseList(cursor: Cursor, oneLine: boolean): Statement & { kind: 'list' } {
  if (++cursor.depth > MAX_NESTING) throw new LimitExceeded('nests cmd more than 100 levels deep');
  const parts: Part[] = [];
  for (let operator = '&'; !atEnd(cursor); ) {
    const token = cursor.tokens[cursor.at] ?? '';
    if (oneLine && (token === '\n' || token.toLowerCase() === 'else')) break;
    if (isOperator(token)) {
      operator = token === '\n' ? '&' : token;
      cursor.at++;
    } else parts.push({ operator, statement: parseStatement(cursor) });
  }
  cursor.depth--;
  return { kind: 'list', parts };
}

function parseStatement(cursor: Cursor): Statement {
  const { tokens } = cursor;
  while (accept(cursor, '@'));
  if (/^@?(rem$|:)/i.test(tokens[cursor.at] ?? '')) {
    while (cursor.at < tokens.length && tokens[cursor.at] !== '\n') cursor.at++;
    return { kind: 'list', parts: [] };
  }
  if (accept(cursor, '(')) {
    cursor.open++;
    const group = parseList(cursor, false);
    cursor.open--;
    accept(cursor, ')');
    const redirects: Redirection[] = [];
    while (isRedirect(tokens[cursor.at])) addRedirect(cursor, redirects);
    return { ...group, redirects };
  }
  if (accept(cursor, 'if', '@if')) {
    const start = cursor.at;
    skipCondition(cursor);
    const absent = /^not exist (.+)/i.exec(tokens.slice(start, cursor.at).join(' '))?.[1];
    const branches = [parseList(cursor, true)];
    if (accept(cursor, 'else')) branches.push(parseList(cursor, true));
    return { kind: 'if', branches, absent };
  }
  if (accept(cursor, 'for', '@for')) {
    const header = takeUntil(cursor, '(').slice(0, -1);
    const set = takeUntil(cursor, 'do').slice(0, -1);
    return { kind: 'for', header, set, body: parseList(cursor, true) };
  }
  const words: string[] = [];
  const redirects: Redirection[] = [];
  while (!atEnd(cursor) && !isOperator(tokens[cursor.at])) {
    if (isRedirect(tokens[cursor.at])) addRedirect(cursor, redirects);
    else words.push(tokens[cursor.at++] ?? '');
  }
  return { kind: 'command', words, redirects };
}

function addRedirect(cursor: Cursor, redirects: Redirection[]): void {
  const operator = cursor.tokens[cursor.at++] ?? '';
  const target = cursor.tokens[cursor.at];
  if (operator.includes('&') || target === undefined || isOperator(target)) return;
  cursor.at++;
  redirects.push({ operator, target });
}

function takeUntil(cursor: Cursor, end: string): string[] {
  const taken: string[] = [];
  while (cursor.at < cursor.tokens.length && !accept(cursor, end)) taken.push(cursor.tokens[cursor.at++] ?? '');
  return taken;
}

function skipCondition(cursor: Cursor): void {
  while (accept(cursor, '/i', 'not'));
  const isTest = accept(cursor, 'exist', 'defined', 'errorlevel', 'cmdextversion');
  const left = cursor.tokens[cursor.at++] ?? '';
  if (isTest || /==./.test(left)) return;
  const hasOperator = left.endsWith('==') || /^==./.test(cursor.tokens[cursor.at] ?? '');
  cursor.at += hasOperator ? 1 : 2;
}
