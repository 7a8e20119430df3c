import { widening } from '../../possible.ts';
import { construct } from '../dotnet/objects.ts';
import type { Run } from '../run/state.ts';
import { pick } from '../values/possibilities.ts';
import { propertyOf } from '../values/properties.ts';
import { concat, keyOf, textOf } from '../values/text.ts';
import { typeNamed } from '../values/types.ts';
import { collect, text, unknown, type Value } from '../values/value.ts';
import { type CmdletCall, isGiven, valueFor, valuesFor } from './call.ts';

/** The cmdlets that pass objects on, or make them. */
export function runObjectCmdlet(run: Run, call: CmdletCall, input: Value): Value | undefined {
  switch (call.command.program) {
    case 'Select-Object':
      if (isGiven(call, '-ExpandProperty')) return propertyOf(someOf(input), keyOf(valueFor(call, '-ExpandProperty')));
      return valuesFor(call, '-Property').every((each) => each.kind === 'text') ? someOf(input) : unknown(input);
    case 'Sort-Object':
    case 'Get-Unique':
      return someOf(input);
    case 'Tee-Object':
      return input;
    case 'Out-String':
      return concat([textOf(input, widening, '\n'), text('\n')]);
    case 'New-Object': {
      const type = typeNamed(keyOf(valueFor(call, '-TypeName')));
      const properties = pick(valueFor(call, '-Property'), widening);
      const made = construct(run, call.range, type, valuesFor(call, '-ArgumentList'));
      return properties.kind === 'table' ? properties : made;
    }
    default:
      return undefined;
  }
}

/** Any of the items, in any order. */
const someOf = (input: Value): Value => collect([input], true);
