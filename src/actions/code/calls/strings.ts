import { ANY, BELOW, FRESH, isKnown, isLiteral, NAME } from '../../../model/text.ts';
import type { Behaviour, Library } from '../dialect.ts';
import {
  combinations,
  either,
  itemOf,
  listOf,
  recordOf,
  saysSomething,
  textOf,
  textValue,
  UNKNOWN,
  type Value,
} from '../value.ts';
import { argument, contentOf, option, runShell, writes } from './effects.ts';
import { variablesAmong } from './environment.ts';

/** The behaviours that build text and paths. */

export const constant =
  (text: string, type?: string): Behaviour =>
  () =>
    textValue(text, type);

export const home = constant('~');
export const temporaryFolder = constant('/tmp');
export const temporaryName = constant(`/tmp/${FRESH}`);

export const same: Behaviour = ({ args }) => args[0];

/** Gives a behaviour's text a type, or with none makes plain text of it. */
export const typed =
  (behaviour: Behaviour, type?: string): Behaviour =>
  (site) => {
    const value = behaviour(site);
    return value?.kind === 'hidden' ? value : textValue(textOf(value), type);
  };

const onText =
  (change: (text: string, ...others: string[]) => string): Behaviour =>
  ({ args }) =>
    textValue(change(textOf(args[0]), ...args.slice(1).map(textOf)));

/** Text that has these values in it. */
const madeOf = (parts: readonly Value[], text: string): Value => textValue(text, undefined, variablesAmong(parts));

export const joinsPaths: Behaviour = ({ args }) => textValue(args.map(textOf).join('/'));

/** A later absolute path replaces what came before it. */
export const resolvesPaths: Behaviour = ({ args }) => {
  const parts = args.map(textOf);
  const absolute = parts.findLastIndex((part) => part[0] === '/' || part[0] === '~');
  return textValue(parts.slice(Math.max(absolute, 0)).join('/') || '.');
};

export const parent = onText((path) => {
  const slash = path.lastIndexOf('/');
  const last = path.slice(slash + 1);
  if (last.includes(ANY)) return ANY;
  if (last === '~' || last === '.' || last === '..' || last.includes(BELOW)) return `${path}/..`;
  return slash < 0 ? '.' : path.slice(0, slash) || '/';
});

export const expandsVariables = onText((text) =>
  text.replace(/^\$(?:HOME\b|\{HOME\})/, '~').replace(/\$\{?\w+\}?/g, ANY),
);

/** The files that a glob, given in one or more pieces, may yield. */
export const globs: Behaviour = ({ args }) => {
  const pattern = args.flatMap((arg) => (arg.kind === 'record' || arg.kind === 'closure' ? [] : textOf(arg))).join('/');
  return listOf([textValue(pattern.replace(/\*\*(?:\/\*)?/g, BELOW).replace(/[*?]|\[[^[\]]*\]/g, NAME))]);
};

export const listsNames: Behaviour = () => listOf([textValue(NAME)]);

export const decodes =
  (encoding: string): Behaviour =>
  ({ args: [data] }) => {
    if (!isKnown(textOf(data))) return { kind: 'hidden', origin: 'decodes' };
    return textValue(Buffer.from(textOf(data), encoding === 'hex' ? 'hex' : 'base64').toString());
  };

/** The program's own name, then its arguments. */
export const commandLine =
  (args: readonly string[]): Behaviour =>
  () =>
    listOf([UNKNOWN, ...args.map((text) => textValue(text))], args.every(isKnown));

/** The arguments alone, as Perl and Ruby have them. */
export const scriptArguments: Behaviour = ({ given }) => listOf(given.args.slice(1).map((text) => textValue(text)));

export const reverses: Behaviour = ({ args: [value] }) =>
  value?.kind === 'text'
    ? textValue([...value.text].reverse().join(''))
    : value?.kind === 'list'
      ? listOf(value.items.toReversed())
      : value;

export const unpacks: Behaviour = () => ({ kind: 'hidden', origin: 'decodes' });

export const fromCodePoints: Behaviour = ({ args }) =>
  textValue(args.map((arg) => (isKnown(textOf(arg)) ? String.fromCharCode(Number(textOf(arg))) : ANY)).join(''));

/** `printf`, with the values in a list or one after another. */
export const formats: Behaviour = (site) => {
  const [format, ...rest] = site.args;
  if (format?.kind !== 'text') return undefined;
  const filled = ([...values]: Value[]): string =>
    format.text.replace(/%(?:\((\w+)\))?[-\d.]{0,9}[a-z%]/g, (field, key?: string) =>
      field === '%%' ? '%' : textOf(key ? option(site, key) : values.shift()),
    );
  return either(combinations(rest[0]?.kind === 'list' ? rest[0].items : rest).map((row) => madeOf(row, filled(row))));
};

