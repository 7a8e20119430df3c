import { widening } from '../../possible.ts';
import { startProcess } from '../dotnet/processes.ts';
import { step } from '../dotnet/steps.ts';
import type { Run } from '../run/state.ts';
import { concat, keyOf, textOf } from '../values/text.ts';
import { leavesOf, NOTHING, partsOf, text, type Value } from '../values/value.ts';
import { type CmdletCall, valueFor, valuesFor, wordsFor } from './call.ts';

/** The cmdlets that start programs or send files in ways that program data cannot say. */
export function runOutsideCmdlet(run: Run, call: CmdletCall): Value | undefined {
  switch (call.command.program) {
    case 'Invoke-CimMethod':
    case 'Invoke-WmiMethod': {
      if (keyOf(valueFor(call, '-MethodName')) !== 'create') return undefined;
      const [given = NOTHING] = valuesFor(call, '-Arguments');
      const line = given.kind === 'table' ? given.entries.get('commandline') : given;
      return line && startProcess(run, call.range, text('cmd'), concat([text('/c '), textOf(line, widening)]));
    }
    case 'Invoke-WebRequest':
    case 'Invoke-RestMethod':
      // A file among a form's fields is uploaded.
      for (const field of partsOf(valueFor(call, '-Form')).flatMap(leavesOf)) {
        if (field.kind === 'text' && field.is === 'file') step(run, call.range, 'system.io.file::openread', [field]);
      }
      return undefined;
    case 'Start-Process': {
      const [folder] = wordsFor(call, '-WorkingDirectory');
      const program = textOf(valueFor(call, '-FilePath'), widening);
      return startProcess(run, call.range, program, textOf(valueFor(call, '-ArgumentList'), widening), folder?.text);
    }
    default:
      return undefined;
  }
}
