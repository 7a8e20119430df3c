import { convert, setProperty } from '../dotnet/objects.ts';
import { accessFile, namesFile } from '../dotnet/steps.ts';
import type { Node } from '../syntax/ast.ts';
import { eachValue, either, pick } from '../values/possibilities.ts';
import { elementOf, withPart } from '../values/properties.ts';
import { keyOf } from '../values/text.ts';
import { isLoose, itemsOf, list, number, optionsOf, type Value } from '../values/value.ts';
import { blockFrom } from './blocks.ts';
import type { SourceSpan } from './commands.ts';
import { evaluate, operate } from './evaluate.ts';
import { capturing } from './output.ts';
import type { Run } from './state.ts';
import { changeVariable, ownVariable, setVariable } from './variables.ts';

export function runAssignment(run: Run, node: Extract<Node, { kind: 'assignment' }>): Value {
  const { target, operator, value } = node;
  const assigned = (): Value => (operator === '=' ? evaluate(run, value) : compound(run, node));
  const isOfEnvironment = target.kind === 'variable' && target.name.startsWith('env:');
  return assign(run, target, isOfEnvironment ? capturing(run, assigned) : assigned());
}

/** Text that is given to a function is its code. */
export const setItem = (run: Run, place: SourceSpan, name: string, value: Value): void =>
  setVariable(run, name, name.startsWith('function:') && value.kind === 'text' ? blockFrom(run, place, value) : value);

/** The value that `+=` and its kin assign. */
function compound(run: Run, { target, operator, value }: Extract<Node, { kind: 'assignment' }>): Value {
  const old = target.kind === 'variable' ? ownVariable(run, target.name) : evaluate(run, target);
  const result = operate(run, operator.slice(0, -1), old, value);
  // Following a counter's every value would multiply the work for nothing.
  return optionsOf(result).every((each) => each.kind === 'text' && each.is === 'number') ? number() : result;
}

/** `changes` is for a change inside the object that the target holds. */
export function assign(run: Run, target: Node, value: Value, changes = false): Value {
  switch (target.kind) {
    case 'variable':
      if (namesFile(target.name)) accessFile(run, target.name, 'writealltext', value);
      else if (changes) changeVariable(run, target.name, value);
      else setItem(run, `$${target.name}`, target.name, value);
      break;
    case 'cast':
      assign(run, target.operand, convert(run, target.type, value));
      break;
    case 'sequence':
      for (const part of target.body) {
        if (part.kind === 'callback') evaluate(run, part);
        else assign(run, part, value, changes);
      }
      break;
    case 'array':
      for (const [at, item] of target.items.entries())
        assign(run, item, shareOf(value, at, at === target.items.length - 1));
      break;
    case 'member':
    case 'index': {
      const holder = evaluate(run, target.target);
      const key = keyOf(evaluate(run, target.kind === 'member' ? target.name : target.index));
      if (target.kind === 'member') setProperty(run, target.range, holder, key);
      const changed = eachValue((choose) => withPart(pick(holder, choose), key, value));
      if (isPlace(target.target)) assign(run, target.target, changed, true);
      break;
    }
    default:
      evaluate(run, target);
  }
  return value;
}

/** What one of several targets gets. The last gets all that is left, which is an array only if it is several. */
function shareOf(value: Value, at: number, isLast: boolean): Value {
  const items = itemsOf(value);
  const one = elementOf(list(items, isLoose(value)), number(`${at}`));
  if (isLast && isLoose(value)) return either([list(items, true), one]);
  return isLast && items.length > at + 1 ? list(items.slice(at)) : one;
}

export const isPlace = (node: Node): boolean =>
  node.kind === 'variable' ||
  ((node.kind === 'index' || (node.kind === 'member' && !node.args)) && isPlace(node.target));
