import { type Arithmetic, bareText, type Command, type LoopHeader, type Part, type WordNode } from './ast.ts';
import { scanExpression, takeArithmetic } from './expansions.ts';
import { skipLines } from './heredocs.ts';
import { close, peek, type Scanner, skipBlanks, take, takeOneOf, takeWhile } from './scanner.ts';
import { atWord, METACHARACTERS, scanRegex, scanWord } from './words.ts';

/** The word that comes next, as it is written. Reserved words are found this way, so quoting hides them. */
export function peekWord(scanner: Scanner): string {
  const start = scanner.at;
  let left = 16;
  const word = takeWhile(scanner, (char) => !METACHARACTERS.includes(char) && left-- > 0);
  scanner.at = start;
  return word;
}

export const takeWord = (scanner: Scanner, word: string): boolean => peekWord(scanner) === word && take(scanner, word);

/** What stands between `for` or `select` and `do`. */
export function scanLoopHeader(scanner: Scanner): LoopHeader {
  skipBlanks(scanner);
  const expressions = takeArithmetic(scanner);
  const header = expressions ? countingHeader(scanExpression(expressions)) : scanWordsHeader(scanner);
  skipBlanks(scanner);
  take(scanner, ';');
  return header;
}

function scanWordsHeader(scanner: Scanner): LoopHeader {
  const name = scanWord(scanner).text;
  skipLines(scanner);
  if (!takeWord(scanner, 'in')) {
    const parts: Part[] = [{ kind: 'quotes', parts: [{ kind: 'parameter', name: '@' }] }];
    return { kind: 'each', name, words: [{ text: '"$@"', parts, braces: [] }] };
  }
  const words: WordNode[] = [];
  for (skipBlanks(scanner); atWord(scanner); skipBlanks(scanner)) words.push(scanWord(scanner));
  return { kind: 'each', name, words };
}

function countingHeader(parts: readonly Part[]): LoopHeader {
  const clauses: Part[][] = [[]];
  for (const part of parts) {
    if (part.kind !== 'text') clauses.at(-1)?.push(part);
    else {
      for (const [index, text] of part.text.split(';').entries()) {
        if (index > 0 && clauses.length < 3) clauses.push([]);
        if (text.trim() !== '') clauses.at(-1)?.push({ ...part, text });
      }
    }
  }
  const clause = (index: number): Arithmetic => ({
    kind: 'arithmetic',
    parts: clauses[index]?.length ? clauses[index] : [{ kind: 'text', text: '1', quoted: true }],
  });
  return { kind: 'count', start: clause(0), test: clause(1), step: clause(2) };
}

/** What stands between `case` and the first pattern. */
export function scanCaseSubject(scanner: Scanner): WordNode {
  skipBlanks(scanner);
  const subject = scanWord(scanner);
  skipLines(scanner);
  if (!takeWord(scanner, 'in')) scanner.problems.push('a "case" has no "in"');
  return subject;
}

export function scanPatterns(scanner: Scanner): WordNode[] {
  const patterns: WordNode[] = [];
  take(scanner, '(');
  do {
    skipBlanks(scanner);
    patterns.push(scanWord(scanner));
    skipBlanks(scanner);
  } while (take(scanner, '|'));
  close(scanner, ')', 'a pattern of "case"');
  return patterns;
}

/** What follows `[[`. Its operators become words. */
export function scanTest(scanner: Scanner): Command {
  const words: WordNode[] = [];
  for (skipLines(scanner); !takeWord(scanner, ']]'); skipLines(scanner)) {
    scanner.budget.spend(1);
    if (bareText(words.at(-1)?.parts ?? []) === '=~' && peek(scanner) !== '') words.push(scanRegex(scanner));
    else if (atWord(scanner) && peekWord(scanner) !== '!') words.push(scanWord(scanner));
    else {
      const text = takeOneOf(scanner, ['&&', '||', '(', ')', '<', '>', '!']);
      if (text === undefined) {
        scanner.problems.push('a "[[" is never closed');
        break;
      }
      words.push({ text, parts: [{ kind: 'text', text, quoted: false }], braces: [] });
    }
  }
  return { kind: 'test', words };
}

/** Takes the `()` of a function's definition. */
export function takeEmptyBrackets(scanner: Scanner): boolean {
  const start = scanner.at;
  skipBlanks(scanner);
  if (take(scanner, '(')) {
    skipBlanks(scanner);
    if (take(scanner, ')')) return true;
  }
  scanner.at = start;
  return false;
}
