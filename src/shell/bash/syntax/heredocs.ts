import type { Part, RedirectNode } from './ast.ts';
import { scanExpression } from './expansions.ts';
import { endOfLine, innerScanner, type Scanner, STRETCH_COST, skipBlanks, take } from './scanner.ts';

/** Moves past a newline, and past the bodies of the heredocs that the line began. */
export function takeNewline(scanner: Scanner): boolean {
  if (!take(scanner, '\n')) return false;
  scanner.budget.spend(STRETCH_COST);
  for (const heredoc of scanner.heredocs.splice(0)) heredoc.body = scanBody(scanner, heredoc);
  return true;
}

export function skipLines(scanner: Scanner): void {
  do skipBlanks(scanner);
  while (takeNewline(scanner));
}

function scanBody(scanner: Scanner, { operator, target }: RedirectNode): readonly Part[] {
  const { text, at: start } = scanner;
  const quoted = target.parts.some((part) => part.kind === 'quotes' || (part.kind === 'text' && part.quoted));
  const delimiter = literalText(target.parts) ?? withoutQuotes(target.text);
  let body = '';
  while (scanner.at < text.length) {
    const written = takeLine(scanner, !quoted);
    const line = operator === '<<-' ? written.replace(/^\t+/, '') : written;
    if (line === delimiter) break;
    // In a substitution, Bash also accepts a delimiter that has the closing bracket on its line.
    if (scanner.inSubstitution && line.startsWith(delimiter) && line.includes(')', delimiter.length)) {
      scanner.at -= line.length - delimiter.length + (text[scanner.at - 1] === '\n' ? 1 : 0);
      break;
    }
    body += `${line}\n`;
  }
  return quoted ? [{ kind: 'text', text: body, quoted }] : scanExpression(innerScanner(scanner, body, start));
}

function takeLine(scanner: Scanner, joins: boolean): string {
  const { text } = scanner;
  let line = '';
  for (;;) {
    scanner.budget.spend(STRETCH_COST);
    const start = scanner.at;
    const end = endOfLine(text, start);
    scanner.at = Math.min(end + 1, text.length);
    let backslashes = 0;
    while (joins && end - backslashes > start && text[end - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0 || end === text.length) return line + text.slice(start, end);
    line += text.slice(start, end - 1);
  }
}

/** What looks like an expansion in a delimiter is plain text. */
const withoutQuotes = (text: string): string =>
  text.replace(
    /\\(.)|'([^']*)'|"((?:\\.|[^"\\])*)"/gs,
    (_, escaped, single, double) => escaped ?? single ?? double.replace(/\\([$`"\\])/g, '$1'),
  );

function literalText(parts: readonly Part[]): string | undefined {
  const texts = parts.map((part) =>
    part.kind === 'text' ? part.text : part.kind === 'quotes' ? literalText(part.parts) : undefined,
  );
  return texts.includes(undefined) ? undefined : texts.join('');
}
