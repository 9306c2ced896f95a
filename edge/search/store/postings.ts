/**
 * The inverted index. A term is known by its hash alone, in an open-addressed table whose slots
 * hold its number plus one. Its postings are the products ("docs") that have it, with signals.
 */
import { Column } from "./column.ts";
import { hash } from "./hash.ts";
import { repeat } from "../../pace.ts";
import type { Arrays } from "./layout.ts";

/** Where a term's postings lie in `postingDocs` and `postingSignals`. */
interface Span {
  start: number;
  end: number;
}

const NOWHERE: Span = { start: 0, end: 0 };

export function spanOf({ termSlots, termHashes, postingStarts }: Arrays, term: string): Span {
  const number = termSlots[slotOf(termSlots, hash(term), (at) => termHashes[at]!)]!;
  return number ? { start: postingStarts[number - 1]!, end: postingStarts[number]! } : NOWHERE;
}

export function docsWith(arrays: Arrays, term: string): Uint16Array {
  const { start, end } = spanOf(arrays, term);
  return arrays.postingDocs.subarray(start, end);
}

/** The slot that holds a hash, or the empty one where it belongs. */
function slotOf(slots: Uint32Array, wanted: number, hashAt: (term: number) => number): number {
  const mask = slots.length - 1;
  let slot = (wanted >>> 0) & mask;
  while (slots[slot] && hashAt(slots[slot]! - 1) !== wanted) slot = (slot + 1) & mask;
  return slot;
}

export function postingsWriter() {
  let slots = new Uint32Array(64);
  const hashes = new Column(Float64Array);
  const counts = new Column(Uint32Array);
  const hashAt = (term: number) => hashes.get(term);
  // Postings arrive product by product, and are regrouped by term at the end.
  const terms = new Column(Uint32Array);
  const signals = new Column(Uint16Array);
  const docEnds = new Column(Uint32Array);

  async function grow(): Promise<void> {
    slots = new Uint32Array(slots.length * 2);
    await repeat(hashes.length, (term) => slots[slotOf(slots, hashAt(term), hashAt)] = term + 1);
  }

  function post(signal: number, text: string): void {
    const termHash = hash(text);
    const slot = slotOf(slots, termHash, hashAt);
    if (!slots[slot]) {
      hashes.push(termHash);
      counts.push(0);
      slots[slot] = hashes.length;
    }
    const term = slots[slot]! - 1;
    counts.set(term, counts.get(term) + 1);
    terms.push(term);
    signals.push(signal);
  }

  return {
    async add(signalsByTerm: Map<string, number>): Promise<void> {
      while (hashes.length + signalsByTerm.size > slots.length * 0.7) await grow();
      signalsByTerm.forEach(post);
      docEnds.push(terms.length);
    },
    lengths: () => ({
      termSlots: slots.length,
      termHashes: hashes.length,
      postingStarts: hashes.length + 1,
      postingDocs: terms.length,
      postingSignals: terms.length,
    }),
    async moveTo(arrays: Arrays): Promise<void> {
      const { postingStarts, postingDocs, postingSignals } = arrays;
      arrays.termSlots.set(slots);
      await hashes.moveTo(arrays.termHashes);
      // Entry `term + 1` begins at the term's start and, as its postings land, moves to its end.
      await repeat(counts.length - 1, (term) => {
        postingStarts[term + 2] = postingStarts[term + 1]! + counts.get(term);
      });
      let doc = 0;
      await repeat(terms.length, (posting) => {
        while (posting === docEnds.get(doc)) doc++;
        const at = postingStarts[terms.take(posting) + 1]!++;
        postingDocs[at] = doc;
        postingSignals[at] = signals.take(posting);
      });
    },
  };
}
