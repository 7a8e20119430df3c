import type { Command, LoopHeader, RedirectNode, Source, WordNode } from './ast.ts';
import { scanExpression, takeArithmetic } from './expansions.ts';
import {
  peekWord,
  scanCaseSubject,
  scanLoopHeader,
  scanPatterns,
  scanTest,
  takeEmptyBrackets,
  takeWord,
} from './headers.ts';
import { skipLines, takeNewline } from './heredocs.ts';
import { checkNesting, isName, nested, peek, type Scanner, skipBlanks, sourceOf, take, takeOneOf } from './scanner.ts';
import { scanRedirect, scanSimple } from './simple.ts';
import { scanWord } from './words.ts';

/** A reserved word, an operator, or a stretch of words that the grammar need not see. */
export interface Token {
  /** What stands for it in the text that the grammar gets. */
  readonly outline: string;
  readonly command?: Command;
  readonly header?: LoopHeader;
  /** The subject or the patterns of a `case`. */
  readonly words?: readonly WordNode[];
  /** A `;;` that was written `;&` or `;;&`. */
  readonly continues?: boolean;
  /** The redirects after a compound command, which this token ends. */
  readonly redirects?: Source & { readonly nodes: readonly RedirectNode[] };
  /** The command that this token starts has a `!` or a `coproc` before it. */
  negated?: boolean;
  coprocess?: boolean;
  /** That command is the body of a function of this name. */
  defines?: string;
}

interface Progress {
  readonly scanner: Scanner;
  readonly tokens: Token[];
  /** The compound commands that are open, by their first token. */
  readonly open: string[];
}

const OPERATORS = [';;&', ';;', ';&', ';', '&&', '||', '|&', '|', '&'];
const COMPOUNDS = ['{', 'if', 'while', 'until', 'for', 'select', 'case', '[['];
const RESERVED = [...COMPOUNDS, 'function', '}', 'fi', 'done', 'esac', 'then', 'elif', 'else', 'do'];
const COMMAND_ENDS = ['x', ')', '}', 'fi', 'done', 'esac'];

/** Splits text into tokens, up to its end or to the bracket that closes a substitution. */
export function scanTokens(scanner: Scanner): Token[] {
  const progress: Progress = { scanner, tokens: [], open: [] };
  const { tokens, open } = progress;
  for (skipBlanks(scanner); peek(scanner) !== ''; skipBlanks(scanner)) {
    const last = tokens.at(-1)?.outline ?? '';
    const start = scanner.at;
    if (takeNewline(scanner)) endCommand(tokens);
    else if (peek(scanner) === ')' && scanner.inSubstitution && !open.includes('(')) break;
    else if ((last === 'case x in' || last === ';;') && open.at(-1) === 'case' && peekWord(scanner) !== 'esac') {
      tokens.push({ outline: 'x)', words: scanPatterns(scanner) });
    } else if (!scanOperator(progress)) scanCommand(progress);
    if (scanner.at === start && tokens.at(-1)?.outline !== 'x)') scanner.at++;
    checkNesting(scanner.depth + open.length);
  }
  return tokens;
}

/** The grammar loses track of newlines, and wants a separator where Bash needs none. */
function endCommand(tokens: Token[]): void {
  if (COMMAND_ENDS.includes(tokens.at(-1)?.outline ?? '')) tokens.push({ outline: ';' });
}

function scanOperator({ scanner, tokens }: Progress): boolean {
  if (!';&|'.includes(peek(scanner))) return false;
  const start = scanner.at;
  if (take(scanner, '&>')) {
    scanner.at = start;
    return false;
  }
  scanner.budget.spend(1);
  const operator = takeOneOf(scanner, OPERATORS) ?? '';
  if (operator[0] === ';' && operator !== ';') tokens.push({ outline: ';;', continues: operator !== ';;' });
  else tokens.push({ outline: operator === '|&' ? '|' : operator });
  return true;
}

/** Blanks the words that may stand before any command, zsh's among them, and notes what they mean. */
function scanCommand(progress: Progress): void {
  const { scanner, tokens } = progress;
  scanner.budget.spend(1);
  let negated = false;
  let coprocess = false;
  let word = peekWord(scanner);
  const start = scanner.at;
  for (; takePrefix(scanner, word); word = peekWord(scanner)) {
    if (word === '!') negated = !negated;
    if (word === 'coproc') coprocess = true;
  }
  const first = tokens.length;
  if (scanner.at > start && ';\n'.includes(peek(scanner))) tokens.push({ outline: 'x', command: scanSimple(scanner) });
  else scanConstruct(progress, word);
  const token = tokens[first];
  if (token && (negated || coprocess)) Object.assign(token, { negated, coprocess });
}

