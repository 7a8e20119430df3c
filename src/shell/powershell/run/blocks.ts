import { mergeTables } from '../../table.ts';
import { convert } from '../dotnet/objects.ts';
import type { Parameter } from '../syntax/ast.ts';
import { parsePowerShell } from '../syntax/parse.ts';
import { either } from '../values/possibilities.ts';
import { textOf } from '../values/text.ts';
import {
  type Closure,
  itemsOf,
  list,
  NOTHING,
  NULL,
  partsOf,
  table,
  text,
  unknown,
  unrolled,
  type Value,
} from '../values/value.ts';
import { type Argument, wordFor } from './arguments.ts';
import { merge, withExits } from './branches.ts';
import { inEachState, invocationAt, type SourceSpan } from './commands.ts';
import { forEachPiped } from './control.ts';
import { evaluate } from './evaluate.ts';
import { runPreamble } from './implied.ts';
import { reveal } from './output.ts';
import type { Run } from './state.ts';
import { setVariable } from './variables.ts';

/** Turns text into a script block, which is reported as code for `Invoke-Expression` would be. */
export function blockFrom(run: Run, place: SourceSpan, code: Value): Value {
  return inEachState(run, (choose) => {
    const source = textOf(code, choose);
    let block: Value = unknown(code);
    const words = [{ text: 'Invoke-Expression' }, { ...wordFor(source), bound: 'value' as const }];
    run.host.evaluate(invocationAt(run, place, words), { text: source }, (known) => {
      const closure = compile(run, known);
      run.waiting.set(closure.block, closure);
      block = closure;
    });
    return block;
  });
}

interface Call {
  readonly args?: readonly Argument[];
  readonly input?: Value;
  /** It runs in the caller's scope. */
  readonly dotted?: boolean;
}

export function callBlock(run: Run, { block, origin }: Closure, { args = [], input, dotted }: Call): Value {
  // The first call within itself is read with unknown arguments, which covers all deeper ones.
  const active = run.calls.filter((each) => each === block).length;
  if (active > 1) return unknown();
  const given = args.map((arg) => (active > 0 && arg.value ? { ...arg, value: unknown(arg.value) } : arg));
  const { origin: outer, scope, state, left } = run;
  if (!dotted) run.scope = { block, inherited: state.variables };
  run.waiting.set(block, undefined);
  run.calls.push(block);
  run.origin = origin;
  if (!dotted || args.length > 0 || block.parameters.length > 0) bind(run, block.parameters, given, input);
  if (!dotted || input) setVariable(run, 'input', input ?? list([NULL]));
  const value = withExits(run, () => evaluate(run, block.body));
  run.origin = outer;
  run.scope = scope;
  run.calls.pop();
  if (!dotted) {
    const kept = mergeTables(state.variables, run.state.variables, (ours, theirs, name) =>
      run.shared.has(name) ? either([ours ?? theirs ?? NOTHING, theirs ?? NOTHING]) : ours,
    );
    const commands = merge(run, { ...run.state, commands: state.commands }, run.state).commands;
    run.state = { ...run.state, variables: kept, commands };
    run.left = left;
  }
  return unrolled(value);
}

function bind(run: Run, parameters: readonly Parameter[], args: readonly Argument[], input: Value | undefined): void {
  const bound = new Map<string, Value>();
  const rest: Value[] = [];
  for (let at = 0; at < args.length; at++) {
    const { name, value } = args[at] as Argument;
    const spelled = name?.slice(1).toLowerCase();
    const matches = spelled ? parameters.filter((each) => each.name.startsWith(spelled)) : [];
    const parameter = matches.find((each) => each.name === spelled) ?? matches[0];
    if (parameter)
      bound.set(parameter.name, value ?? (parameter.isSwitch ? text('True') : (args[++at]?.value ?? NOTHING)));
    else if (name) rest.push(...(value ? [text(`${name}:`), value] : [text(name)]));
    else if (value) rest.push(value);
  }
  const isName = (value: Value | undefined): boolean => value?.kind === 'text' && /^-[a-z]/i.test(value.text);
  // An alias or a splat that is not known could give any parameter any of these values.
  const unsure = args.some(({ splat, value }) => splat && value?.kind === 'text') || rest.some(isName);
  for (const { name, type, isSwitch, piped, fallback } of parameters) {
    const next = bound.has(name) || isSwitch ? undefined : piped && input ? either(itemsOf(input)) : rest.shift();
    if (next) bound.set(name, next);
    const value = bound.get(name) ?? (fallback ? evaluate(run, fallback) : isSwitch ? text('False') : NULL);
    if (type) convert(run, type, value);
    setVariable(run, name, unsure && (next || !bound.has(name)) ? either([value, unknown()]) : value);
  }
  setVariable(run, 'args', list(rest));
  setVariable(run, 'psboundparameters', table(bound));
}

/** Runs the script blocks in values that were handed to something which may call them, on `item` or on anything. */
export function runCallbacks(run: Run, values: readonly Value[], item?: Value): void {
  for (const value of values) {
    if (value.kind !== 'block') runCallbacks(run, partsOf(value), item);
    else {
      const args = value.block.parameters.map(({ name }) => ({ name: `-${name}`, value: unknown() }));
      const call = (): Value => callBlock(run, value, { args: [...args, { value: unknown() }], dotted: true });
      reveal(run, [forEachPiped(run, item ?? unknown(), call)]);
    }
  }
}

/** Parses code, and reports it if it cannot be trusted. What was found in it can be run all the same. */
export function compile(run: Run, source: string, top = false): Closure {
  run.host.budget.spend(source.length / 256);
  const { script, fault } = parsePowerShell(source, run.host.parse);
  if (fault) run.host.unreadable(fault, source, top ? { start: 0, end: source.length } : undefined);
  runPreamble(run, source);
  return { kind: 'block', block: script, origin: { source, top } };
}
