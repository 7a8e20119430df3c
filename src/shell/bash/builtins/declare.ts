import type { Word } from '../../../model/step.ts';
import { ANY, isKnown } from '../../../model/text.ts';
import { entryOf, withEntry } from '../../table.ts';
import { type Expanded, expandAssignment, makeAssignment } from '../expand/assignments.ts';
import type { Context } from '../expand/context.ts';
import { rescan } from '../expand/words.ts';
import type { Launch } from '../run/dispatch.ts';
import { callLater } from '../run/functions.ts';
import { runBuiltin } from '../run/invocations.ts';
import { blurLocals, makeLocal } from '../run/locals.ts';
import { either, type Outcome, valuesOf } from '../run/state.ts';
import { keysOf, scalar, UNKNOWN } from '../run/values.ts';
import { assign, forgetVariables, keyIn, placeIn, resolve, stepsInVariables, update } from '../run/variables.ts';
import { scanSimple } from '../syntax/simple.ts';
import { optionsIn } from './options.ts';

const ATTRIBUTES = 'aAilnux';

/** Assigns to the variable that a word names, as `read` and `printf -v` do. */
export function assignNamed(context: Context, name: Word, value: Word): void {
  const place = placeIn(name.text);
  if (place) assign(context, place, value);
  else if (!isKnown(name.text)) forgetVariables(context);
}

/** `declare`, `typeset`, `local`, `export` and `readonly`. */
export function declare(launch: Launch): Outcome {
  const { context, words, declared, frame } = launch;
  const builtin = words[0]?.text;
  const { flags, cleared, operands } = optionsIn(words, '+');
  const prints =
    operands.length === 0 ||
    /[pF]/.test(flags) ||
    (flags.includes('f') && builtin !== 'export' && !flags.includes('x'));
  // `bash -c "$(declare -f name); name"` hands the function on just as `export -f` does.
  const handsOn =
    flags === 'f' && operands.length > 0 && operands.every(({ text }) => entryOf(context.state.functions, text));
  const listed =
    prints && !/[fF]/.test(flags)
      ? stepsInVariables(
          context,
          operands.map(({ text }) => text),
        )
      : [];
  runBuiltin(launch, prints ? (handsOn ? ':\n' : ANY) : '', listed);
  if (flags.includes('f')) {
    // Exported or printed, a function may be run by another shell.
    const named = operands.flatMap(({ text }) => entryOf(context.state.functions, text) ?? []);
    for (const definition of operands.length > 0 ? named : frame.session.functions.keys())
      if (definition) callLater(definition, frame, context.state);
    const all = new Set([...(frame.session.exportedFunctions ?? []), ...named]);
    if (!prints || handsOn) frame.session.exportedFunctions = [...all].filter((definition) => definition !== undefined);
  }
  if (prints || flags.includes('f')) return either(context.state);
  if (builtin === 'local' && frame.calls.length === 0 && !frame.session.mayBeZsh) return either(context.state);

  const exports = builtin === 'export';
  const added = exports
    ? flags.includes('n')
      ? ''
      : 'x'
    : [...flags].filter((flag) => ATTRIBUTES.includes(flag)).join('');
  const removed = exports && flags.includes('n') ? 'x' : cleared;
  const local = !exports && builtin !== 'readonly' && !flags.includes('g');
  for (const word of operands) {
    const assignment = declared.get(word) ?? assignmentSpelledBy(word);
    const name = assignment?.name ?? placeIn(word.text)?.name;
    if (name === undefined) {
      if (!exports && !isKnown(word.text)) forgetVariables(context);
      continue;
    }
    const before = context.state;
    const fresh = local && makeLocal(context, name);
    update(context, name, (value) => {
      const kept = [...value.flags].filter(
        (flag) => !removed.includes(flag) && !added.includes(flag) && (!fresh || flag === 'x'),
      );
      const empty = fresh || (value === UNKNOWN && /[aAn]/.test(flags)) || (assignment && added.includes('n'));
      return { ...(empty ? { items: [] } : value), flags: kept.join('') + added };
    });
    if (assignment) makeAssignment(context, withElementsRead(context, assignment));
    if (flags.includes('g')) blurLocals(context, name, before);
    if (builtin === 'readonly' || flags.includes('r'))
      update(context, name, (value) => ({ ...value, flags: `${value.flags}r` }));
  }
  return either(context.state);
}

function assignmentSpelledBy({ text, from }: Word): Expanded | undefined {
  const [head, name, subscript, plus] = /^([A-Za-z_]\w*)(?:\[(.*?)\])?(\+?)=/s.exec(text) ?? [];
  if (head === undefined || name === undefined) return undefined;
  return { name, subscript, append: plus === '+', value: { text: text.slice(head.length), from } };
}

/** Given `'a=(...)'` for an array, `declare` expands what is between the brackets a second time. */
function withElementsRead(context: Context, assignment: Expanded): Expanded {
  const { name, value, append } = assignment;
  if (!value.text.startsWith('(') || !value.text.endsWith(')')) return assignment;
  if (!valuesOf(context.state, name).some(({ flags, items }) => /[aA]/.test(flags) || items.length > 1))
    return assignment;
  const [reread] = rescan(context, `${name}=${value.text}`, scanSimple).assignments;
  return reread ? { ...expandAssignment(context, reread), append } : assignment;
}

export function unset(launch: Launch): Outcome {
  const { context, words } = launch;
  runBuiltin(launch);
  const { flags, operands } = optionsIn(words);
  for (const { text } of operands) {
    const { functions } = context.state;
    const definitions = flags.includes('v') ? undefined : entryOf(functions, text);
    if (definitions)
      context.state = {
        ...context.state,
        functions: withEntry(functions, text, flags.includes('f') ? [undefined] : [...definitions, undefined]),
      };
    const named = flags.includes('f') ? undefined : placeIn(text);
    const place = named && !flags.includes('n') ? resolve(context, named) : named;
    if (!place) continue;
    const before = context.state;
    update(context, place.name, (value) => {
      const { subscript } = place;
      // Without a PATH, as with an empty one, the shell looks for programs in the working folder.
      if (place.name === 'PATH') return scalar('', 'x');
      if (subscript === undefined || subscript === '@' || subscript === '*') return { items: [], flags: '' };
      const key = keyIn(context, value, subscript);
      if (key === undefined || value.items.some((item) => item.spreads)) return { ...UNKNOWN, flags: value.flags };
      const keys = keysOf(value);
      return {
        flags: value.flags,
        items: value.items.filter((_, index) => keys[index] !== key),
        keys: keys.filter((each) => each !== key),
      };
    });
    if (!context.frame.calls.at(-1)?.locals.has(place.name)) blurLocals(context, place.name, before);
  }
  return either(context.state);
}
