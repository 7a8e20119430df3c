import { ANY, isKnown } from '../../../model/text.ts';
import { widening } from '../../possible.ts';
import { mergeTables } from '../../table.ts';
import type { Run } from '../run/state.ts';
import { define, setVariable, variable } from '../run/variables.ts';
import { either } from '../values/possibilities.ts';
import { keyOf, textOf } from '../values/text.ts';
import { NOTHING, table, type Value } from '../values/value.ts';
import { type CmdletCall, isGiven, valueFor, valuesFor } from './call.ts';

/** The cmdlets that set and look up variables and the names of commands. */
export function runSessionCmdlet(run: Run, call: CmdletCall, input: Value): Value | undefined {
  const names = (): string[] => valuesFor(call, '-Name').map(keyOf);
  switch (call.command.program) {
    case 'Set-Variable':
    case 'New-Variable':
    case 'Clear-Variable':
    case 'Remove-Variable':
      for (const name of names()) {
        const value = isGiven(call, '-Value') ? valueFor(call, '-Value') : input;
        if (isKnown(name) && !name.includes('*'))
          setVariable(run, isGiven(call, '-Scope') ? `script:${name}` : name, value);
        else {
          const variables = mergeTables(run.state.variables, undefined, (old) => either([old ?? NOTHING, value]));
          run.state = { ...run.state, variables };
        }
      }
      return NOTHING;
    case 'Get-Variable': {
      const value = variable(run, names()[0] ?? ANY);
      return isGiven(call, '-ValueOnly') ? value : table(new Map([['value', value]]));
    }
    case 'Set-Alias':
    case 'New-Alias':
      for (const name of names()) define(run, name, valueFor(call, '-Value'));
      return NOTHING;
    case 'Get-Command': {
      const name = textOf(valueFor(call, '-Name'), widening);
      return /^[^*?[]+$/.test(name.text) ? { ...name, is: 'file' } : undefined;
    }
    default:
      return undefined;
  }
}
