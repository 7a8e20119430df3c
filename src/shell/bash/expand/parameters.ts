import type { Word } from '../../../model/step.ts';
import { ANY, FRESH, isKnown, isLiteral, NAME } from '../../../model/text.ts';
import { entryOf } from '../../table.ts';
import { SLOT } from '../run/state.ts';
import { keysOf, stepsIn, UNKNOWN, type Value } from '../run/values.ts';
import { assign, elementOf, placeIn, resolve, slotValue, type VariableRef } from '../run/variables.ts';
import type { Parameter } from '../syntax/ast.ts';
import { isDigit, isName } from '../syntax/scanner.ts';
import { calculate } from './arithmetic.ts';
import type { Context, Piece } from './context.ts';
import { editorFor } from './edits.ts';
import { joined, separatorsOf } from './fields.ts';
import { plainText } from './globs.ts';
import { expandParts, expandText, withTildes } from './words.ts';

/** What a parameter names: at most one item, or with `all` a whole array. */
interface Selection {
  readonly items: readonly Word[];
  readonly all?: '@' | '*';
  readonly place?: VariableRef;
}

export function expandParameter(context: Context, parameter: Parameter, quoted: boolean): Piece[] {
  const { operator, prefix } = parameter;
  const selection = selectionOf(context, parameter);
  if (prefix === '#') return piecesOf(context, { items: [lengthOf(selection)] }, quoted);
  if (operator === undefined) return piecesOf(context, selection, quoted);
  if ('-=+?'.includes(operator.slice(-1))) return withDefault(context, parameter, selection, quoted);
  if (operator === ':') return piecesOf(context, sliceOf(context, parameter, selection), quoted);
  return piecesOf(context, { ...selection, items: selection.items.map(editorFor(context, parameter)) }, quoted);
}

function selectionOf(context: Context, { name, prefix, subscript: parts }: Parameter): Selection {
  const subscript = parts && expandText(context, parts);
  if (prefix !== '!') return select(context, { name, subscript });
  if (subscript === '@' || subscript === '*') {
    const value = slotValue(context, name);
    const open = value.items.some((item) => item.spreads || item.glob);
    const unknown = { text: value.flags.includes('A') ? ANY : FRESH, spreads: true };
    return { all: subscript, items: open ? [unknown] : keysOf(value).map((text) => ({ text })) };
  }
  const isReference = slotValue(context, name).flags.includes('n');
  const [pointer] = isReference ? slotValue(context, name).items : select(context, { name, subscript }).items;
  if (!pointer || isReference) return { items: pointer ? [pointer] : [] };
  const place = placeIn(pointer.text);
  return place ? select(context, place) : { items: [{ text: ANY, from: pointer.from }] };
}

function select(context: Context, named: VariableRef): Selection {
  const { name } = named;
  const positional = (): Value => slotValue(context, SLOT.arguments);
  if (name === '@' || name === '*') return { all: name, items: positional().items };
  if (name === '#') return { items: [lengthOf({ all: '@', items: positional().items })] };
  if (isDigit(name.charAt(0)) && name !== '0')
    return selected(elementOf(context, positional(), String(Number(name) - 1)));
  const place = resolve(context, named);
  const value = place ? slotValue(context, place.name) : UNKNOWN;
  const subscript = (place ?? named).subscript;
  if (subscript === '@' || subscript === '*') return { all: subscript, items: value.items };
  // To zsh, a bare name is the whole array, and the first element is number 1.
  if (
    value.items.length > 1 &&
    !value.keys &&
    context.frame.session.mayBeZsh &&
    context.choose([false, true], () => true)
  ) {
    return subscript === undefined
      ? { all: '@', items: value.items }
      : selected(elementOf(context, value, `(${subscript})-1`));
  }
  return { place, ...selected(elementOf(context, value, subscript)) };
}

const selected = (item: Word | undefined): Selection => ({ items: item ? [item] : [] });

function lengthOf({ items, all }: Selection): Word {
  const known = items.every(
    (item) => item.glob === undefined && (all ? !item.spreads && isKnown(item.text) : isLiteral(item.text)),
  );
  return { text: known ? String(all ? items.length : [...(items[0]?.text ?? '')].length) : FRESH };
}

