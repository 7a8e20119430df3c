import { MAX_REENTRIES } from '../../limits.ts';
import { withEntry } from '../../table.ts';
import { withMatches } from '../expand/globs.ts';
import type { FunctionDefinition } from '../syntax/ast.ts';
import { runCommand } from './compounds.ts';
import { withDescriptor } from './descriptors.ts';
import { nextPass } from './fixpoint.ts';
import type { Call, Frame } from './frame.ts';
import { announceFiles, invocationOf, NOTHING_OPENED, type Prepared } from './invocations.ts';
import { withoutLocal } from './locals.ts';
import { either, mapOutcome, type Outcome, SLOT, type State, valuesOf, withValues } from './state.ts';
import { returning, runShell } from './subshells.ts';
import { UNKNOWN, type Value } from './values.ts';
import { detached } from './variables.ts';

/** Functions that Bash or zsh calls of its own accord. */
const HOOKS = /^(?:command_not_found_handler?|chpwd|precmd|preexec|periodic|zshexit|TRAP[A-Z0-9]+)$/;

export function defineFunction(definition: FunctionDefinition, frame: Frame, state: State): State {
  const defined = { ...state, functions: withEntry(state.functions, definition.name, [definition]) };
  if (!frame.session.functions.has(definition)) frame.session.functions.set(definition, 'defined');
  if (HOOKS.test(definition.name)) callLater(definition, frame, defined);
  return defined;
}

/** For a function that something out of sight may call, at any later time and with any arguments. */
export function callLater(definition: FunctionDefinition, frame: Frame, state: State): void {
  frame.traps.push({ state, run: (later) => callBlindly(definition, frame, later) });
}

/** Code that cannot be read may call the functions that nothing else turns out to call. */
export function callUncalled(frame: Frame, state: State): void {
  const { functions, host, skims } = frame.session;
  if (skims) return;
  host.budget.spend(functions.size / 16);
  const exposed = [...functions.keys()].filter((definition) => functions.get(definition) === 'defined');
  if (exposed.length === 0) return;
  for (const definition of exposed) functions.set(definition, 'exposed');
  const run = (later: State): State => {
    for (const definition of exposed)
      if (functions.get(definition) === 'exposed') callBlindly(definition, frame, later);
    return later;
  };
  frame.traps.push({ state, run });
}

function callBlindly(definition: FunctionDefinition, frame: Frame, state: State): State {
  if (frame.session.functions.get(definition) === 'called blindly') return state;
  frame.session.functions.set(definition, 'called blindly');
  // Its output goes wherever the unseen caller's does, not into a substitution that only names the function.
  return runShell(frame, withDescriptor(state, 1, undefined), (inner, start) =>
    enter(definition, inner, start, UNKNOWN),
  );
}

export function callFunction(definition: FunctionDefinition, prepared: Prepared, frame: Frame): Outcome {
  const { context, words, opened } = prepared;
  announceFiles(context, opened);
  const { calls, forkedCalls, session } = frame;
  if (session.functions.get(definition) !== 'called blindly') session.functions.set(definition, 'called');
  const earlier = calls.findLastIndex((call) => call.definition === definition);
  const items = withMatches(context, words.slice(1)).map(detached);
  const { state } = context;
  if (earlier < 0) return enter(definition, frame, state, { items, flags: '' });
  if (earlier < forkedCalls) {
    session.host.run({ ...invocationOf({ ...prepared, opened: NOTHING_OPENED }), forkLoop: true });
  }
  const reentries = calls.length - new Set(calls.map((call) => call.definition)).size;
  const entry = withValues(state, SLOT.arguments, [{ items, flags: '' }]);
  const widened = nextPass((calls[earlier] as Call).state, entry, Number.POSITIVE_INFINITY);
  if (!widened || reentries > MAX_REENTRIES) return either(state);
  if (reentries < MAX_REENTRIES) return enter(definition, frame, state, { items, flags: '' });
  const start = { ...state, variables: widened.variables };
  const outcome = enter(definition, frame, start, valuesOf(start, SLOT.arguments)[0] ?? UNKNOWN);
  return mapOutcome(outcome, (after) => withValues(after, SLOT.arguments, valuesOf(state, SLOT.arguments)));
}

function enter(definition: FunctionDefinition, frame: Frame, state: State, args: Value): Outcome {
  const call: Call = { definition, state: withValues(state, SLOT.arguments, [args]), locals: new Set() };
  const calls = [...frame.calls, call];
  const outcome = returning({ ...frame, calls, loops: 0 }, (inner) => runCommand(definition.body, inner, call.state));
  return mapOutcome(outcome, (end) => {
    let after = withValues(end, SLOT.arguments, valuesOf(state, SLOT.arguments));
    for (const name of call.locals) after = withoutLocal(after, calls.length, name);
    return after;
  });
}
