import { isKnown } from '../../../model/text.ts';
import { filterItems } from '../cmdlets/filters.ts';
import { callDotNet } from '../dotnet/calls.ts';
import type { Member } from '../syntax/ast.ts';
import { eachValue, either } from '../values/possibilities.ts';
import { propertyOf, withPart } from '../values/properties.ts';
import { stringMethod } from '../values/strings.ts';
import { keyOf, textOf } from '../values/text.ts';
import { collect, isLoose, isPlural, itemsOf, NOTHING, optionsOf, text, type Value } from '../values/value.ts';
import { assign, isPlace } from './assignments.ts';
import { callBlock, runCallbacks } from './blocks.ts';
import { anyOf } from './branches.ts';
import { mapItems } from './control.ts';
import { evaluate } from './evaluate.ts';
import { pipeImplied } from './implied.ts';
import type { Run } from './state.ts';

/** Methods that change the collection or builder that they are called on. */
const CHANGING = 'add addrange insert push enqueue append appendline set_item remove removeat clear reverse sort'.split(
  ' ',
);

export function evaluateMember(run: Run, node: Member): Value {
  const target = evaluate(run, node.target);
  const name = keyOf(evaluate(run, node.name));
  if (!node.args && (name === 'name' || name === 'key')) pipeImplied(run, node.range, target, 'Select-Object');
  if (!node.args)
    return target.kind === 'object' && name === 'currentdirectory' ? text(run.script.cwd) : propertyOf(target, name);
  const args = node.args.map((arg) => evaluate(run, arg));
  const [first = NOTHING, second = NOTHING] = args;
  if (name === 'foreach')
    return first.kind === 'text'
      ? mapMember(run, { node, name: keyOf(first), args: args.slice(1) }, target)
      : mapItems(run, target, first);
  if (name === 'where') pipeImplied(run, node.range, target, 'Where-Object');
  if (name === 'where') return filterItems(run, target, first);

  // `[array]::Reverse($a)` changes its argument.
  const isStatic = target.kind === 'object' && target.type === 'system.array';
  const [place, holder] = isStatic ? [node.args[0], first] : [node.target, target];
  if (CHANGING.includes(name) && place && isPlace(place) && holder.kind !== 'object' && holder.kind !== 'text') {
    const changed = (each: Value): Value =>
      each.kind === 'table'
        ? withPart(each, keyOf(first), second)
        : collect([each, ...args.slice(isStatic ? 1 : 0)], true);
    assign(run, place, either(optionsOf(holder).map(changed)), true);
    return NOTHING;
  }
  return callMethod(run, { node, name, args }, target);
}

const PLAIN_METHODS = /^(delete|kill|stop|terminate|uninstall|trim.*|to(lower|upper|string))$/;

/** `ForEach-Object NAME` does not say whether it names a property or a method. */
export function mapMember(run: Run, call: MethodCall, items: Value): Value {
  const isMethod = call.args.length > 0 || !isKnown(call.name) || PLAIN_METHODS.test(call.name);
  return isMethod ? callMethod(run, call, items) : propertyOf(items, call.name);
}

export interface MethodCall {
  readonly node: Pick<Member, 'range'>;
  /** In lower case. */
  readonly name: string;
  readonly args: readonly Value[];
}

function callMethod(run: Run, call: MethodCall, target: Value): Value {
  const { name, args } = call;
  if (target.kind === 'either')
    return anyOf(
      run,
      target.options.map((each) => () => callMethod(run, call, each)),
    );
  if (target.kind === 'block' && name.startsWith('invoke')) {
    return callBlock(run, target, { args: args.map((value) => ({ value })) });
  }
  runCallbacks(run, args);
  if (['getnewclosure', 'toarray', 'clone'].includes(name)) return target;
  if (isPlural(target))
    return collect(
      itemsOf(target).map((item) => callMethod(run, call, item)),
      isLoose(target),
    );
  return callDotNet(run, call, target) ?? eachValue((choose) => stringMethod(call, textOf(target, choose), choose));
}
