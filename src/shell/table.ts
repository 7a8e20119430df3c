/**
 * An immutable map from names. A reader keeps one for each branch that it follows, so a change copies only a few
 * slots, and a merge skips all that the two sides still share. `undefined` is the empty table.
 */
export type Table<T> = Branch<T> | ReadonlyMap<string, T> | undefined;

type Branch<T> = readonly Table<T>[];

const LEVELS = 3;
const BITS = 4;
const WIDTH = 1 << BITS;

function hashOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x9e3779b1);
  return hash >>> (32 - LEVELS * BITS);
}

export function entryOf<T>(table: Table<T>, key: string): T | undefined {
  let node = table;
  for (let hash = hashOf(key); Array.isArray(node); hash >>= BITS) node = node[hash % WIDTH];
  return (node as ReadonlyMap<string, T> | undefined)?.get(key);
}

export const entriesOf = <T>(table: Table<T>): T[] =>
  Array.isArray(table) ? table.flatMap(entriesOf<T>) : ([...(table?.values() ?? [])] as T[]);

export function withEntry<T>(table: Table<T>, key: string, value: T): Table<T> {
  function put(node: Table<T>, hash: number, level: number): Table<T> {
    if (level === LEVELS) return new Map(node as ReadonlyMap<string, T> | undefined).set(key, value);
    const slots = ((node ?? []) as Branch<T>).slice();
    slots[hash % WIDTH] = put(slots[hash % WIDTH], hash >> BITS, level + 1);
    return slots;
  }
  return put(table, hashOf(key), 0);
}

/** Calls `merge` for each key whose values differ. The result is `a` itself when `merge` always keeps `a`'s value. */
export function mergeTables<T>(
  a: Table<T>,
  b: Table<T>,
  merge: (a: T | undefined, b: T | undefined, key: string) => T | undefined,
): Table<T> {
  if (a === b) return a;
  if (Array.isArray(a ?? b)) {
    const [left, right] = [(a ?? []) as Branch<T>, (b ?? []) as Branch<T>];
    let slots: Table<T>[] | undefined;
    for (let slot = 0; slot < WIDTH; slot++) {
      if (left[slot] === right[slot]) continue;
      const merged = mergeTables(left[slot], right[slot], merge);
      if (merged === left[slot]) continue;
      slots ??= left.slice();
      slots[slot] = merged;
    }
    return slots ?? a;
  }
  const [left, right] = [a, b] as (ReadonlyMap<string, T> | undefined)[];
  let entries: Map<string, T> | undefined;
  for (const key of new Set([...(left?.keys() ?? []), ...(right?.keys() ?? [])])) {
    const [ours, theirs] = [left?.get(key), right?.get(key)];
    const merged = ours === theirs ? ours : merge(ours, theirs, key);
    if (merged === ours || merged === undefined) continue;
    entries ??= new Map(left);
    entries.set(key, merged);
  }
  return entries ?? a;
}
