import { matchesGlob } from '../../../model/glob.ts';
import { baseName } from '../../../model/path.ts';
import { ANY, isKnown } from '../../../model/text.ts';
import { MAX_REGEX_LENGTH } from '../../limits.ts';
import { widening } from '../../possible.ts';
import { mapItems } from '../run/control.ts';
import type { Run } from '../run/state.ts';
import type { Node } from '../syntax/ast.ts';
import { fileFor } from '../values/files.ts';
import { keyOf, textOf } from '../values/text.ts';
import { itemsOf, list, type Value } from '../values/value.ts';
import { type CmdletCall, valueFor, valuesFor } from './call.ts';

/** Globs of which a file's name must match one, or `undefined` where it is unknown which files a test keeps. */
type Names = readonly string[] | undefined;

export function whereObject(run: Run, call: CmdletCall, items: Value): Value {
  const test = valueFor(call, '-Property');
  const operator = call.command.options.find(({ value }) => !value)?.name;
  if (test.kind === 'block' || !operator) return filterItems(run, items, test);
  const operands = valuesFor(call, '-Value').map((value) => textOf(value, widening).text);
  return withNames(items, namesComparedBy(keyOf(test), operator.toLowerCase(), operands));
}

/** `Where-Object` with a script block, and `.Where()`. */
export function filterItems(run: Run, items: Value, test: Value): Value {
  mapItems(run, items, test);
  const hasFiles = itemsOf(items).some((item) => item.kind === 'text' && item.is === 'file');
  return withNames(items, hasFiles && test.kind === 'block' ? namesAllowedBy(test.block.body) : undefined);
}

function withNames(items: Value, names: Names): Value {
  const kept = itemsOf(items).flatMap((item): Value[] => {
    if (item.kind !== 'text' || item.is !== 'file') return [item];
    if (!names?.length) return [{ ...item, glob: undefined }];
    if (item.glob?.endsWith('/*'))
      return names.map((name) => ({ ...item, ...fileFor(`${item.glob?.slice(0, -1)}${name}`, item.from) }));
    const leaf = baseName(item.text);
    return !isKnown(leaf) || names.some((name) => matchesGlob(name, leaf, { ignoreCase: true })) ? [item] : [];
  });
  return list(kept, true);
}

/** For a test such as `$_.Name -like '*.log' -and ...`. */
function namesAllowedBy(test: Node): Names {
  if (test.kind === 'sequence')
    return test.body.length === 1 && test.body[0] ? namesAllowedBy(test.body[0]) : undefined;
  if (test.kind === 'member' && test.args)
    return namesComparedBy(
      testedProperty(test.target),
      constantsIn(test.name).join().toLowerCase(),
      test.args.slice(0, 1).flatMap(constantsIn),
    );
  if (test.kind !== 'operation') return undefined;
  const { first, rest } = test;
  const sides = (): Names[] => [first, ...rest.map(([, side]) => side)].map(namesAllowedBy);
  if (rest.every(([operator]) => operator === '-and')) {
    const each = sides();
    return each.find((names) => names && !names.includes('*')) ?? allOf(each)?.[0];
  }
  if (rest.every(([operator]) => operator === '-or')) return allOf(sides())?.flat();
  const [operator = '', operand] = rest[0] ?? [];
  if (rest.length > 1 || !operand) return undefined;
  return operator.endsWith('contains')
    ? namesComparedBy(testedProperty(operand), operator.replace('contains', 'in'), constantsIn(first))
    : namesComparedBy(testedProperty(first), operator, constantsIn(operand));
}

/** The `name` in `$_.Name`. */
function testedProperty(node: Node): string {
  const isOfItem =
    node.kind === 'member' && node.target.kind === 'variable' && ['_', 'psitem'].includes(node.target.name);
  return isOfItem ? constantsIn(node.name).join().toLowerCase() : '';
}

/** `how` is an operator, or a method of strings. */
function namesComparedBy(property: string, how: string, operands: readonly string[]): Names {
  // A test that only spares some files leaves all the others.
  if (/^-[ci]?(ne|not\w+)$/.test(how)) return ['*'];
  if (!['name', 'extension'].includes(property) || !operands.every(isKnown)) return undefined;
  const globs = allOf(
    operands.map((operand) => globsFor(how.replace(/^-[ci](?=like|eq|in|match)/, '-'), operand)),
  )?.flat();
  if (globs?.some((glob) => /[\\/]/.test(glob))) return undefined;
  return property === 'name' ? globs : globs?.map((glob) => (glob[0] === '*' ? glob : `*${glob}`));
}

function globsFor(how: string, operand: string): Names {
  if (how === '-match') return operand.length <= MAX_REGEX_LENGTH ? globsLike(operand) : undefined;
  if (how === 'startswith') return [`${operand}*`];
  if (how === 'endswith') return [`*${operand}`];
  if (how === 'contains') return [`*${operand}*`];
  return ['-like', '-eq', '-in'].includes(how) ? [operand] : undefined;
}

/** For a regular expression of plain text, anchors and one choice: `^(bin|obj)$`, `\.log$|\.tmp$`. */
function globsLike(pattern: string): Names {
  const [, before = '', choice = pattern, after = ''] = /^([^(|]*)\((?:\?:)?([^()]*)\)([^()|]*)$/.exec(pattern) ?? [];
  return allOf(
    choice.split('|').map((each) => {
      const [, start, body, end] = /^(\^?)((?:[\w -]|\\?\.)+)(\$?)$/.exec(before + each + after) ?? [];
      return (
        body && `${start ? '' : '*'}${body.replace(/\\?\./g, (dot) => (dot === '.' ? '?' : '.'))}${end ? '' : '*'}`
      );
    }),
  );
}

function constantsIn(node: Node): string[] {
  if (node.kind === 'array' || node.kind === 'sequence')
    return (node.kind === 'array' ? node.items : node.body).flatMap(constantsIn);
  return [node.kind === 'text' ? node.text : ANY];
}

const allOf = <T>(values: readonly (T | undefined)[]): readonly T[] | undefined =>
  values.every((each) => each !== undefined) ? values : undefined;
