import { ANY, isKnown } from '../../../model/text.ts';
import type { Behaviour, Library } from '../dialect.ts';
import { optionsOf, textOf, textValue, type Value } from '../value.ts';

/** The behaviours that settle a condition, so that a script on disk is followed only where it goes. */

/** `both` is for a test that decides nothing of what the script is meant to do, so that either branch counts. */
export type Truth = boolean | 'both' | undefined;

/** An argument that the script was not given. */
export const ABSENT: Value = { kind: 'reference', name: 'undefined' };

const BOTH = textValue(ANY, 'Both');

export const valueOfTruth = (truth: Truth): Value | undefined =>
  truth === 'both' ? BOTH : truth === undefined ? undefined : textValue(String(truth));

export function truthOf(value: Value): Truth {
  if (value.kind === 'either') {
    const truths = new Set(optionsOf(value).map(truthOf));
    return truths.size === 1 ? [...truths][0] : truths.has('both') && !truths.has(undefined) ? 'both' : undefined;
  }
  if (value === BOTH) return 'both';
  if (value === ABSENT) return false;
  if (value.kind === 'list') return value.exact ? value.items.length > 0 : undefined;
  return isKnown(textOf(value)) ? !/^(?:false|0|)$/i.test(textOf(value)) : undefined;
}

type Test = (left: Value | undefined, right: Value | undefined) => Truth;

const tests =
  (test: Test): Behaviour =>
  ({ args }) =>
    args.length > 2 ? undefined : valueOfTruth(test(args[0], args[1]));

const not =
  (test: Test): Test =>
  (left, right) => {
    const truth = test(left, right);
    return typeof truth === 'boolean' ? !truth : truth;
  };

const equals: Test = (left, right) => {
  const known = [left, right].filter((side) => isKnown(textOf(side)));
  if (known.length === 2) return textOf(left) === textOf(right);
  if (left === ABSENT && right === ABSENT) return true;
  return known.length === 1 && [left, right].includes(ABSENT) ? false : undefined;
};

const contains: Test = (list, item) => {
  if (list?.kind !== 'list') return undefined;
  const truths = list.items.map((each) => equals(each, item));
  // An exact list of arguments starts with the program's name, which is not known and is not what is looked for.
  return (
    truths.includes(true) ||
    (truths.slice(list.exact ? 1 : 0).includes(undefined) || !isKnown(textOf(item)) ? undefined : false)
  );
};

const compares = (holds: (left: number, right: number) => boolean): Behaviour =>
  tests((left, right) =>
    [left, right].every((side) => /^\d+$/.test(textOf(side)))
      ? holds(Number(textOf(left)), Number(textOf(right)))
      : undefined,
  );

/** A file that is not there yet may be made before the test. */
export const exists: Behaviour = ({ args: [path], given }) => valueOfTruth(given.exists?.(textOf(path)) || 'both');

export const conditions = (): Library => ({
  '!': tests(not((value) => value && truthOf(value))),
  '=None': () => ABSENT,
  '=== is': tests(equals),
  '!= !== is-not': tests(not(equals)),
  '#includes': tests(contains),
  in: tests((item, list) => contains(list, item)),
  'not-in': tests(not((item, list) => contains(list, item))),
  '<': compares((left, right) => left < right),
  '<=': compares((left, right) => left <= right),
  '>': compares((left, right) => left > right),
  '>=': compares((left, right) => left >= right),
  'len =#length': ({ args: [list] }) =>
    list?.kind === 'list' && list.exact ? textValue(String(list.items.length)) : undefined,
});
