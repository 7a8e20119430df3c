import { type Possible, unite } from '../../possible.ts';
import type { Context } from '../expand/context.ts';
import { isSet, mayBeSet, SLOT, type State, valuesOf, withValues } from './state.ts';
import { scalar, UNSET, VALUES, type Value } from './values.ts';

/** A branch that did not make the variable local has nothing in the slot, and leaves `UNSET` itself there. */
const hiddenBy = (state: State, depth: number, name: string): Possible<Value> =>
  valuesOf(state, SLOT.hidden(depth, name)).filter((value) => value !== UNSET);

/** Makes a variable local to the function that is running. Gives false if it was so already, or there is none. */
export function makeLocal(context: Context, name: string): boolean {
  const { state, frame } = context;
  const depth = frame.calls.length;
  if (depth === 0 || isSet(state, SLOT.local(depth, name))) return false;
  frame.calls.at(-1)?.locals.add(name);
  const hidden = unite(VALUES, valuesOf(state, name), hiddenBy(state, depth, name));
  context.state = withValues(withValues(state, SLOT.hidden(depth, name), hidden), SLOT.local(depth, name), [
    scalar('yes'),
  ]);
  return true;
}

/** Brings back what a local variable hid, as the function at that depth returns. */
export function withoutLocal(state: State, depth: number, name: string): State {
  const slot = SLOT.local(depth, name);
  if (!mayBeSet(state, slot)) return state;
  const hidden = hiddenBy(state, depth, name);
  const values = isSet(state, slot) && hidden.length > 0 ? hidden : unite(VALUES, valuesOf(state, name), hidden);
  return withValues(withValues(withValues(state, name, values), slot, [UNSET]), SLOT.hidden(depth, name), [UNSET]);
}

/**
 * `declare -g`, and `unset` of a caller's local, reach past the innermost variable of a name. Which of them is which
 * is then given up: each may have the value of any.
 */
export function blurLocals(context: Context, name: string, before: State): void {
  const depths = context.frame.calls
    .map((_, index) => index + 1)
    .filter((depth) => mayBeSet(before, SLOT.local(depth, name)));
  if (depths.length === 0) return;
  const all = [valuesOf(before, name), ...depths.map((depth) => hiddenBy(before, depth, name))].reduce(
    (values, more) => unite(VALUES, values, more),
    valuesOf(context.state, name),
  );
  for (const slot of [name, ...depths.map((depth) => SLOT.hidden(depth, name))])
    context.state = withValues(context.state, slot, all);
}
