import { baseName } from '../../../model/path.ts';
import { ANY, FRESH, isKnown, isLiteral } from '../../../model/text.ts';
import { MAX_SLICED_LENGTH } from '../../limits.ts';
import { folderOf, withSlashes } from '../paths.ts';
import { eachValue, either, pick } from './possibilities.ts';
import { integer, keyOf, textOf } from './text.ts';
import { staticProperty } from './types.ts';
import {
  collect,
  isLoose,
  isPlural,
  itemsOf,
  list,
  NULL,
  number,
  partsOf,
  type Text,
  table,
  text,
  unknown,
  type Value,
} from './value.ts';

export function withPart(holder: Value, key: string, value: Value): Value {
  if (holder.kind === 'table') {
    return table(
      new Map(holder.entries).set(key, key.includes(ANY) ? either([propertyOf(holder, key), value]) : value),
    );
  }
  if (holder.kind === 'list' || holder.kind === 'output') return list([...itemsOf(holder), value], true);
  return holder.kind === 'text' && holder.is !== 'file' ? unknown(holder, value) : holder;
}

export function propertyOf(target: Value, name: string): Value {
  if (target.kind === 'either') return either(target.options.map((each) => propertyOf(each, name)));
  if (target.kind === 'table') return entryIn(target, name);
  if (name === 'count' || name === 'length') return number();
  if (isPlural(target))
    return collect(
      itemsOf(target).map((item) => propertyOf(item, name)),
      isLoose(target),
    );
  if (target.kind === 'object' && !target.args) return staticProperty(target.type, name);
  if (target.kind !== 'text') return unknown(target);
  return target.is === 'file' ? fileProperty(target, name) : target.text === FRESH ? target : unknown(target);
}

function entryIn(target: Extract<Value, { kind: 'table' }>, key: string): Value {
  const keys = [...target.entries.keys()];
  if (!isLiteral(key) || !keys.every(isLiteral)) return either([...partsOf(target), unknown()]);
  if (key === 'keys')
    return list(
      keys.map((each) => text(each)),
      true,
    );
  return target.entries.get(key) ?? (key === 'values' ? list(partsOf(target), true) : unknown(target));
}

export function fileProperty(file: Text, name: string): Value {
  const leaf = baseName(withSlashes(file.text).replace(/\/$/, ''));
  const dot = leaf.includes('.') ? leaf.lastIndexOf('.') : leaf.length;
  switch (name) {
    case 'fullname':
    case 'pspath':
    case 'path':
    case 'providerpath':
    case 'source':
    case 'currentusercurrenthost':
    case 'currentuserallhosts':
    case 'alluserscurrenthost':
    case 'allusersallhosts':
      return { ...file, is: undefined };
    case 'name':
    case 'pschildname':
      return { ...text(leaf, file.from), glob: file.glob && !isKnown(leaf) ? baseName(file.glob) : undefined };
    case 'basename':
      return text(leaf.slice(0, dot), file.from);
    case 'extension':
      return text(isKnown(leaf.slice(-1)) ? leaf.slice(dot) : leaf.slice(-1), file.from);
    case 'directory':
    case 'directoryname':
    case 'parent':
    case 'psparentpath':
      return { ...text(folderOf(file.text), file.from), is: 'file' };
    default:
      return /time|attributes|mode|exists|container/.test(name) ? text(FRESH) : unknown(file);
  }
}

/** Only for a slice. With one index, what looks like a string is more often an array of one. */
const charactersIn = (value: Value): Value =>
  value.kind === 'text' && isLiteral(value.text) && value.text.length < MAX_SLICED_LENGTH
    ? list([...value.text].map((char) => text(char, value.from)))
    : value;

export function elementOf(given: Value, index: Value): Value {
  return eachValue((choose) => {
    const [target, key] = [pick(given, choose), pick(index, choose)];
    if (isPlural(key))
      return list(
        itemsOf(key).map((each) => elementOf(charactersIn(target), each)),
        isLoose(key),
      );
    if (target.kind === 'table') return entryIn(target, keyOf(key));
    if (!isPlural(target)) return target.kind === 'text' && target.is === 'file' ? target : unknown(target);
    const items = itemsOf(target);
    const at = integer(textOf(key, choose));
    const counted = !isLoose(target) && items.every((item) => item.kind !== 'text' || isKnown(item.text));
    return at !== undefined && counted ? (items.at(at) ?? NULL) : either(items);
  });
}

/** What `GetEnumerator()` yields. */
export const pairsIn = (entries: ReadonlyMap<string, Value>): Value =>
  list(
    [...entries].map(([key, value]) => table(new Map(Object.entries({ key: text(key), name: text(key), value })))),
    true,
  );
