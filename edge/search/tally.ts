/** Adds up, one word at a time, what each product of a segment has of a query. */
import { flagsNeeded, termsOf } from "./alternatives.ts";
import type { Query, Reading } from "./query.ts";
import { scratch } from "./segment.ts";
import { spanOf } from "./store/postings.ts";
import type { Arrays } from "./store/layout.ts";
import { AS_PARTICIPLE, AS_PLAIN, CATEGORY_HEAD, NAME_HEAD, PROMINENT, STRENGTH } from "./terms.ts";

/** Added to a word's strength (at most 255) where it says what the product is. */
const NAME_HEAD_BONUS = 64;
const CATEGORY_HEAD_BONUS = 40;
/** The share of that bonus for a word that is not the query's own head. */
const OTHER_WORD_SHARE = 0.5;
const OTHER_FORM_SHARE = 0.7;
const ALTERNATIVE_SHARE = 0.6;
const ADJACENCY_SHARE = 0.2;
/** Points are whole numbers, so that a score is exactly the same whenever it is worked out. */
const WHOLE = 100;

const buffers = scratch((size) => ({
  /** The products that have any of the words. The other arrays are indexed by product. */
  docs: new Uint16Array(size),
  /** Masks of the words that it has: anywhere, prominently, and as its head. */
  found: new Int32Array(size),
  prominent: new Int32Array(size),
  heads: new Int32Array(size),
  /** The summed weights of those words. */
  covered: new Int32Array(size),
  points: new Int32Array(size),
  /** The points it has for the current word, which counts once, in its best spelling. */
  best: new Int32Array(size),
}));

/** It holds until the next tally is made. */
type Tally = ReturnType<typeof buffers> & { count: number };

interface WantedWord {
  weight: number;
  isHead: boolean;
  isParticiple: boolean;
  /** "Quilted" says what a thing is like, so a quilt gains nothing by being one. */
  isQuality?: boolean;
  /** The terms that stand for it, each with the share of the points it earns and the flags it needs. */
  terms: { term: string; share: number; needs: number }[];
}

/** With `fullOnly`, only the products that have the rarest word are followed, which is far faster. */
export function tallyWords(arrays: Arrays, words: WantedWord[], fullOnly: boolean): Tally {
  const size = arrays.flags.length;
  const { docs, found, prominent, heads, covered, points, best } = buffers(size);
  const tally = { docs, found, prominent, heads, covered, points, best, count: 0 };
  found.fill(0, 0, size);
  let required = 0;
  for (const word of words.toSorted((a, b) => b.weight - a.weight)) {
    if (word.weight === 0) break;
    const bit = 1 << words.indexOf(word);
    for (const spelling of word.terms) addTerm(tally, arrays, word, spelling, bit, required);
    if (fullOnly) required |= bit;
  }
  return tally;
}

export function tallyQuery(
  arrays: Arrays,
  query: Query,
  { weights, alternatives }: Reading,
  fullOnly: boolean,
): Tally {
  const words = query.words.map(({ word, joined, isHead }, position) => {
    const terms = [word.term, ...joined].map((term) => ({ term, share: 1, needs: 0 }));
    if (word.unconverted) {
      terms[0]!.share = ALTERNATIVE_SHARE;
      terms.push({ term: word.unconverted, share: 1, needs: 0 });
    }
    for (const [of, reach, text] of alternatives) {
      if (of !== position) continue;
      const needs = flagsNeeded(reach);
      for (const term of termsOf(arrays, [reach, text])) {
        terms.push({ term, share: ALTERNATIVE_SHARE, needs });
      }
    }
    const { isParticiple, text } = word;
    const isQuality = isParticiple && text.endsWith("ed");
    return { weight: weights[position] ?? 0, isHead, isParticiple, isQuality, terms };
  });
  const tally = tallyWords(arrays, words, fullOnly);
  for (const { term, of } of query.pairs) {
    const weight = of.reduce((sum, position) => sum + words[position]!.weight, 0);
    addBonus(tally, arrays, term, Math.round(WHOLE * ADJACENCY_SHARE * weight));
  }
  return tally;
}

/** Credits the word at `bit` to those of a term's products that have the `required` words. */
function addTerm(
  tally: Tally,
  arrays: Arrays,
  { weight, isHead, isParticiple, isQuality }: WantedWord,
  { term, share, needs }: WantedWord["terms"][number],
  bit: number,
  required: number,
): void {
  const { docs, found, prominent, heads, covered, points, best } = tally;
  const { postingDocs, postingSignals } = arrays;
  const { start, end } = spanOf(arrays, term);
  const form = isParticiple ? AS_PARTICIPLE : AS_PLAIN;
  const sameForm = Math.round(WHOLE * weight * share) | 0;
  const otherForm = Math.round(sameForm * OTHER_FORM_SHARE) | 0;
  const nameBonus = NAME_HEAD_BONUS * (isHead ? 1 : OTHER_WORD_SHARE) | 0;
  const categoryBonus = CATEGORY_HEAD_BONUS * (isHead ? 1 : OTHER_WORD_SHARE) | 0;
  let count = tally.count;

  for (let at = start; at < end; at++) {
    const doc = postingDocs[at]!;
    const before = found[doc]!;
    if ((before & required) !== required) continue;
    const signal = postingSignals[at]!;
    if ((signal & needs) !== needs) continue;
    const bonus = (signal & NAME_HEAD ? nameBonus : 0) +
      (signal & CATEGORY_HEAD ? categoryBonus : 0);
    const earned = signal & form
      ? ((signal & STRENGTH) + bonus) * sameForm
      : ((signal & STRENGTH) + (isQuality ? 0 : bonus)) * otherForm;
    const prominentBit = signal & PROMINENT ? bit : 0;
    const headBit = bonus ? bit : 0;

    found[doc] = before | bit;
    if (before === 0) {
      docs[count++] = doc;
      prominent[doc] = prominentBit;
      heads[doc] = headBit;
      covered[doc] = weight;
      points[doc] = best[doc] = earned;
      continue;
    }
    prominent[doc]! |= prominentBit;
    heads[doc]! |= headBit;
    if (!(before & bit)) {
      covered[doc]! += weight;
      best[doc] = 0;
    }
    if (earned > best[doc]!) {
      points[doc]! += earned - best[doc]!;
      best[doc] = earned;
    }
  }
  tally.count = count;
}

function addBonus({ points }: Tally, arrays: Arrays, term: string, factor: number): void {
  const { postingDocs, postingSignals } = arrays;
  const { start, end } = spanOf(arrays, term);
  for (let at = start; at < end; at++) {
    points[postingDocs[at]!]! += (postingSignals[at]! & STRENGTH) * factor;
  }
}
