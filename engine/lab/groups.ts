// Maps used as indexes and caches.

/** Adds an item to the list that a map holds for a key. */
export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function cached<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** `Object.fromEntries` would need a pair for each of thousands of things, ten times a second. */
export function tableOf<Item, Result>(
  items: Map<string, Item>,
  figure: (item: Item) => Result,
): Record<string, Result> {
  const table: Record<string, Result> = {};
  items.forEach((item, name) => {
    table[name] = figure(item);
  });
  return table;
}
