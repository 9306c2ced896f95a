import { scratch, type Segment } from "./segment.ts";
import { hasPriceWithin } from "./store/facts.ts";
import { docsWith } from "./store/postings.ts";
import { keys } from "./terms.ts";

export interface Filter {
  /** Flags that a product must all have. */
  flags: number;
  /** Category ids, one of which it must be in. */
  categories?: string[];
  minPrice?: number;
  maxPrice?: number;
}

const buffers = scratch((size) => ({
  every: new Uint16Array(size).map((_, doc) => doc),
  kept: new Uint16Array(size),
  filed: new Uint8Array(size),
}));

/** Those of `docs`, or of the whole segment, that pass. The list holds until the next call. */
export function filterDocs(segment: Segment, filter: Filter, docs?: Uint16Array): Uint16Array {
  const { arrays, gone } = segment;
  const { every, kept, filed } = buffers(gone.length);
  const { flags: wanted, minPrice = -Infinity, maxPrice = Infinity } = filter;
  const byPrice = filter.minPrice !== undefined || filter.maxPrice !== undefined;
  const lists = filter.categories?.map((id) => docsWith(arrays, keys.category(id)));
  const candidates = docs ?? (lists?.length === 1 ? lists[0]! : every.subarray(0, gone.length));
  const byCategory = lists !== undefined && candidates !== lists[0];
  if (byCategory) {
    filed.fill(0, 0, gone.length);
    for (const list of lists) for (let at = 0; at < list.length; at++) filed[list[at]!] = 1;
  }

  const { flags } = arrays;
  let count = 0;
  for (let at = 0; at < candidates.length; at++) {
    const doc = candidates[at]!;
    if (gone[doc] || (flags[doc]! & wanted) !== wanted || (byCategory && !filed[doc])) continue;
    if (!byPrice || hasPriceWithin(arrays, doc, minPrice, maxPrice)) kept[count++] = doc;
  }
  return kept.subarray(0, count);
}
