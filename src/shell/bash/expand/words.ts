import { parentOf } from '../../../model/path.ts';
import type { Word } from '../../../model/step.ts';
import { ANY, FRESH, isKnown } from '../../../model/text.ts';

import { stepsIn } from '../run/values.ts';
import { textOf } from '../run/variables.ts';
import type { Part, WordNode } from '../syntax/ast.ts';
import { scanExpression } from '../syntax/expansions.ts';
import { createScanner, type Scanner } from '../syntax/scanner.ts';
import { assignmentIn } from '../syntax/simple.ts';
import { scanWord } from '../syntax/words.ts';
import { calculate } from './arithmetic.ts';
import { expandBraces } from './braces.ts';
import { type Context, type Piece, reportUnreadable, spendOnText } from './context.ts';
import { fieldsOf, joined, patternOf } from './fields.ts';
import { plainText } from './globs.ts';
import { expandParameter } from './parameters.ts';
import { substituteCommand, substituteProcess } from './substitutions.ts';

/** The arguments that a written word makes. */
export function expandWord(context: Context, node: WordNode): Word[] {
  const { budget } = context.frame.session.host;
  budget.spend(1);
  const {
    parts: [only],
    text,
    range,
  } = node;
  // Most words are just what they say.
  if (only?.kind === 'text' && only.text === text && !/[*?[{~\uFDD0]/.test(text)) return [{ range, text }];
  const braced = expandBraces(node);
  if (!braced) {
    const words = fieldsOfParts(context, node.parts);
    const [word] = words;
    return word && node.range && words.length === 1 && !word.spreads ? [{ range: node.range, ...word }] : words;
  }
  // What was cut short may still have held a substitution.
  if (braced.widened) expandParts(context, node.parts, false);
  return braced.texts.flatMap((text) => {
    budget.spend(1);
    const { parts } = rescan(context, text, scanWord);
    return fieldsOfParts(context, parts);
  });
}

export const expandWords = (context: Context, nodes: readonly WordNode[]): Word[] =>
  nodes.flatMap((node) => expandWord(context, node));

function fieldsOfParts(context: Context, parts: readonly Part[]): Word[] {
  const [first] = parts;
  // An argument that looks like an assignment, such as `of=~/x`, has its tildes replaced as in one.
  const [name] =
    (first?.kind === 'text' && !first.quoted && first.text.includes('~') && /^[A-Za-z_]\w*\+?=/.exec(first.text)) || [];
  const replaced: readonly Part[] =
    name === undefined
      ? withTildes(context, parts, false)
      : [{ kind: 'text', text: name, quoted: false }, ...withTildes(context, assignmentIn(parts)?.value ?? [], true)];
  const words = fieldsOf(context, expandParts(context, replaced, false));
  context.frame.session.host.budget.spend((words.length * (1 + stepsIn(words).length / 16)) / 4);
  return words;
}

/** Expands without splitting, as for the value of an assignment. */
export const expandValue = (context: Context, parts: readonly Part[], assigns = false): Word =>
  joined(expandParts(context, withTildes(context, parts, assigns), false));

export const expandText = (context: Context, parts: readonly Part[]): string => plainText(expandValue(context, parts));

/** Expands text that the shell reads a second time, as if it stood in double quotes. */
export const expandAgain = (context: Context, text: string): Word =>
  expandValue(context, rescan(context, text, scanExpression));

export function rescan<T>(context: Context, text: string, scan: (scanner: Scanner) => T): T {
  context.frame.session.host.budget.spend(text.length >> 5);
  const scanner = createScanner(text, context.frame.session.host.parse);
  const result = scan(scanner);
  if (scanner.problems[0] !== undefined) reportUnreadable(context, scanner.problems[0]);
  return result;
}

export function expandParts(context: Context, parts: readonly Part[], quoted: boolean): Piece[] {
  return parts.flatMap((part) => {
    const pieces = expandPart(context, part, quoted);
    spendOnText(
      context,
      pieces.reduce((length, piece) => length + piece.text.length + 32 * (1 + (piece.from?.length ?? 0)), 0),
    );
    return pieces;
  });
}

function expandPart(context: Context, part: Part, quoted: boolean): Piece[] {
  const kind = quoted ? 'quoted' : 'expanded';
  switch (part.kind) {
    case 'text':
      return [{ kind: part.quoted || quoted ? 'quoted' : 'bare', text: part.text }];
    case 'quotes':
      return part.parts.length === 0 ? [{ kind: 'quoted', text: '' }] : expandParts(context, part.parts, true);
    case 'parameter':
      return expandParameter(context, part, quoted);
    case 'command':
      return [{ kind, ...substituteCommand(context, part.body) }];
    case 'process':
      return [{ kind: 'quoted', ...substituteProcess(context, part.body, part.writes) }];
    case 'arithmetic':
      return [{ kind, text: String(calculate(context, expandText(context, part.parts)) ?? FRESH) }];
    case 'group':
      return [expandGroup(context, part.operator, expandParts(context, part.parts, false))];
    case 'unknown':
      return [{ kind, text: ANY, from: expandValue(context, part.parts).from }];
  }
}

/** An extended glob becomes ordinary ones that match at least as much. */
function expandGroup(context: Context, operator: string, pieces: readonly Piece[]): Piece {
  const { text, from } = joined(pieces);
  const inside = patternOf(context, pieces);
  const choices = operator === '!' || inside.includes('(') ? ['*'] : inside.split('|');
  const globs = choices.map((choice) => (operator === '*' || operator === '+' ? `${choice}*` : choice));
  if (operator === '*' || operator === '?') globs.push(operator === '*' ? '*' : '');
  return { kind: 'bare', text: `${operator}(${text})`, from, glob: context.choose([...new Set(globs)], () => '*') };
}

/** Replaces a `~` at the start, and in the value of an assignment also after each `:`. */
export function withTildes(context: Context, parts: readonly Part[], assigns: boolean): readonly Part[] {
  const hasTilde = (part: Part | undefined): boolean =>
    part?.kind === 'text' && !part.quoted && part.text.includes('~');
  if (assigns ? !parts.some(hasTilde) : !hasTilde(parts[0])) return parts;
  return parts.flatMap((part, index): Part | Part[] => {
    if (part.kind !== 'text' || !hasTilde(part) || (index > 0 && !assigns)) return part;
    const stretches = part.text.split(assigns ? /(?<=^|:)(~[^/:]*)/ : /^(~[^/:]*)/);
    return stretches.flatMap((text, at): Part | Part[] => {
      const starts = index === 0 || at > 1 || stretches[0] !== '';
      const whole = index === parts.length - 1 || at < stretches.length - 2 || stretches.at(-1) !== '';
      const folder = at % 2 === 1 && starts && whole ? homeOf(context, text.slice(1)) : undefined;
      return text === '' ? [] : { kind: 'text', text: folder ?? text, quoted: folder !== undefined };
    });
  });
}

function homeOf(context: Context, user: string): string | undefined {
  const { home } = context.frame.session.host.world;
  if (user === '') return textOf(context, 'HOME') ?? home;
  if (user === '+' || user === '-') return textOf(context, user === '+' ? 'PWD' : 'OLDPWD');
  if (/^[-+]?\d+$/.test(user) || !isKnown(user)) return ANY;
  if (!/^[\w.-]+$/.test(user)) return undefined;
  if (home.endsWith(`/${user}`)) return home;
  return user === 'root' ? '/root' : `${parentOf(home) === '/' ? '/home' : parentOf(home)}/${user}`;
}
