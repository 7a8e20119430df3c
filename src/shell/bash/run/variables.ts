import type { Step, Word } from '../../../model/step.ts';
import { ANY, FRESH, isLiteral } from '../../../model/text.ts';
import type { World } from '../../../model/world.ts';
import type { Invocation, Script } from '../../host.ts';
import { MAX_EXPORT_CHOICES, MAX_NAMEREF_HOPS, MAX_NARROWED_VALUES } from '../../limits.ts';
import { type Possible, unite, widening } from '../../possible.ts';
import { entriesOf, mergeTables } from '../../table.ts';
import { calculate } from '../expand/arithmetic.ts';
import { type Context, reportUnreadable } from '../expand/context.ts';
import { withHoles } from '../expand/globs.ts';
import { expandAgain } from '../expand/words.ts';
import { isName } from '../syntax/scanner.ts';
import { mayBeSet, SLOT, valuesOf, withValues } from './state.ts';
import { keysOf, scalar, stepsIn, UNKNOWN, UNSET, VALUES, type Value, widenWords } from './values.ts';

const MADE_UP = [
  '$',
  '?',
  'RANDOM',
  'SRANDOM',
  'SECONDS',
  'EPOCHSECONDS',
  'EPOCHREALTIME',
  'BASHPID',
  'PPID',
  'LINENO',
  'UID',
  'EUID',
  'PIPESTATUS',
  'OPTIND',
];
const COMMAND_TABLES = ['BASH_CMDS', 'BASH_ALIASES'];
const ZSH_COMMAND_TABLES = ['aliases', 'galiases', 'functions'];

/** What the shell starts with. */
export function inheritance(script: Script, world: World): (name: string) => Possible<Value> {
  const known = new Map<string, Possible<Value>>();
  function initial(name: string): Value {
    if (name === SLOT.cwd || name === 'PWD') return scalar(script.cwd);
    if (name === SLOT.arguments) return { items: script.args.slice(1).map(detached), flags: '' };
    if (name.includes(' ') || name === '!') return UNSET;
    if (name === 'BASH') return scalar('/bin/bash');
    if (name === 'IFS') return scalar(' \t\n');
    if (name === '0' || name === 'BASH_SOURCE')
      return { items: [detached(script.args[0] ?? { text: 'bash' })], flags: '' };
    if (MADE_UP.includes(name)) return scalar(FRESH);
    if (name === 'OLDPWD' || name === '_') return UNKNOWN;
    const given = Object.hasOwn(script.vars, name) ? script.vars[name] : undefined;
    if (given !== undefined) return { items: [{ text: given, from: script.varsFrom?.get(name) }], flags: 'x' };
    const text = world.env(name);
    if (text !== undefined || name === 'HOME') return scalar(text ?? world.home, 'x');
    return name === 'PATH' ? { ...UNKNOWN, flags: 'x' } : UNKNOWN;
  }
  return (name) => {
    const values = known.get(name) ?? [initial(name)];
    known.set(name, values);
    return values;
  };
}

/** The word, no longer tied to the place where it was written. */
export const detached = ({ range: _, ...word }: Word): Word => word;

/** Picks one of the values. All that the command goes on to run sees only that one, so nested choices do not multiply. */
export function slotValue(context: Context, slot: string): Value {
  const values = valuesOf(context.state, slot);
  const value = context.choose(values, VALUES.widen);
  if (values.length > 1 && values.length <= MAX_NARROWED_VALUES && values.includes(value))
    context.state = withValues(context.state, slot, [value]);
  return value;
}

export const textOf = (context: Context, name: string): string | undefined => slotValue(context, name).items[0]?.text;

export const cwdOf = (context: Context): string => textOf(context, SLOT.cwd) ?? ANY;

export function setSlot(context: Context, slot: string, items: readonly Word[]): void {
  context.state = withValues(context.state, slot, [{ items, flags: '' }]);
}

/** A variable, or one element of it. */
export interface VariableRef {
  readonly name: string;
  readonly subscript?: string;
}

export function placeIn(text: string): VariableRef | undefined {
  const [, name, subscript] = /^(\w+|[@*])(?:\[(.*)\])?$/s.exec(text) ?? [];
  return name === undefined ? undefined : { name, subscript };
}

/** Follows `declare -n`. Gives `undefined` where it leads to a variable that cannot be told. */
export function resolve(context: Context, start: VariableRef): VariableRef | undefined {
  let place: VariableRef | undefined = start;
  for (let hops = 0; place && hops < MAX_NAMEREF_HOPS; hops++) {
    if (!valuesOf(context.state, place.name).some((value) => value.flags.includes('n'))) return place;
    const { flags, items } = slotValue(context, place.name);
    if (!flags.includes('n') || !items[0]) return place;
    const target = placeIn(items[0].text);
    place = target && { name: target.name, subscript: place.subscript ?? target.subscript };
  }
  return undefined;
}

/** The key that a subscript names, or `undefined` if that cannot be told. */
export function keyIn(context: Context, value: Value, subscript: string): string | undefined {
  if (value.flags.includes('A')) return isLiteral(subscript) ? subscript : undefined;
  const index = subscript === '0' ? 0n : calculate(context, subscript);
  if (index === undefined) return undefined;
  return String(index < 0n ? index + 1n + BigInt(keysOf(value).at(-1) ?? -1) : index);
}

