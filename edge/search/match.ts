/** Decides which products answer a query, and how well. */
import type { Query, Reading } from "./query.ts";
import { scratch, type Segment } from "./segment.ts";
import { IN_SEARCH } from "./store/facts.ts";
import { spanOf } from "./store/postings.ts";
import { tallyQuery } from "./tally.ts";
import { SOLD_OUT } from "./terms.ts";

/** For a product that has some of its words only in its description or small print. */
const PROSE_SHARE = 0.85;

/** The products of one segment that answer a query. It holds until another is matched. */
interface Matches {
  docs: Uint16Array;
  /** How many have all the words prominently. */
  strong: number;
}

const buffers = scratch((size) => ({
  docs: new Uint16Array(size),
  scores: new Float64Array(size),
}));

/** Where a segment's scores go, indexed by product. */
export function scoresOf({ gone }: Segment): Float64Array {
  return buffers(gone.length).scores;
}

/**
 * A full match has every word that the catalog knows. Each match's score is written to
 * `scoresOf(segment)`, and is the same whether or not partial matches are wanted. With `inStock`,
 * the code of a sold-out variation does not find its product, whatever else of that is in stock.
 */
export function matchQuery(
  { arrays, gone }: Segment,
  query: Query,
  reading: Reading,
  fullOnly: boolean,
  inStock: boolean,
): Matches {
  const tally = tallyQuery(arrays, query, reading, fullOnly);
  const { found, prominent, heads, covered, points } = tally;
  const { docs, scores } = buffers(gone.length);
  // Who or what it is for need not be anything that the shop knows.
  const asked = query.words.filter(({ isAside }, n) => !isAside || reading.weights[n]).length;
  const known = maskOf(reading.weights.map((weight) => weight > 0));
  const knownCount = bitCount(known);
  const { isDescription } = query;
  const head = maskOf(query.words.map(({ isHead }) => isHead));
  const totalWeight = reading.weights.reduce((sum, weight) => sum + weight, 0);
  let count = 0;
  let strong = 0;

  const coded = new Map<number, number>();
  for (const [key, score] of query.codes) {
    const { start, end } = spanOf(arrays, key);
    for (let at = start; at < end; at++) {
      const doc = arrays.postingDocs[at]!;
      found[doc] = 0;
      if (!(inStock && arrays.postingSignals[at]! & SOLD_OUT)) coded.set(doc, score);
    }
  }
  for (const [doc, score] of coded) {
    if (gone[doc] || !(arrays.flags[doc]! & IN_SEARCH)) continue;
    docs[count++] = doc;
    scores[doc] = score;
  }

  for (let at = 0; at < tally.count; at++) {
    const doc = tally.docs[at]!;
    const words = found[doc]!;
    if (words === 0 || (fullOnly && words !== known) || gone[doc]) continue;
    const has = words === known ? knownCount : bitCount(words);
    const sensible = has === asked ||
      (isDescription && heads[doc] !== 0) ||
      (prominent[doc] !== 0 && has * 2 > asked) ||
      // It is a kind of thing that the query mentions, or the very kind that it asks for.
      (heads[doc] !== 0 && has * 2 >= asked) ||
      ((heads[doc]! & head) !== 0 && (has * 3 >= asked || has > 1)) ||
      // It has the word asked for, and the shop has none of the others.
      (words === known && (prominent[doc]! & head) !== 0 && has * 2 >= asked);
    if (!sensible) continue;
    docs[count++] = doc;
    const coverage = covered[doc]! / totalWeight;
    scores[doc] = points[doc]! * coverage * coverage * (prominent[doc] === words ? 1 : PROSE_SHARE);
    if (prominent[doc] === known) strong++;
  }
  return { docs: docs.subarray(0, count), strong };
}

function maskOf(bits: boolean[]): number {
  return bits.reduce((mask, isSet, position) => isSet ? mask | 1 << position : mask, 0);
}

function bitCount(mask: number): number {
  let count = 0;
  for (let left = mask; left !== 0; left &= left - 1) count++;
  return count;
}
