import { isKnown } from '../../../model/text.ts';
import { widening } from '../../possible.ts';
import { blockFrom, callBlock } from '../run/blocks.ts';
import { inEachState, invocationAt } from '../run/commands.ts';
import type { MethodCall } from '../run/members.ts';
import { reveal } from '../run/output.ts';
import type { Run } from '../run/state.ts';
import { pairsIn, propertyOf } from '../values/properties.ts';
import { concat, textOf } from '../values/text.ts';
import { NOTHING, type Text, text, unknown, type Value } from '../values/value.ts';
import { COMPUTING_METHODS, onlyComputes } from './computing.ts';
import { construct } from './objects.ts';
import { startFrom } from './processes.ts';
import { compute, LISTING_METHODS, listed } from './static-methods.ts';
import { step } from './steps.ts';

/** Gives `undefined` for a method that is not one of those known here. */
export function callDotNet(run: Run, call: MethodCall, target: Value): Value | undefined {
  const { node, name, args } = call;
  const callsUnknown = name === 'addcommand' || (name === 'invoke' && args.length > 0);
  if (!isKnown(name) || callsUnknown) {
    const { text: source, range } = invocationAt(run, node.range, []);
    const why = callsUnknown ? 'the code that it calls is not known' : 'the name of the method is not known';
    run.host.unreadable(why, source, range);
    return unknown(target, ...args);
  }
  if (['invokescript', 'addscript', 'expandstring'].includes(name)) {
    const code =
      name === 'expandstring' ? concat([text('@"\n'), textOf(args[0] ?? NOTHING, widening), text('\n"@')]) : args[0];
    const block = blockFrom(run, node.range, code ?? NOTHING);
    return block.kind === 'block' ? callBlock(run, block, {}) : block;
  }
  if (
    name === 'newscriptblock' ||
    (name === 'create' && target.kind === 'object' && target.type.endsWith('.scriptblock'))
  ) {
    return blockFrom(run, node.range, args[0] ?? NOTHING);
  }
  if (target.kind === 'object') return callOnType(run, call, target);
  if (target.kind === 'table' && name === 'start') return startFrom(run, node.range, propertyOf(target, 'startinfo'));
  if (target.kind === 'table' && name === 'getenumerator') return pairsIn(target.entries);
  const isObject = target.kind === 'text' && (target.is === 'file' || !isKnown(target.text));
  return isObject ? callOnUnknown(run, call, target) : undefined;
}

function callOnType(run: Run, call: MethodCall, target: Extract<Value, { kind: 'object' }>): Value {
  const { node, name, args } = call;
  const { type } = target;
  if (name === 'new' && !target.args) return construct(run, node.range, type, args);
  // The object may keep its arguments, or print them.
  if (target.args || type === 'system.console') reveal(run, args);
  return inEachState(
    run,
    (choose) =>
      compute(run, call, type, choose) ??
      unknown(target, ...(onlyComputes(type) ? args : [step(run, node.range, `${type}::${name}`, args)])),
  );
}

/** With nothing known of the object but perhaps its path, the name of the method has to tell what it does. */
function callOnUnknown(run: Run, { node, name, args }: MethodCall, target: Text): Value | undefined {
  if (name.startsWith('download') || name.startsWith('upload'))
    return step(run, node.range, `system.net.webclient::${name}`, args);
  const method = fileMethod(name, args.length > 0);
  if (method) return step(run, node.range, method, [target, ...args]);
  if (target.is === 'file' && LISTING_METHODS.includes(name)) return listed(run, [target, ...args], widening);
  reveal(run, args);
  if (COMPUTING_METHODS.split(' ').some((start) => name.startsWith(start))) return undefined;
  const general = `system.object::${name}`;
  return unknown(target, ...args, step(run, node.range, general, run.host.knows(general) ? args : []));
}

/** The static method that does what a method of a file or folder does. */
function fileMethod(name: string, hasArguments: boolean): string | undefined {
  if (name === 'delete') return hasArguments ? 'system.io.directory::delete' : 'system.io.file::delete';
  if (name === 'moveto' || name === 'copyto') return `system.io.file::${name.slice(0, -2)}`;
  const opens = ['openread', 'opentext', 'openwrite', 'createtext', 'appendtext'].includes(name);
  return opens ? `system.io.file::${name}` : undefined;
}
