import { MAX_ATTRIBUTES_LENGTH } from '../../limits.ts';
import type { Block, Node, Parameter } from './ast.ts';
import { scanArgument } from './commands.ts';
import { scanExpression, scanType } from './expressions.ts';
import {
  accept,
  emitMask,
  endsWord,
  expect,
  fail,
  fragment,
  isNameChar,
  peek,
  type Scanner,
  skipLines,
  take,
} from './scanner.ts';
import { acceptKeyword, keywordAt, scanHeadedBlock, scanStatements, skipHeader } from './statements.ts';
import { scanVariableName, startsVariable } from './words.ts';

const PHASES = ['begin', 'process', 'end', 'clean', 'dynamicparam'];

export function scanBlock(scanner: Scanner): Block {
  expect(scanner, '{');
  return scanScript(scanner, '}');
}

/** A whole script, or the inside of a script block. */
export function scanScript(scanner: Scanner, closer: '}' | ''): Block {
  const start = scanner.at;
  let parameters: Parameter[] = [];
  const body = fragment(scanner, () => {
    skipLines(scanner);
    skipAttributes(scanner, 'param');
    if (keywordAt(scanner) === 'param' && acceptKeyword(scanner, 'param')) parameters = scanParameters(scanner);
    for (skipSeparators(scanner); PHASES.includes(keywordAt(scanner)); skipSeparators(scanner)) {
      const isProcess = acceptKeyword(scanner, ...PHASES) === 'process';
      const phase = scanHeadedBlock(scanner);
      emitMask(scanner, '$v;', isProcess ? { kind: 'process', body: phase } : phase, start);
    }
    scanStatements(scanner, closer);
  });
  return { kind: 'block', parameters, body, source: scanner.source.slice(start, scanner.at - closer.length) };
}

function skipSeparators(scanner: Scanner): void {
  do skipLines(scanner);
  while (accept(scanner, ';'));
}

/** Consumes the attributes that stand before one of `keywords`. */
export function skipAttributes(scanner: Scanner, ...keywords: string[]): void {
  if (peek(scanner) !== '[') return;
  const start = scanner.at;
  // A look ahead that reads no code, since reading it twice at each level would take exponential time.
  let [depth, length] = [0, 0];
  take(scanner, (char) => {
    depth += char === '[' ? 1 : 0;
    const inside = depth > 0;
    depth -= char === ']' ? 1 : 0;
    return length++ < MAX_ATTRIBUTES_LENGTH && (inside || char === ' ' || char === '\n');
  });
  scanner.budget.spend(length / 100);
  const found = keywords.includes(keywordAt(scanner));
  scanner.at = start;
  if (found) scanAttributes(scanner);
}

/** Gives their text in lower case. Code in their arguments goes into the outline. */
function scanAttributes(scanner: Scanner): string {
  const start = scanner.at;
  for (; peek(scanner) === '['; skipLines(scanner)) {
    const attribute = scanType(scanner);
    if (attribute.kind === 'callback') emitMask(scanner, '$v;', attribute, start);
  }
  return scanner.source.slice(start, scanner.at).toLowerCase();
}

function scanParameters(scanner: Scanner): Parameter[] {
  const parameters: Parameter[] = [];
  skipLines(scanner);
  expect(scanner, '(');
  do {
    skipLines(scanner);
    const attributes = scanAttributes(scanner);
    if (!startsVariable(scanner)) break;
    const name = scanVariableName(scanner);
    const type = /\[([\w.]+)(?:\[\])?\]/.exec(attributes)?.[1];
    const [isSwitch, piped] = [type === 'switch', attributes.includes('valuefrompipeline')];
    parameters.push({ name, type, isSwitch, piped, fallback: scanInitialValue(scanner, false) });
    skipLines(scanner);
  } while (accept(scanner, ','));
  expect(scanner, ')');
  return parameters;
}

function scanInitialValue(scanner: Scanner, commas: boolean): Node | undefined {
  skipLines(scanner);
  return accept(scanner, '=') ? fragment(scanner, () => scanExpression(scanner, commas)) : undefined;
}

export function scanFunction(scanner: Scanner, isFilter: boolean): Node {
  skipLines(scanner);
  const name = take(scanner, (char) => !endsWord(char)).toLowerCase();
  skipLines(scanner);
  const declared = peek(scanner) === '(' ? scanParameters(scanner) : [];
  skipLines(scanner);
  const block = scanBlock(scanner);
  const body: Node = isFilter ? { kind: 'process', body: block.body } : block.body;
  return { kind: 'function', name, block: { ...block, body, parameters: [...declared, ...block.parameters] } };
}

/** All that matters of a class is the code in it. */
export function scanClass(scanner: Scanner): Node {
  skipHeader(scanner);
  expect(scanner, '{');
  const body = fragment(scanner, () => {
    for (skipSeparators(scanner); !'}'.includes(peek(scanner)); skipSeparators(scanner)) {
      const start = scanner.at;
      for (const node of scanClassPart(scanner)) emitMask(scanner, '$v;', node, start);
      if (scanner.at === start) return fail(scanner, 'a class has a member that cannot be read');
    }
  });
  expect(scanner, '}');
  return { kind: 'callback', body };
}

function scanClassPart(scanner: Scanner): Node[] {
  if (peek(scanner) === '{') return [scanBlock(scanner)];
  if (peek(scanner) === '(') return scanParameters(scanner).flatMap(({ fallback }) => fallback ?? []);
  if (startsVariable(scanner)) {
    scanVariableName(scanner);
    const value = scanInitialValue(scanner, true);
    return value ? [value] : [];
  }
  if (accept(scanner, ':') && acceptKeyword(scanner, 'base')) {
    skipLines(scanner);
    if (!accept(scanner, '()')) return [scanArgument(scanner)];
  }
  scanAttributes(scanner);
  take(scanner, isNameChar);
  return [];
}
