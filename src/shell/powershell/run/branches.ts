import { ANY } from '../../../model/text.ts';
import { perhaps } from '../../host.ts';
import { type Possible, TEXTS, unite } from '../../possible.ts';
import { mergeTables } from '../../table.ts';
import { either, extrapolate } from '../values/possibilities.ts';
import { NOTHING, type Value, weightOf } from '../values/value.ts';
import type { Run, State } from './state.ts';
import { automatic, inherited } from './variables.ts';

/** The state after either. For a loop, `onGrowth` is given, and whatever still changes is taken to go on changing. */
export function merge(run: Run, a: State, b: State, onGrowth?: () => void): State {
  if (a === b) return a;
  function both(ours: Value, theirs: Value): Value {
    run.host.budget.spend((weightOf(ours) + weightOf(theirs)) / 16);
    if (!onGrowth) return either([ours, theirs]);
    const { value, grew } = extrapolate(ours, theirs);
    if (grew) onGrowth();
    return value;
  }
  const env = new Map(a.env);
  for (const name of a.env === b.env ? [] : new Set([...a.env.keys(), ...b.env.keys()])) {
    env.set(name, both(a.env.get(name) ?? inherited(run, name), b.env.get(name) ?? inherited(run, name)));
  }
  const cwd = unite(TEXTS, a.cwd, b.cwd);
  const wanders = onGrowth && cwd !== a.cwd;
  if (wanders) onGrowth();
  const merged: State = {
    variables: mergeTables(a.variables, b.variables, (ours, theirs, name) =>
      both(ours ?? automatic(run, name), theirs ?? automatic(run, name)),
    ),
    commands: mergeTables(a.commands, b.commands, (ours, theirs) => either([ours ?? NOTHING, theirs ?? NOTHING])),
    env: a.env === b.env ? a.env : env,
    cwd: wanders ? unite(TEXTS, a.cwd, [ANY]) : cwd,
    locations: a.locations === b.locations ? a.locations : mergeLocations(a, b),
  };
  return (Object.keys(a) as (keyof State)[]).every((key) => merged[key] === a[key]) ? a : merged;
}

/** With nothing saved, `Pop-Location` stays where it is. */
function mergeLocations(a: State, b: State): State['locations'] {
  const length = Math.max(a.locations.length, b.locations.length);
  const saved = ({ locations, cwd }: State, at: number): Possible<string> =>
    locations.at(at - length) ?? locations[0] ?? cwd;
  return Array.from({ length }, (_, at) => unite(TEXTS, saved(a, at), saved(b, at)));
}

/** Calls `explore` with a function that runs one branch from the present state, then keeps what any of them left. */
export function branching<T>(run: Run, explore: (branch: <R>(body: () => R) => R) => T): T {
  const start = run.state;
  let end: State | undefined;
  const result = explore((body) => {
    run.state = start;
    const value = body();
    end = end ? merge(run, end, run.state) : run.state;
    return value;
  });
  run.state = end ?? start;
  return result;
}

export const anyOf = (run: Run, bodies: readonly (() => Value)[]): Value =>
  either(branching(run, (branch) => bodies.map(branch)));

export const maybe = (run: Run, body: () => Value): Value => anyOf(run, [() => perhaps(run.host, body), () => NOTHING]);

export function noteExit(run: Run): void {
  run.left = run.left ? merge(run, run.left, run.state) : run.state;
}

/**
 * Runs a construct that a jump can leave, and counts in the states from which one did. The code after a jump is read
 * all the same, and a jump may be aimed further out, so the states stay noted for the constructs around this one.
 */
export function withExits<T>(run: Run, body: () => T): T {
  const outer = run.left;
  run.left = undefined;
  const result = body();
  const inner = run.left;
  if (inner) run.state = merge(run, run.state, inner);
  run.left = outer && inner ? merge(run, outer, inner) : (outer ?? inner);
  return result;
}