/** One element, or `undefined` if it is unset. */
export function elementOf(context: Context, value: Value, subscript = '0'): Word | undefined {
  const { items, keys } = value;
  const key = keyIn(context, value, subscript);
  if (key === undefined) return items.length === 0 ? undefined : single(context.choose([...items], widenWords));
  const index = keys ? keys.indexOf(key) : Number(key);
  const open = items.findIndex((item, at) => item.spreads || (item.glob !== undefined && at < index));
  if (open < 0 || (index >= 0 && index < open)) return items[index];
  return single(open === items.length - 1 ? (items[open] as Word) : widenWords(items.slice(open)));
}

const single = ({ spreads: _, ...word }: Word): Word => word;

export function assign(context: Context, target: VariableRef, word: Word, append = false): void {
  const place = resolve(context, target);
  if (!place) {
    forgetVariables(context);
    return;
  }
  // Under `set -x` the shell expands this before every command.
  if (place.name === 'PS4') expandAgain(context, word.text);
  update(context, place.name, (value) => {
    const before = append ? elementOf(context, value, place.subscript) : undefined;
    const item = converted(context, value.flags, before, single(detached(word)));
    if (place.subscript === undefined && value.items.length <= 1 && !value.keys)
      return { flags: value.flags, items: [item] };
    return withElement(value, keyIn(context, value, place.subscript ?? '0'), item);
  });
}

function converted(context: Context, flags: string, before: Word | undefined, word: Word): Word {
  if (flags.includes('i'))
    return { text: String(calculate(context, `${before?.text ?? ''}+(${word.text || 0})`) ?? FRESH) };
  const joined = before ? { text: before.glob ? ANY : before.text + word.text, from: stepsIn([before, word]) } : word;
  if (flags.includes('l')) return { ...joined, text: joined.text.toLowerCase() };
  return flags.includes('u') ? { ...joined, text: joined.text.toUpperCase() } : joined;
}

export function withElement(value: Value, key: string | undefined, item: Word): Value {
  const { items, flags } = value;
  if (key === undefined || items.some((each) => each.spreads)) {
    return { flags, items: [{ ...widenWords([...items, item]), spreads: true }] };
  }
  const keys = keysOf(value);
  if (keys.includes(key)) return { flags, keys: value.keys, items: items.with(keys.indexOf(key), item) };
  if (!value.keys && key === String(items.length)) return { flags, items: [...items, item] };
  const later = flags.includes('A') ? -1 : keys.findIndex((each) => Number(each) > Number(key));
  const at = later < 0 ? keys.length : later;
  return { flags, items: items.toSpliced(at, 0, item), keys: keys.toSpliced(at, 0, key) };
}

/** Changes each value that a variable may have, but for one that is read-only. */
export function update(context: Context, name: string, change: (value: Value) => Value): void {
  const { session } = context.frame;
  if (name === 'path' && session.mayBeZsh) update(context, 'PATH', () => scalar(ANY, 'x'));
  if (COMMAND_TABLES.includes(name) || (ZSH_COMMAND_TABLES.includes(name) && session.mayBeZsh))
    reportUnreadable(context, `${name} changes what command names mean`);
  const exportsAll = mayBeSet(context.state, SLOT.option('allexport')) && isName(name);
  const changed = valuesOf(context.state, name).map((before) => {
    const after = before.flags.includes('r') ? before : change(before);
    const value = exportsAll && !after.flags.includes('x') ? { ...after, flags: `${after.flags}x` } : after;
    if (value.flags.includes('x')) session.exported.add(name);
    session.host.budget.spend(value.items.length >> 9);
    return value;
  });
  context.state = withValues(context.state, name, unite(VALUES, changed.slice(0, 1), changed));
}

/** After an assignment to a variable whose name is unknown, any that the script has set may hold anything. */
export function forgetVariables(context: Context): void {
  const { state } = context;
  const variables = mergeTables(state.variables, undefined, (values = [], _, name) =>
    name.includes(' ') || name === 'IFS' ? values : unite(VALUES, values, [UNKNOWN]),
  );
  context.state = { ...state, variables };
}

/** The variables that the call has exported, as the next program gets them. */
export function exportsOf(context: Context): Pick<Invocation, 'vars' | 'varsFrom'> {
  const { exported, host } = context.frame.session;
  host.budget.spend(exported.size >> 1);
  const entries: [string, string][] = [];
  const varsFrom = new Map<string, readonly Step[]>();
  let combinations = 1;
  for (const name of exported) {
    const values = valuesOf(context.state, name);
    if (!values.some((value) => value.flags.includes('x'))) continue;
    combinations *= values.length;
    const value = combinations > MAX_EXPORT_CHOICES ? widening(values, VALUES.widen) : slotValue(context, name);
    const [item] = value.items;
    if (!item || !value.flags.includes('x')) continue;
    entries.push([name, item.glob === undefined ? item.text : withHoles(item.glob)]);
    if (item.from?.length) varsFrom.set(name, item.from);
  }
  return { vars: Object.fromEntries(entries), varsFrom: varsFrom.size > 0 ? varsFrom : undefined };
}

/** The steps whose output may be in these variables, or in any if none is named. */
export function stepsInVariables({ state }: Context, names: readonly string[]): readonly Step[] {
  const values = names.length > 0 ? names.flatMap((name) => valuesOf(state, name)) : entriesOf(state.variables).flat();
  state.budget.spend(values.length >> 3);
  return stepsIn(values.flatMap(({ items }) => items));
}
