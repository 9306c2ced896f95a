/** Decides which products answer a query, and how well. */
import type { Query, Reading } from "./query.ts";
import { scratch, type Segment } from "./segment.ts";
import { IN_SEARCH } from "./store/facts.ts";
import { docsWith } from "./store/postings.ts";
import { tallyQuery } from "./tally.ts";
import { keys } from "./terms.ts";

/** Scores above any that words can earn. */
const CODE_AMONG_WORDS = 2 ** 40;
const CODE = 2 ** 41;
const EXACT_SKU = 2 ** 42;

/** The products of one segment that answer a query. It holds until the next search. */
interface Matches {
  docs: Uint32Array;
  /** Those of `docs` that have every word that the catalog knows. */
  fullDocs: Uint32Array;
  /** How many have all those words prominently. */
  strong: number;
}

const buffersByRole = { snapshot: resultBuffers(), changes: resultBuffers() };

function resultBuffers() {
  return scratch((size) => ({
    docs: new Uint32Array(size),
    fullDocs: new Uint32Array(size),
    scores: new Float64Array(size),
  }));
}

/** Where a segment's scores go, indexed by product. */
export function scoresOf({ role, gone }: Segment): Float64Array {
  return buffersByRole[role](gone.length).scores;
}

/** The keys under which a query, or a part of it, may be a product's code. Best last. */
export function codesIn(text: string): [key: string, score: number][] {
  const parts = text.split(/\s+/).filter((part) => part.length >= 5 && /\d/.test(part));
  return [
    ...parts.map((part): [string, number] => [keys.code(part), CODE_AMONG_WORDS]),
    [keys.code(text), CODE],
    [keys.sku(text), EXACT_SKU],
  ];
}

/** Also writes each match's score to `scoresOf(segment)`. */
export function matchQuery(
  { role, arrays, gone }: Segment,
  query: Query,
  reading: Reading,
  codes: ReturnType<typeof codesIn>,
): Matches {
  const tally = tallyQuery(arrays, query, reading);
  const { found, prominent, heads, covered, points } = tally;
  const { docs, fullDocs, scores } = buffersByRole[role](gone.length);
  const asked = query.words.length;
  const known = maskOf(reading.weights.map((weight) => weight > 0));
  const head = maskOf(query.words.map(({ isHead }) => isHead));
  const totalWeight = reading.weights.reduce((sum, weight) => sum + weight, 0);
  let [count, full, strong] = [0, 0, 0];

  const coded = new Map<number, number>();
  for (const [key, score] of codes) for (const doc of docsWith(arrays, key)) coded.set(doc, score);
  for (const [doc, score] of coded) {
    if (gone[doc] || !(arrays.flags[doc]! & IN_SEARCH)) continue;
    docs[count++] = fullDocs[full++] = doc;
    scores[doc] = score;
    found[doc] = 0;
  }

  for (let at = 0; at < tally.count; at++) {
    const doc = tally.docs[at]!;
    const words = found[doc]!;
    const has = bitCount(words);
    if (has === 0 || gone[doc]) continue;
    const sensible = has === asked ||
      (prominent[doc] !== 0 && has * 2 > asked) ||
      // It is a kind of thing that the query mentions, or the very kind that it asks for.
      (heads[doc] !== 0 && has * 2 >= asked) ||
      ((heads[doc]! & head) !== 0 && (has * 3 >= asked || has > 1)) ||
      // It has the word asked for, and the shop has none of the others.
      (words === known && (prominent[doc]! & head) !== 0 && has * 2 >= asked);
    if (!sensible) continue;
    docs[count++] = doc;
    const coverage = covered[doc]! / totalWeight;
    scores[doc] = points[doc]! * coverage * coverage;
    if (words !== known) continue;
    fullDocs[full++] = doc;
    if (prominent[doc] === known) strong++;
  }
  return { docs: docs.subarray(0, count), fullDocs: fullDocs.subarray(0, full), strong };
}

function maskOf(bits: boolean[]): number {
  return bits.reduce((mask, isSet, position) => isSet ? mask | 1 << position : mask, 0);
}

function bitCount(mask: number): number {
  let count = 0;
  for (let left = mask; left !== 0; left &= left - 1) count++;
  return count;
}
