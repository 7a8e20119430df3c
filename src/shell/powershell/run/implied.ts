import type { Range } from '../../../model/step.ts';
import { step } from '../dotnet/steps.ts';
import { unknown, type Value } from '../values/value.ts';
import { invocationAt } from './commands.ts';
import type { Run } from './state.ts';

/** Runs a cmdlet that the script does not name, but that does what the language does in its place. */
export function runImplied(run: Run, source: string, cmdlet: string, argument: string): void {
  run.host.run(invocationAt(run, source, [{ text: cmdlet }, { text: argument, bound: 'value' }]));
}

/** On a cmdlet's output, `.Where()` is a pipe into Where-Object, and `.Name` one into Select-Object. */
export function pipeImplied(run: Run, place: Range, source: Value, cmdlet: string): void {
  const stdin = unknown(source);
  if (
    stdin.from.some(({ command }) => command?.program === 'Get-Process' || command?.operands[0]?.text.match(/^env:/i))
  )
    run.host.run({ ...invocationAt(run, place, [{ text: cmdlet }]), range: undefined, stdin });
}

/** What changes the meaning of all of a script: modules that load before it, and defaults for any cmdlet. */
export function runPreamble(run: Run, source: string): void {
  const lower = source.toLowerCase();
  if (lower.includes('psdefaultparametervalues')) step(run, '$PSDefaultParameterValues', 'system.object::set_item', []);
  if (!lower.includes('#requires') && !lower.includes('using')) return;
  const loads =
    /(?:^|[;\r\n])[ \t]*(?:using[\s`]+(?:module|assembly)|#requires\b.{1,200}?-(?:m|pss)\w*)[\s`]+['"]?([^\s'";,]+)/gi;
  for (const [all, name = ''] of source.matchAll(loads)) runImplied(run, all.trim(), 'Import-Module', name);
}
