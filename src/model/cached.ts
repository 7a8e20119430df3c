interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

/** The value that the map holds for the key, made and kept on first use. */
export function cached<Key, Value>(store: Store<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const made = make(key);
  store.set(key, made);
  return made;
}

/** A function that works out each of its results once. Past `most` of them, it starts afresh. */
export function remembering<Value, Key = string>(make: (key: Key) => Value, most = Infinity): (key: Key) => Value {
  const store = new Map<Key, Value>();
  return (key) => {
    if (store.size > most) store.clear();
    return cached(store, key, make);
  };
}
