import type { Word } from '../../../model/step.ts';
import { keysOf, UNSET, type Value } from '../run/values.ts';
import { assign, detached, elementOf, forgetVariables, keyIn, resolve, update, withElement } from '../run/variables.ts';
import type { Assignment, WordNode } from '../syntax/ast.ts';
import { assignmentIn } from '../syntax/simple.ts';
import type { Context } from './context.ts';
import { withMatches } from './globs.ts';
import { expandText, expandValue, expandWord } from './words.ts';

/** An assignment whose right side is expanded, and which has yet to be made. */
export interface Expanded {
  readonly name: string;
  readonly subscript?: string;
  readonly append: boolean;
  readonly value: Word;
  readonly elements?: readonly Element[];
}

interface Element {
  readonly subscript?: string;
  readonly append?: boolean;
  readonly value: Word;
}

export function expandAssignment(context: Context, { name, subscript, append, value, elements }: Assignment): Expanded {
  return {
    name,
    append,
    value: expandValue(context, value, true),
    subscript: subscript && expandText(context, subscript),
    elements: elements?.flatMap((node) => expandElement(context, node)),
  };
}

function expandElement(context: Context, node: WordNode): Element[] {
  const keyed = assignmentIn(node.parts);
  if (keyed?.name === '') return [expandAssignment(context, keyed)];
  return withMatches(context, expandWord(context, node)).map((word) => ({ value: detached(word) }));
}

export function makeAssignment(context: Context, { name, subscript, append, value, elements }: Expanded): void {
  if (elements) assignArray(context, name, elements, append);
  else assign(context, { name, subscript }, value, append);
}

export function assignArray(context: Context, name: string, elements: readonly Element[], append = false): void {
  const place = resolve(context, { name });
  if (!place) forgetVariables(context);
  else
    update(context, place.name, (value) =>
      withElements(context, { ...(append ? value : UNSET), flags: `${value.flags.replace('a', '')}a` }, elements),
    );
}

function withElements(context: Context, start: Value, elements: readonly Element[]): Value {
  const associative = start.flags.includes('A');
  if (!start.keys && !associative && elements.every((element) => element.subscript === undefined)) {
    return { flags: start.flags, items: [...start.items, ...elements.map((element) => element.value)] };
  }
  const paired = associative && elements[0]?.subscript === undefined;
  let value = start;
  let key = keysOf(start).at(-1) ?? ('-1' as string | undefined);
  for (const [index, element] of elements.entries()) {
    context.frame.session.host.budget.spend(1 + (value.items.length >> 6));
    if (paired && index % 2 === 0) continue;
    const subscript = paired ? elements[index - 1]?.value.text : element.subscript;
    key = subscript === undefined ? key && String(Number(key) + 1) : keyIn(context, value, subscript);
    const before = element.append ? (elementOf(context, value, subscript)?.text ?? '') : '';
    value = withElement(value, key, { ...element.value, text: before + element.value.text });
  }
  return value;
}
