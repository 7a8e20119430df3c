import { type Assignment, bareText, type Part, type RedirectNode, type SimpleCommand, type WordNode } from './ast.ts';
import { skipLines } from './heredocs.ts';
import {
  close,
  isDigit,
  isName,
  isNameChar,
  nested,
  peek,
  type Scanner,
  skipBlanks,
  sourceOf,
  take,
  takeOneOf,
  takeWhile,
} from './scanner.ts';
import { atWord, scanWord } from './words.ts';

const REDIRECTS = ['<<<', '<<-', '<<', '<>', '<&', '<', '>>', '>|', '>&', '>', '&>>', '&>'];

/** Builtins whose arguments may be assignments. */
const DECLARERS = ['declare', 'typeset', 'local', 'export', 'readonly'];

/** Assignments, words and redirects, in any order. */
export function scanSimple(scanner: Scanner): SimpleCommand {
  const start = scanner.at;
  const assignments: Assignment[] = [];
  const words: WordNode[] = [];
  const redirects: RedirectNode[] = [];
  let declares = false;
  let end = start;
  for (; ; end = scanner.at, skipBlanks(scanner)) {
    const redirect = scanRedirect(scanner);
    if (redirect) redirects.push(redirect);
    else if (!atWord(scanner)) break;
    else {
      const word = scanWord(scanner, words.length === 0 && atSubscript(scanner));
      const assignment = words.length === 0 || declares ? scanAssignment(scanner, word) : undefined;
      if (words.length > 0) words.push(assignment ? { ...word, assignment } : word);
      else if (assignment) assignments.push(assignment);
      else {
        words.push(word);
        declares = DECLARERS.includes(bareText(word.parts) ?? '');
      }
    }
  }
  const { text, range } = sourceOf(scanner, start, end);
  return { kind: 'simple', text, range, assignments, words, redirects };
}

export function scanRedirect(scanner: Scanner): RedirectNode | undefined {
  const first = peek(scanner);
  if (!isDigit(first) && !'<>&{'.includes(first)) return undefined;
  const start = scanner.at;
  const fd = takeDescriptor(scanner);
  const operator = atWord(scanner) ? undefined : takeOneOf(scanner, REDIRECTS);
  if (operator === undefined || (fd !== undefined && operator[0] === '&')) {
    scanner.at = start;
    return undefined;
  }
  if (operator.endsWith('>') && take(scanner, '! ')) scanner.problems.push('Bash and zsh read ">!" differently');
  skipBlanks(scanner);
  if (!atWord(scanner)) scanner.problems.push('a redirect has no target');
  const redirect: RedirectNode = { operator, fd, target: scanWord(scanner) };
  if (operator === '<<' || operator === '<<-') scanner.heredocs.push(redirect);
  return redirect;
}

function takeDescriptor(scanner: Scanner): number | string | undefined {
  const start = scanner.at;
  const digits = takeWhile(scanner, isDigit);
  if (digits !== '' && Number(digits) < 2 ** 31) return Number(digits);
  const name = digits === '' && take(scanner, '{') ? takeWhile(scanner, isNameChar) : '';
  if (name !== '' && isName(name) && take(scanner, '}')) return name;
  scanner.at = start;
  return undefined;
}

function atSubscript(scanner: Scanner): boolean {
  const start = scanner.at;
  const name = takeWhile(scanner, isNameChar);
  const found = peek(scanner) === '[' && isName(name);
  scanner.at = start;
  return found;
}

function scanAssignment(scanner: Scanner, word: WordNode): Assignment | undefined {
  const assignment = assignmentIn(word.parts);
  if (!assignment || assignment.name === '') return undefined;
  if (assignment.value.length > 0 || !take(scanner, '(')) return assignment;
  const elements: WordNode[] = [];
  for (skipLines(scanner); atWord(scanner); skipLines(scanner)) {
    elements.push(nested(scanner, () => scanWord(scanner, peek(scanner) === '[')));
  }
  close(scanner, ')', 'an array');
  if (!atWord(scanner)) return { ...assignment, elements };
  // With more text after the bracket it is no array, but one string.
  const parts = [...elements, scanWord(scanner)].flatMap((each) => each.parts);
  return { ...assignment, value: [{ kind: 'unknown', parts }] };
}

/** Reads a word as `name[subscript]+=value`. The name is empty for an array's `[key]=value`. */
export function assignmentIn(parts: readonly Part[]): Assignment | undefined {
  const [first] = parts;
  if (first?.kind !== 'text' || first.quoted) return undefined;
  const [head, name = '', sign] = /^([A-Za-z_]\w*)?(\+?=|\[)/.exec(first.text) ?? [];
  if (head === undefined || (name === '' && sign !== '[')) return undefined;
  const rest = [...bare(first.text.slice(head.length)), ...parts.slice(1)];
  if (sign !== '[') return { name, append: sign === '+=', value: rest };
  for (const [index, part] of rest.entries()) {
    const end = part.kind === 'text' && !part.quoted ? /\]\+?=/.exec(part.text) : null;
    if (!end) continue;
    const subscript = [...rest.slice(0, index), ...bare(end.input.slice(0, end.index))];
    const value = [...bare(end.input.slice(end.index + end[0].length)), ...rest.slice(index + 1)];
    return { name, subscript, append: end[0] === ']+=', value };
  }
  return undefined;
}

const bare = (text: string): Part[] => (text === '' ? [] : [{ kind: 'text', text, quoted: false }]);
