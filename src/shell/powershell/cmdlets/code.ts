import { isKnown } from '../../../model/text.ts';
import { widening } from '../../possible.ts';
import { callBlock, compile } from '../run/blocks.ts';
import { mapItems } from '../run/control.ts';
import { mapMember } from '../run/members.ts';
import { reveal } from '../run/output.ts';
import type { Run } from '../run/state.ts';
import { keyOf, textOf } from '../values/text.ts';
import { collect, NOTHING, NULL, text, unknown, type Value } from '../values/value.ts';
import { type CmdletCall, isGiven, valueFor, valuesFor } from './call.ts';
import { whereObject } from './filters.ts';

export function invokeExpression(run: Run, call: CmdletCall): Value {
  const code = isGiven(call, '-Command') ? textOf(valueFor(call, '-Command'), widening) : call.invocation.stdin;
  let value: Value = unknown();
  run.host.evaluate(call.invocation, { text: code ?? text('') }, (source) => {
    value = callBlock(run, compile(run, source), { dotted: true });
  });
  return value;
}

/** The cmdlets whose work is to run script blocks. */
export function runBlocks(run: Run, call: CmdletCall, input: Value | undefined): Value | undefined {
  const args = valuesFor(call, '-ArgumentList');
  const runAll = (name: string, dotted: boolean): Value[] =>
    valuesFor(call, name).map((block, at, all) => {
      if (block.kind === 'block')
        return callBlock(run, block, { args: args.map((value) => ({ value })), input, dotted });
      // `Invoke-Command server { }` has the machine where the block would otherwise be.
      if (block !== NOTHING && block !== NULL && at === all.length - 1)
        run.host.unreadable('the script block is not known', call.invocation.text, call.invocation.range);
      return unknown(block);
    });
  switch (call.command.program) {
    case 'ForEach-Object': {
      const items = input ?? NULL;
      const bodies = ['-Process', '-RemainingScripts', '-Parallel'].flatMap((name) => valuesFor(call, name));
      const [member, ...rest] = bodies;
      if (member?.kind === 'text' && isKnown(member.text))
        return mapMember(run, { node: call, name: keyOf(member), args: [...rest, ...args] }, items);
      // Of several blocks, the first runs before the items come.
      const first = bodies.length > 1 && member?.kind === 'block' ? [callBlock(run, member, { dotted: true })] : [];
      const begun = [...runAll('-Begin', true), ...first];
      const mapped = bodies.slice(first.length).map((body) => mapItems(run, items, body));
      return collect([...begun, ...mapped, ...runAll('-End', true)]);
    }
    case 'Where-Object':
      return whereObject(run, call, input ?? NOTHING);
    case 'Measure-Command':
      runAll('-Expression', true);
      return unknown();
    case 'Invoke-Command':
      return collect(runAll('-ScriptBlock', isGiven(call, '-NoNewScope')));
    case 'Start-Job':
    case 'Start-ThreadJob': {
      const { state } = run;
      const value = unknown(...runAll('-InitializationScript', true), ...runAll('-ScriptBlock', true));
      run.state = state;
      reveal(run, [value]);
      return value;
    }
    default:
      return undefined;
  }
}
