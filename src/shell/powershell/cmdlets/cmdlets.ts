import { widening } from '../../possible.ts';
import { runCallbacks } from '../run/blocks.ts';
import { reveal } from '../run/output.ts';
import type { Run } from '../run/state.ts';
import { setVariable } from '../run/variables.ts';
import { either } from '../values/possibilities.ts';
import { streamOf } from '../values/text.ts';
import { collect, itemsOf, NOTHING, unknown, type Value } from '../values/value.ts';
import { type CmdletCall, isGiven, valueFor } from './call.ts';
import { invokeExpression, runBlocks } from './code.ts';
import { runItemCmdlet } from './items.ts';
import { runObjectCmdlet } from './objects.ts';
import { runOutsideCmdlet } from './outside.ts';
import { runSessionCmdlet } from './session.ts';

/** Hands a cmdlet to the host, and does what it does to the session. */
export function runCmdlet(run: Run, call: CmdletCall): Value {
  const { command, input } = call;
  const shows = ['Write-', 'Out-Host', 'Out-Default', 'Add-Member'].some((start) => command.program.startsWith(start));
  const invocation = shows ? { ...call.invocation, captured: false } : call.invocation;
  if (shows) reveal(run, [input ?? NOTHING, ...call.values.values()]);
  if (command.program === 'Invoke-Expression') return invokeExpression(run, call);
  const echoed =
    command.program === 'Write-Output' ? collect([input ?? NOTHING, valueFor(call, '-InputObject')]) : undefined;
  const stream = run.host.run(echoed ? { ...invocation, output: streamOf(echoed, widening) } : invocation);
  const printed: Value = { kind: 'output', stream };
  const piped = isGiven(call, '-InputObject') ? valueFor(call, '-InputObject') : input;

  const ran = runBlocks(run, call, piped);
  if (!ran) runCallbacks(run, [...call.values.values()], piped);
  const value =
    ran ??
    echoed ??
    runObjectCmdlet(run, call, piped ?? NOTHING) ??
    runSessionCmdlet(run, call, piped ?? NOTHING) ??
    runOutsideCmdlet(run, call) ??
    runItemCmdlet(run, call, printed) ??
    printed;
  for (const { name, value: word } of command.options) {
    const saved = name.endsWith('Variable') && word?.text.toLowerCase().replace(/^\+/, '');
    if (saved)
      setVariable(run, saved, name === '-PipelineVariable' ? either(itemsOf(value)) : either([value, unknown(value)]));
  }
  return value;
}
