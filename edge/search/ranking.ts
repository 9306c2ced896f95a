import type { Arrays } from "./store/layout.ts";

/** A point in an order: higher keys come first, and of equal keys, lower places. */
export interface Position {
  key: number;
  place: number;
}

interface Ranked extends Position {
  arrays: Arrays;
  doc: number;
}

export const START: Position = { key: Infinity, place: 0 };

/** Keeps the first `size` products that come after a position, without sorting the rest. */
export class Ranking {
  readonly first: Ranked[] = [];
  #size: number;
  #after: Position;

  constructor(size: number, after: Position) {
    this.#size = size;
    this.#after = after;
  }

  /** `keys` is indexed by product. */
  offer(arrays: Arrays, docs: Uint16Array, keys: Float64Array): void {
    // Catalogs often lie in order of age. With the last few seen first, either direction is quick.
    const tail = Math.max(0, docs.length - this.#size);
    this.#scan(arrays, docs, keys, tail, docs.length);
    this.#scan(arrays, docs, keys, 0, tail);
  }

  #scan(arrays: Arrays, docs: Uint16Array, keys: Float64Array, start: number, end: number): void {
    const { places } = arrays;
    const { key: afterKey, place: afterPlace } = this.#after;
    let lastKey = this.first[this.#size - 1]?.key ?? -Infinity;
    let lastPlace = this.first[this.#size - 1]?.place ?? 0;
    for (let at = start; at < end; at++) {
      const doc = docs[at]!;
      const key = keys[doc]!;
      if (key < lastKey) continue;
      const place = places[doc]!;
      if (!precedes(key, place, lastKey, lastPlace)) continue;
      if (!precedes(afterKey, afterPlace, key, place)) continue;
      const last = this.#insert({ key, place, arrays, doc });
      if (!last) continue;
      lastKey = last.key;
      lastPlace = last.place;
    }
  }

  /** Returns the one to beat, once the ranking is full. */
  #insert(entry: Ranked): Ranked | undefined {
    const { first } = this;
    let at = Math.min(first.length, this.#size - 1);
    for (
      ;
      at > 0 && precedes(entry.key, entry.place, first[at - 1]!.key, first[at - 1]!.place);
      at--
    ) {
      first[at] = first[at - 1]!;
    }
    first[at] = entry;
    return first[this.#size - 1];
  }
}

function precedes(key: number, place: number, otherKey: number, otherPlace: number): boolean {
  return key > otherKey || (key === otherKey && place < otherPlace);
}