function piecesOf(context: Context, { items, all }: Selection, quoted: boolean): Piece[] {
  const kind = quoted ? 'quoted' : 'expanded';
  if (!all) return [{ kind, text: '', ...items[0] }];
  if (all === '*' && quoted) {
    return [{ kind, text: items.map(plainText).join(separatorsOf(context).charAt(0)), from: stepsIn(items) }];
  }
  return items.flatMap((item, index): Piece[] =>
    index > 0
      ? [
          { kind: 'gap', text: ' ' },
          { kind, ...item },
        ]
      : [{ kind, ...item }],
  );
}

/** `${x:-y}` and its kin. The operand is expanded whether or not it is used, so that no command in it is missed. */
function withDefault(context: Context, parameter: Parameter, selection: Selection, quoted: boolean): Piece[] {
  const { operator = '', operand = [] } = parameter;
  const before = context.state;
  const pieces = expandParts(context, withTildes(context, operand, false), quoted).map(
    (piece): Piece => (piece.kind === 'bare' ? { ...piece, kind: 'expanded' } : piece),
  );
  const fallback: Piece[] = quoted && pieces.length === 0 ? [{ kind: 'quoted', text: '' }] : pieces;
  const text = selection.items.map((item) => item.text).join(' ');
  const unknown = text !== '' && text.replaceAll(ANY, '') === '' && operator.at(-1) !== '?';
  const present = unknown
    ? !defaultsToProgram(context, parameter, pieces) && context.choose([true, false], () => undefined)
    : selection.items.length > 0 && (operator[0] !== ':' || text !== '');
  if (present === undefined)
    return piecesOf(context, { items: [{ text: ANY, from: stepsIn([...selection.items, ...pieces]) }] }, quoted);
  if (operator.at(-1) === '+' ? present : !present) {
    if (operator.at(-1) === '?') return [{ kind: 'quoted', text: FRESH }];
    if (operator.at(-1) !== '=' || !selection.place) return fallback;
    assign(context, selection.place, joined(fallback));
    return piecesOf(context, { items: [joined(fallback)] }, quoted);
  }
  context.state = before;
  // Wherever TMPDIR is set, it names a temporary folder.
  const [temp] = context.frame.session.host.world.temp;
  if (unknown && temp && parameter.name === 'TMPDIR' && !entryOf(before.variables, 'TMPDIR'))
    return piecesOf(context, { items: [{ text: temp }] }, quoted);
  return piecesOf(context, operator.at(-1) === '+' ? { items: [], all: selection.all } : selection, quoted);
}

/** In `${PYTHON:-python3}`, a value that neither the call nor the environment gives would only pick another Python. */
function defaultsToProgram(context: Context, { name, operator, prefix }: Parameter, pieces: readonly Piece[]): boolean {
  const program = pieces.map(({ text }) => text).join('');
  const startsCommand = context.source.text.replace('"', '').startsWith(`\${${name}${operator}`);
  const namedAfterIt = program.startsWith(name.toLowerCase().split('_', 1)[0] || ' ') && name.length > 1;
  return (
    (startsCommand || namedAfterIt) &&
    !prefix &&
    !operator?.endsWith('+') &&
    isName(name) &&
    !entryOf(context.state.variables, name) &&
    context.frame.session.host.knows(program)
  );
}

/** `${x:offset:length}` */
function sliceOf(context: Context, { name, operand = [], second }: Parameter, selection: Selection): Selection {
  const offset = calculate(context, expandText(context, operand));
  const length = second ? calculate(context, expandText(context, second)) : 1n << 40n;
  const { all } = selection;
  const items =
    all && (name === '@' || name === '*') ? [...slotValue(context, '0').items, ...selection.items] : selection.items;
  const unknown = { all, items: items.length === 0 ? [] : [{ text: ANY, spreads: all && true, from: stepsIn(items) }] };
  if (offset === undefined || length === undefined) return unknown;
  function cut<T>(whole: readonly T[]): T[] {
    const start = Number(offset) < 0 ? whole.length + Number(offset) : Number(offset);
    return start < 0 ? [] : whole.slice(start, Number(length) < 0 ? Number(length) : start + Number(length));
  }
  if (all) {
    const open = items.findIndex((item) => item.spreads || item.glob);
    if (open < 0 || (offset >= 0n && offset <= open && !second)) return { all, items: cut(items) };
    return open === items.length - 1
      ? { all, items: items.slice(Math.min(open, Math.max(0, Number(offset)))) }
      : unknown;
  }
  const text = items[0] ? plainText(items[0]) : '';
  if (isLiteral(text)) return { items: [{ text: cut([...text]).join(''), from: stepsIn(items) }] };
  return text === FRESH ? { items: [{ text: NAME, from: stepsIn(items) }] } : unknown;
}
