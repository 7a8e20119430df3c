import type { Range, Word } from '../../../model/step.ts';
import { ANY, NAME } from '../../../model/text.ts';
import type { Choose } from '../../possible.ts';
import { splitCommandLine } from '../../windows.ts';
import { wildcardWord } from '../paths.ts';
import type { Element } from '../syntax/ast.ts';
import { pick } from '../values/possibilities.ts';
import { concat, textOf } from '../values/text.ts';
import { isLoose, isPlural, itemsOf, NULL, type Text, text, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';
import type { Run } from './state.ts';
import { variable, withEnvironment } from './variables.ts';

/** An element of a command, evaluated: `-name`, `-name:value` or a value. */
export interface Argument {
  readonly name?: string;
  readonly value?: Value;
  /** Written without quotes. */
  readonly bare?: boolean;
  /** An array written as `a,b`, which a program gets as one word. */
  readonly joined?: boolean;
  readonly splat?: boolean;
  readonly range?: Range;
}

export function evaluateElement(run: Run, element: Element): Argument[] {
  const range = run.origin.top ? element.range : undefined;
  switch (element.kind) {
    case 'argument': {
      const joined = element.value.kind === 'array' && !/[\s'"]/.test(sourceOf(run, element.range));
      return [{ value: evaluate(run, element.value), bare: element.bare, joined, range }];
    }
    case 'parameter':
      return [{ name: element.name, value: element.value && evaluate(run, element.value), range }];
    case 'splat':
      return [{ value: variable(run, element.name), splat: true }];
    case 'verbatim':
      return splitCommandLine(withEnvironment(run, element.text)).map((word) => ({ value: text(word) }));
  }
}

export const sourceOf = (run: Run, { start, end }: Range): string => run.origin.source.slice(start, end);

/** The arguments with splats spread out. A splat that is not known stays as it is. */
export function spread(args: readonly Argument[], choose: Choose): Argument[] {
  return args.flatMap((arg): Argument | Argument[] => {
    const value = arg.splat && arg.value ? pick(arg.value, choose) : undefined;
    if (value?.kind === 'table') return [...value.entries].map(([key, each]) => ({ name: `-${key}`, value: each }));
    if (!value || !isPlural(value)) return arg;
    // `@args` passes parameter names on.
    return itemsOf(value).map((item) =>
      item.kind === 'text' && /^-[a-z]\w*:?$/i.test(item.text) ? { name: item.text } : { value: item },
    );
  });
}

function flatten(given: Value, choose: Choose): readonly Value[] {
  const value = pick(given, choose);
  return isPlural(value) ? itemsOf(value).flatMap((item) => flatten(item, choose)) : [value];
}

export const wordFor = ({ text: spelled, glob, from }: Text): Word => ({ text: glob ?? spelled, glob, from });

/** The words that a program gets. */
export function programWords(args: readonly Argument[], choose: Choose): Word[] {
  return args.flatMap(({ name, value, bare, joined, range }): Word[] => {
    if (!value) return [{ text: name ?? '', range }];
    const items = flatten(value, choose)
      .filter((item) => item !== NULL)
      .map((item) => textOf(item, choose));
    if (name) return [{ ...wordFor(concat([text(`${name}:`), concat(items, ',')])), range }];
    return (joined ? [concat(items, ',')] : items).map((item, _, all) => {
      const word = { ...wordFor(item), range: all.length === 1 && !isLoose(value) ? range : undefined };
      if (item.text === ANY) return { ...word, spreads: bare !== false };
      return bare && word.glob === undefined ? wildcardWord(word) : word;
    });
  });
}

/** The words that a cmdlet gets. `values` learns what each of them stands for. */
export function cmdletWords(args: readonly Argument[], choose: Choose, values: Map<Word, Value>): Word[] {
  return args.flatMap(({ name, value, bare, splat, range }): Word[] => {
    if (!value) return [{ text: name ?? '', range }];
    const items = flatten(value, choose);
    const words = (items.length > 0 ? items : [value]).map((item, at): Word => {
      const word = wordFor(item.kind === 'block' ? text(NAME) : textOf(item, choose));
      const isMarker = splat || (bare && word.text === '--');
      const bound = at > 0 ? 'more' : isMarker ? undefined : 'value';
      const placed: Word = { ...word, bound, spreads: splat, range: items.length === 1 && !name ? range : undefined };
      values.set(placed, item);
      return placed;
    });
    return name ? [{ text: `${name}:` }, ...words] : words;
  });
}
