import { step } from '../dotnet/steps.ts';
import { invocationAt } from './commands.ts';
import type { Run } from './state.ts';

/** Runs a cmdlet that the script does not name, but that does what the language does in its place. */
export function runImplied(run: Run, source: string, cmdlet: string, argument: string): void {
  run.host.run(invocationAt(run, source, [{ text: cmdlet }, { text: argument, bound: 'value' }]));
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
