/** Other words that a catalog has for one of a query's: plurals, compounds and synonyms. */
import { Buffer } from "node:buffer";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { frequencyOf, type Segment } from "./segment.ts";
import { spanOf } from "./store/postings.ts";
import { type Arrays, textAt } from "./store/layout.ts";
import { KIND, PROMINENT } from "./terms.ts";
import {
  bareNoun,
  type Language,
  LANGUAGES,
  otherNumbers,
  withoutSpeltUmlauts,
} from "./text/languages.ts";
import { pairOf } from "./text/phrases.ts";
import { synonymsOf } from "./text/synonyms.ts";
import { termOf, type Word } from "./text/words.ts";

/** Where an alternative counts. They are numbers, to be short in a cursor. */
export const Reach = { anywhere: 0, inLabels: 1, endingLabels: 2, asKind: 3 } as const;

/** A term or, with the reach `endingLabels`, the end of a compound as it is written. */
export const Alternative = z.tuple([z.enum(Reach), z.string()]);
export type Alternative = z.infer<typeof Alternative>;

/** A catalog is in a language if its markers occur once for every so many products. */
const PRODUCTS_PER_MARKER = 10;
/** And if this many different ones recur. Fewer may be chance, and one product may be foreign. */
const FEWEST_MARKERS = 4;
/** Either part of a compound has at least this many letters: "Reis" is no kind of "Eis". */
const SHORTEST_PART = 3;
const REMEMBERED_ENDINGS = 256;

/** Those that `word`, or a term that it forms with a neighbour, may have. Not all are in use. */
export function alternativesOf(
  segments: Segment[],
  word: Word,
  joined: string[],
  next: Word | undefined,
): Alternative[] {
  if (word.kind === "number") return [];
  if (word.kind === "gram") {
    const noun = bareNoun(word.text);
    return noun ? [[Reach.inLabels, noun]] : [];
  }
  const languages = languagesOf(segments);
  const alternatives: Alternative[] = [];
  const forms = otherNumbers(word.text, languages);
  if (languages.some(({ compounds }) => compounds)) {
    const plain = withoutSpeltUmlauts(word.text);
    if (plain !== word.text) forms.push(plain, ...otherNumbers(plain, languages));
    for (const ending of new Set([word.text, ...forms])) {
      if (ending.length >= SHORTEST_PART) alternatives.push([Reach.endingLabels, ending]);
    }
  } else {
    // Not beside those languages, which share words with English: a German "Tee" is no T-shirt.
    alternatives.push(...synonymsFor(word, joined, next));
  }
  if (forms.length === 0) return alternatives;
  // Plurals go first, as a cursor may not have room for all.
  for (const term of new Set(forms.map(termOf))) {
    if (term !== word.term) alternatives.unshift([Reach.anywhere, term]);
  }
  return alternatives;
}

function synonymsFor(word: Word, joined: string[], next: Word | undefined): Alternative[] {
  const synonyms = synonymsOf(word.text, joined);
  if (!synonyms) return [];
  const { areKinds, terms, words } = synonyms;
  if (!areKinds) return terms.map((term) => [Reach.inLabels, term]);
  const phrases = words.flatMap((synonym) => pairOf(synonym, next) ?? []);
  return [...phrases, ...terms].map((term) => [Reach.asKind, term]);
}

/** The flags that a product's signal must have for an alternative to count. */
export function flagsNeeded(reach: Alternative[0]): number {
  if (reach === Reach.anywhere) return 0;
  return reach === Reach.asKind ? KIND : PROMINENT;
}

/** About how many products an alternative finds. */
export function productsWith(segments: Segment[], alternative: Alternative): number {
  if (alternative[0] === Reach.anywhere) return frequencyOf(segments, alternative[1]);
  const needs = flagsNeeded(alternative[0]);
  let count = 0;
  for (const { arrays } of segments) {
    for (const term of termsOf(arrays, alternative)) {
      const { start, end } = spanOf(arrays, term);
      for (let at = start; at < end; at++) if (arrays.postingSignals[at]! & needs) count++;
    }
  }
  return count;
}

/** The terms that an alternative stands for in one segment. */
export function termsOf(arrays: Arrays, [reach, text]: Alternative): string[] {
  if (reach !== Reach.endingLabels) return [text];
  const known = knownCompounds.get(arrays) ?? new LRUCache({ max: REMEMBERED_ENDINGS });
  const terms = known.get(text) ?? compoundsEndingIn(arrays, text);
  knownCompounds.set(arrays, known.set(text, terms));
  return terms;
}

/** Finding them reads a segment's whole vocabulary, and one search asks up to three times. */
const knownCompounds = new WeakMap<Arrays, LRUCache<string, string[]>>();

function compoundsEndingIn({ words, wordStarts }: Arrays, ending: string): string[] {
  const bytes = Buffer.from(ending);
  const terms: string[] = [];
  for (let at = 0; at + 1 < wordStarts.length; at++) {
    const start = wordStarts[at + 1]! - bytes.length;
    if (start - wordStarts[at]! < SHORTEST_PART) continue;
    let same = 0;
    while (same < bytes.length && words[start + same] === bytes[same]) same++;
    if (same === bytes.length) terms.push(termOf(textAt(words, wordStarts, at)));
  }
  return terms;
}

const knownLanguages = new WeakMap<Segment[], Language[]>();

/** An English catalog has none, so "printer" is not taken for a plural of "print". */
function languagesOf(segments: Segment[]): Language[] {
  let languages = knownLanguages.get(segments);
  if (!languages) {
    const size = segments.reduce((sum, { gone }) => sum + gone.length, 0);
    languages = LANGUAGES.filter(({ markers }) => {
      const uses = [...markers].map((marker) => frequencyOf(segments, termOf(marker)));
      if (uses.filter((count) => count > 1).length < FEWEST_MARKERS) return false;
      // The commonest may be chance, as "MIT" is in a bookshop.
      const others = uses.reduce((sum, count) => sum + count) - Math.max(...uses);
      return others * PRODUCTS_PER_MARKER > size;
    });
    knownLanguages.set(segments, languages);
  }
  return languages;
}
