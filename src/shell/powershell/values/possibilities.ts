import { ANY, BELOW } from '../../../model/text.ts';
import { type Choose, eachChoice, type Lattice, type Possible, unite, uniteSteps, widenText } from '../../possible.ts';
import {
  bounded,
  isPlural,
  leavesOf,
  list,
  NOTHING,
  optionsOf,
  partsOf,
  stepsIn,
  text,
  total,
  type Value,
} from './value.ts';

function blend(a: Value, b: Value): Value | undefined {
  if (
    a.kind === 'text' &&
    b.kind === 'text' &&
    a.text === b.text &&
    a.glob === b.glob &&
    a.except === b.except &&
    a.is === b.is
  ) {
    const from = uniteSteps(a.from, b.from);
    return from === a.from ? a : { ...a, from };
  }
  if (a.kind === 'block' && b.kind === 'block' && a.block === b.block) return a;
  return a === b ? a : undefined;
}

/** One value that covers them all. */
export function widen(values: Possible<Value>): Value {
  const leaves = values.flatMap(leavesOf);
  if (values.some(isPlural)) return list(unite(VALUES, [], leaves), true);
  const texts = leaves.map((leaf) => (leaf.kind === 'text' ? leaf.text : ANY));
  const widened = text(widenText(texts.map(untilHole)), stepsIn(values));
  return leaves.every((leaf) => leaf.kind === 'text' && leaf.is === 'number') ? { ...widened, is: 'number' } : widened;
}

/** Text that a loop keeps adding to stops changing once all from its first hole on is one hole. */
function untilHole(whole: string): string {
  const at = whole.search(/[\uFDD0-\uFDD2]./s);
  return at < 0 ? whole : whole.slice(0, at) + (/\uFDD0|\.\./.test(whole.slice(at)) ? ANY : BELOW);
}

/** Tells values apart by what they may hold, whatever the order and number. */
function outlineOf(value: Value): string {
  const outlines = leavesOf(value).map((leaf) =>
    leaf.kind === 'text' ? `${leaf.from.length > 0}${leaf.text}` : partsOf(leaf).map(outlineOf).join('\0'),
  );
  return [...new Set(outlines)].sort().join('\0');
}

/** What a variable may hold after any number of rounds of a loop, one of which took it from `before` to `after`. */
export function extrapolate(before: Value, after: Value): { value: Value; grew: boolean } {
  const both = either([before, after]);
  const grew = both !== before && outlineOf(both) !== outlineOf(before);
  if (both === before || (!grew && !isPlural(both))) return { value: both, grew };
  const value = widen(grew && isPlural(both) ? [both, widen(leavesOf(both))] : optionsOf(both));
  return { value, grew: outlineOf(value) !== outlineOf(before) };
}

const VALUES: Lattice<Value> = { blend, widen };

/** One of `values`. It is the first itself when the others add nothing. */
export function either(values: readonly Value[]): Value {
  const [first = NOTHING] = values;
  if (values.length <= 1) return first;
  const known = optionsOf(first);
  const options = unite(VALUES, known, values.slice(1).flatMap(optionsOf));
  if (options === known) return first;
  return options.length === 1 ? (options[0] ?? NOTHING) : bounded({ kind: 'either', options, weight: total(options) });
}

export const pick = (value: Value, choose: Choose): Value =>
  value.kind === 'either' ? choose(value.options, widen) : value;

/** Works out a value for each combination of the possibilities that `compute` meets. */
export const eachValue = (compute: (choose: Choose) => Value): Value => either(eachChoice(compute));