function takePrefix(scanner: Scanner, word: string): boolean {
  if (word !== '!' && word !== 'time' && word !== 'coproc' && word !== 'nocorrect' && word !== 'repeat') return false;
  scanner.budget.spend(1);
  const start = scanner.at;
  const skip = (expected: string): boolean => {
    const found = takeWord(scanner, expected);
    skipBlanks(scanner);
    return found;
  };
  skip(word);
  const next = peekWord(scanner);
  const afterWord = scanner.at;
  if (word === 'time') for (const option of ['-p', '--']) skip(option);
  if (word === 'coproc' && isName(next) && !COMPOUNDS.includes(next) && skip(next)) {
    if (peek(scanner) !== '(' && !COMPOUNDS.includes(peekWord(scanner))) scanner.at = afterWord;
  }
  // `time` with other options is the program, and `repeat` with no count is anybody's function.
  const isProgram =
    word === 'time' ? peek(scanner) === '-' : word === 'repeat' && !(/^\$?\w+$/.test(next) && skip(next));
  if (isProgram || takeEmptyBrackets(scanner)) scanner.at = start;
  return scanner.at > start;
}

function scanConstruct(progress: Progress, word: string): void {
  const { scanner, tokens, open } = progress;
  const begin = (opener: string, token: Token): void => {
    open.push(opener);
    tokens.push(token);
  };
  const expression = takeArithmetic(scanner);
  if (expression)
    finish(progress, { outline: 'x', command: { kind: 'arithmetic', parts: scanExpression(expression) } });
  else if (take(scanner, '(')) begin('(', { outline: '(' });
  else if (take(scanner, ')')) end(progress, ')');
  else if (!RESERVED.includes(word)) scanSimpleOrFunction(progress);
  else {
    take(scanner, word);
    switch (word) {
      case '{':
        // A `for` may have braces in place of `do` and `done`.
        if (tokens.at(-1)?.header) open[open.length - 1] = 'for {';
        else open.push(word);
        tokens.push({ outline: open.at(-1) === word ? word : 'do' });
        break;
      case 'if':
      case 'while':
      case 'until':
        begin(word, { outline: word });
        break;
      case 'for':
      case 'select':
        begin('for', { outline: 'for x in x;', header: scanLoopHeader(scanner) });
        break;
      case 'case':
        begin(word, { outline: 'case x in', words: [scanCaseSubject(scanner)] });
        break;
      case '[[':
        finish(progress, { outline: 'x', command: scanTest(scanner) });
        break;
      case 'function':
        skipBlanks(scanner);
        scanFunction(progress, scanWord(scanner));
        break;
      case '}':
      case 'fi':
      case 'done':
      case 'esac':
        endCommand(tokens);
        end(progress, word === '}' && open.at(-1) === 'for {' ? 'done' : word);
        break;
      default:
        endCommand(tokens);
        tokens.push({ outline: word });
    }
  }
}

function end(progress: Progress, outline: string): void {
  progress.open.pop();
  finish(progress, { outline });
}

function finish({ scanner, tokens }: Progress, token: Token): void {
  const nodes: RedirectNode[] = [];
  skipBlanks(scanner);
  const start = scanner.at;
  let end = start;
  for (let node = scanRedirect(scanner); node; node = scanRedirect(scanner)) {
    nodes.push(node);
    end = scanner.at;
    skipBlanks(scanner);
  }
  tokens.push(nodes.length > 0 ? { ...token, redirects: { ...sourceOf(scanner, start, end), nodes } } : token);
}

/** The grammar takes only some commands as a function's body, so it sees the body alone. */
function scanFunction(progress: Progress, name: WordNode): void {
  const { scanner, tokens } = progress;
  const first = tokens.length;
  takeEmptyBrackets(scanner);
  skipLines(scanner);
  if (peek(scanner) === '') scanner.problems.push('a function has no body');
  nested(scanner, () => scanCommand(progress));
  const token = tokens[first];
  if (token?.defines !== undefined) scanner.problems.push('a function is the body of another');
  else if (token) token.defines = name.text;
}

function scanSimpleOrFunction(progress: Progress): void {
  const { scanner, tokens } = progress;
  const command = scanSimple(scanner);
  const [first] = command.words;
  if (first && command.text === first.text && takeEmptyBrackets(scanner)) {
    scanFunction(progress, first);
    return;
  }
  if (first?.text[0] === '{' && !first.text.includes(',') && !first.text.includes('..') && first.text !== '{}') {
    scanner.problems.push('zsh would read the "{" as the start of a block');
  }
  tokens.push({ outline: 'x', command });
}
