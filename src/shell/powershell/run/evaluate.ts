import { convert } from '../dotnet/objects.ts';
import { accessFile, namesFile } from '../dotnet/steps.ts';
import type { Node } from '../syntax/ast.ts';
import { checkDepth } from '../syntax/scanner.ts';
import { binary, unary } from '../values/operators.ts';
import { eachValue, pick } from '../values/possibilities.ts';
import { elementOf } from '../values/properties.ts';
import { concat, keyOf, textOf } from '../values/text.ts';
import { typeNamed } from '../values/types.ts';
import {
  type Closure,
  collect,
  isLoose,
  itemsOf,
  list,
  NOTHING,
  number,
  table,
  text,
  unknown,
  type Value,
  weightOf,
} from '../values/value.ts';
import { assign, isPlace, runAssignment } from './assignments.ts';
import { runCallbacks } from './blocks.ts';
import { maybe, merge, noteExit } from './branches.ts';
import { runCommand } from './commands.ts';
import { forEach, forEachPiped, repeat, runChain, runIf, runSwitch, runTry } from './control.ts';
import { evaluateMember } from './members.ts';
import { reveal } from './output.ts';
import type { Run } from './state.ts';
import { define, setVariable, variable } from './variables.ts';

/** `input` is what is piped to a command. */
export function evaluate(run: Run, node: Node, input?: Value): Value {
  checkDepth(++run.depth / 4);
  const value = valueFor(run, node, input);
  run.depth--;
  run.host.budget.spend((2 + weightOf(value)) / 16);
  return value;
}

function valueFor(run: Run, node: Node, input: Value | undefined): Value {
  const each = (nodes: readonly Node[]): Value[] => nodes.map((part) => evaluate(run, part));
  switch (node.kind) {
    case 'text':
      return node.number ? number(node.text) : text(node.text);
    case 'template': {
      const parts = each(node.parts);
      return eachValue((choose) => concat(parts.map((part) => textOf(part, choose))));
    }
    case 'variable':
      return namesFile(node.name) ? accessFile(run, node.name, 'readalltext') : variable(run, node.name);
    case 'array':
      return list(each(node.items));
    case 'table':
      return table(new Map(node.entries.map(([key, value]) => [keyOf(evaluate(run, key)), evaluate(run, value)])));
    case 'type':
      return { kind: 'object', type: typeNamed(node.name) };
    case 'cast':
      if (node.type === 'ref' && isPlace(node.operand)) return assign(run, node.operand, unknown());
      return convert(run, node.type, evaluate(run, node.operand));
    case 'member':
      return evaluateMember(run, node);
    case 'index':
      return elementOf(evaluate(run, node.target), evaluate(run, node.index));
    case 'unary':
      if (node.operator !== '++' && node.operator !== '--') return unary(node.operator, evaluate(run, node.operand));
      evaluate(run, node.operand);
      return assign(run, node.operand, number());
    case 'operation':
      return node.rest.reduce(
        (left, [operator, right]) => operate(run, operator, left, right),
        evaluate(run, node.first),
      );
    case 'assignment':
      return runAssignment(run, node);
    case 'sequence':
      return runSequence(run, node);
    case 'block': {
      const closure: Closure = { kind: 'block', block: node, origin: run.origin };
      if (!run.waiting.has(node)) run.waiting.set(node, closure);
      return closure;
    }
    case 'command':
      return runCommand(run, node, input);
    case 'pipeline':
      return node.stages.reduce<Value | undefined>((piped, stage) => evaluate(run, stage, piped), undefined) ?? NOTHING;
    case 'chain':
      return runChain(run, node);
    case 'if':
      return runIf(run, node.clauses, node.otherwise);
    case 'switch':
      return runSwitch(run, evaluate(run, node.subject), node.clauses);
    case 'foreach':
      return forEach(run, node.variable, evaluate(run, node.items), () => evaluate(run, node.body));
    case 'loop':
      if (node.setup) evaluate(run, node.setup);
      return repeat(run, () => collect(each(node.body)));
    case 'try':
      return runTry(run, node);
    case 'function':
      define(run, node.name, { kind: 'block', block: node.block, origin: run.origin });
      return NOTHING;
    case 'process':
      return forEachPiped(run, variable(run, 'input'), () => evaluate(run, node.body));
    case 'callback':
      reveal(run, [maybe(run, () => forEachPiped(run, unknown(), () => evaluate(run, node.body)))]);
      return NOTHING;
    case 'jump': {
      const value = node.value ? evaluate(run, node.value) : NOTHING;
      if (node.keyword === 'throw') reveal(run, [value]);
      noteExit(run);
      return node.keyword === 'return' ? value : NOTHING;
    }
  }
}

const isSilent = (node: Node): boolean =>
  node.kind === 'assignment' || (node.kind === 'unary' && (node.operator === '++' || node.operator === '--'));

function runSequence(run: Run, { body, form }: Extract<Node, { kind: 'sequence' }>): Value {
  const values = body.map((statement) => {
    if (run.trying) noteExit(run);
    const value = evaluate(run, statement);
    return isSilent(statement) && form !== 'parentheses' ? NOTHING : value;
  });
  const value = collect(values);
  return form === 'array' ? list(itemsOf(value), isLoose(value)) : value;
}

export function operate(run: Run, operator: string, left: Value, node: Node): Value {
  const mayBeSkipped = operator === '-and' || operator === '-or' || operator === '??';
  const before = run.state;
  const right = evaluate(run, node);
  if (mayBeSkipped) run.state = merge(run, before, run.state);
  runCallbacks(run, [right]);
  if (operator === '-as' && right.kind === 'object') convert(run, right.type, left);
  if (operator.endsWith('match')) setVariable(run, 'matches', unknown(left));
  return eachValue((choose) => binary(operator, pick(left, choose), pick(right, choose), choose));
}
