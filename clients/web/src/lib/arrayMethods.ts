/** Gives the oldest supported browsers the array methods that they lack. The build puts this before every script. */

const METHODS = {
  toReversed<Item>(this: Item[]): Item[] {
    return [...this].reverse();
  },
  toSorted<Item>(this: Item[], compare?: (a: Item, b: Item) => number): Item[] {
    return [...this].sort(compare);
  },
  toSpliced<Item>(this: Item[], ...change: [start: number, count: number, ...items: Item[]]): Item[] {
    const copy = [...this];
    copy.splice(...change);
    return copy;
  },
  with<Item>(this: Item[], index: number, item: Item): Item[] {
    if (index >= this.length || index < -this.length) throw new RangeError(`There is no item ${index}.`);
    return this.toSpliced(index, 1, item);
  },
};

for (const [name, value] of Object.entries(METHODS)) {
  if (!(name in Array.prototype)) Object.defineProperty(Array.prototype, name, { value, writable: true });
}

export {};