export const formatsBraces: Behaviour = (site) => {
  let next = 0;
  return madeOf(
    site.args,
    textOf(site.args[0]).replace(/\{\{|\}\}|\{(\w*)(?:[!:.[][^{}]*)?\}/g, (field, key?: string) => {
      if (key === undefined) return field.charAt(0);
      return textOf(/^\d*$/.test(key) ? site.args[1 + (key ? Number(key) : next++)] : option(site, key));
    }),
  );
};

/** Splits at blanks, keeping quoted stretches whole. */
export const splitsWords: Behaviour = ({ args }) =>
  listOf(
    (textOf(args[0]).match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
      textValue(word.replace(/(["'])(.*?)\1/g, '$2')),
    ),
  );

const adds: Behaviour = ({ args }) => {
  if (args.some(({ kind }) => kind === 'list') && args[0]?.kind !== 'text') {
    return listOf(args.flatMap((arg) => (arg.kind === 'list' ? arg.items : arg)));
  }
  // After text of the script's own, hidden text is only an argument.
  const first = args.find((arg) => textOf(arg) !== '');
  return first?.kind === 'hidden' ? first : madeOf(args, args.map(textOf).join(''));
};

/** Python calls it on the separator, and the others on the list. */
export const joins: Behaviour = ({ args: [first, second = textValue('')] }) => {
  const [list, separator] = first?.kind === 'list' ? [first, second] : [second, first];
  if (list.kind !== 'list') return undefined;
  return either(combinations(list.items).map((row) => textValue(row.map(textOf).join(textOf(separator)))));
};

const splits: Behaviour = (site) => {
  const [text, separator] = site.args;
  if (textOf(text).startsWith(ANY)) return undefined;
  return separator
    ? listOf(
        textOf(text)
          .split(textOf(separator))
          .map((part) => textValue(part)),
      )
    : splitsWords(site);
};

/** What is replaced in a hole is not known, but the replacement ends up in the text. */
const replaces = onText((text, old = ANY, replacement = ANY) => {
  if (text.startsWith(ANY)) return text + replacement + ANY;
  return isKnown(old) && text.length * replacement.length < 1e7 ? text.split(old).join(replacement) : ANY;
});

const slices: Behaviour = ({ args: [value, ...bounds] }) => {
  const [start, end] = bounds.map(textOf).map((bound) => (bound === '' ? undefined : Number(bound)));
  if (Number.isNaN(start) || Number.isNaN(end)) return undefined;
  if (value?.kind === 'list') return listOf(value.items.slice(start, end), value.exact);
  return isLiteral(textOf(value)) ? textValue(textOf(value).slice(start, end)) : undefined;
};

const appends: Behaviour = ({ args: [list, ...added] }) => {
  if (list?.kind === 'list') for (const value of added) list.items.push(value);
  return list;
};

/** Operators and methods that mean the same in every language that has them. */
export const sharedLibrary = (): Library => ({
  '+ #concat': adds,
  '#join': joins,
  '#split': splits,
  '#slice': slices,
  '#reverse': reverses,
  '#replace #replaceAll #gsub #sub': replaces,
  '#strip #trim #chomp': ({ args }) => madeOf(args, textOf(args[0]).trim()),
  '#lower #toLowerCase #downcase': onText((text) => text.toLowerCase()),
  '#encode #decode #toString #to_s #filter #sort #copy': same,
  '#append #push': appends,
  '#extend': (site) =>
    appends({ ...site, args: site.args.flatMap((arg, at) => (at > 0 && arg.kind === 'list' ? arg.items : arg)) }),
  '#items Object.entries': ({ args: [record] }) =>
    record?.kind === 'record'
      ? listOf([...record.entries].map(([key, value]) => listOf([textValue(key), value])))
      : undefined,
  '#keys Object.keys': ({ args: [record] }) => record && listOf([itemOf(record)]),
  '#values Object.values': ({ args: [record] }) =>
    record?.kind === 'record' ? listOf([...record.entries.values()]) : undefined,
  'File#write File#writelines File#puts File#print File#end': (site) =>
    saysSomething(textOf(site.args[1])) ? writes(site) : undefined,
  'File#read': contentOf,
  '=Process#stdin': same,
  'Process#write Process#communicate Process#end Process#puts': (site) =>
    runShell(
      { ...site, args: [recordOf([[textValue('input'), argument(site, 1, 'input') ?? UNKNOWN]])] },
      site.args[0],
    ),
});
