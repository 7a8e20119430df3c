import { ANY, FRESH } from '../../../model/text.ts';
import { MAX_EXACT_MERGES } from '../../limits.ts';
import { isNumber, type Possible, unite } from '../../possible.ts';
import { mergeTables } from '../../table.ts';
import { EMPTY, repeated, uniteContents } from './channels.ts';
import { join, type State } from './state.ts';
import { stepsIn, VALUES, type Value } from './values.ts';

/** The state at the head of a loop after one more pass, or `undefined` if that pass brought nothing new. */
export function nextPass(head: State, end: State, merges: number): State | undefined {
  let changed = false;
  const variables = mergeTables(head.variables, end.variables, (ours, theirs, name) => {
    const [before, after] = [ours ?? head.inherited(name), theirs ?? head.inherited(name)];
    const news = after.filter((value) => !before.some((known) => covers(known, value)));
    if (news.length === 0) return before;
    changed = true;
    const counts = news.every(isCount) && !before.some((value) => isHole(value) || isFresh(value));
    if (merges < (counts ? 1 : MAX_EXACT_MERGES)) return unite(VALUES, before, news);
    const hole = holeFor([...news, ...before.filter(isHole)], counts);
    return unite(
      VALUES,
      [hole],
      before.filter((value) => !isHole(value)),
    );
  });
  const joined = join({ ...head, variables: undefined }, { ...end, variables: undefined });
  return changed || joined.functions !== head.functions ? { ...joined, variables } : undefined;
}

const isHole = (value: Value): boolean => value.widened === true;

const isCount = ({ items }: Value): boolean => items.length === 1 && isNumber(items[0]?.text ?? '');

const isFresh = ({ items }: Value): boolean => items.length === 1 && items[0]?.text === FRESH;

function holeFor(values: Possible<Value>, counts: boolean): Value {
  const { flags } = VALUES.widen(values);
  const from = stepsIn(values.flatMap((value) => value.items));
  if (counts) return { flags, items: [{ text: FRESH, from }] };
  return { flags, items: [{ text: ANY, spreads: true, from }], widened: true };
}

/** Each pass makes new steps of the same commands, so sources are compared by their text. */
function covers(known: Value, value: Value): boolean {
  if (known === value) return true;
  const sources = new Set(stepsIn(known.items).map((step) => step.text));
  if (!stepsIn(value.items).every((step) => sources.has(step.text))) return false;
  if (VALUES.blend(known, value)) return true;
  if (![...value.flags].every((flag) => flag === 'r' || known.flags.includes(flag))) return false;
  return isHole(known) || (isFresh(known) && isCount(value));
}

/** Adds to the state after a loop that what its last pass printed may be printed any number of times. */
export function withRepeatedOutput(left: State, head: State, end: State): State {
  const printed = mergeTables(end.pipes, head.pipes, (after) => after?.map(repeated));
  if (printed === end.pipes) return left;
  return {
    ...left,
    pipes: mergeTables(left.pipes, printed, (ours = [EMPTY], theirs = [EMPTY]) => uniteContents(ours, theirs)),
  };
}
