import { spanOf } from "./store/postings.ts";
import type { Arrays } from "./store/layout.ts";

/** An index is a list of these: the products that have changed, then those of its snapshot. */
export interface Segment {
  arrays: Arrays;
  /** For each product here, 1 if it has been removed or replaced. */
  gone: Uint8Array;
}

/** How many products have a term. Those that are gone still count, until the next snapshot. */
export function frequencyOf(segments: Segment[], term: string): number {
  let frequency = 0;
  for (const { arrays } of segments) {
    const { start, end } = spanOf(arrays, term);
    frequency += end - start;
  }
  return frequency;
}

/** BM25's inverse document frequency, as a whole number from 1 to 99 that is short in a cursor. */
export function rarityOf(segments: Segment[], frequency: number): number {
  const total = segments.reduce((sum, { gone }) => sum + gone.length, 0);
  // The constant keeps a word that most of a small shop shares from counting for nothing.
  const rarity = 1 + Math.log(1 + Math.max(0, total - frequency + 0.5) / (frequency + 0.5));
  return Math.min(99, Math.round(6 * rarity));
}

/** Working memory, shared by all searches: each runs to its end without yielding. */
export function scratch<Buffers>(make: (size: number) => Buffers): (size: number) => Buffers {
  let capacity = 0;
  let buffers = make(capacity);
  return (size) => {
    if (size > capacity) buffers = make(capacity = size);
    return buffers;
  };
}
