import { Buffer } from "node:buffer";
import { z } from "zod";
import { Alternative, alternativesOf, productsWith, Reach } from "./alternatives.ts";
import { frequencyOf, rarityOf, type Segment } from "./segment.ts";
import { correctionsOf, isDoubtful } from "./spelling.ts";
import { keys } from "./terms.ts";
import { asidesOf, asPair, headOf, joinedTerms, pairOf } from "./text/phrases.ts";
import { fold, queryWords, type Word } from "./text/words.ts";

/** Each word has a bit in a mask, and a weight in the cursor. Later words are ignored. */
const MAX_WORDS = 24;
/** Correcting a word reads the whole vocabulary. */
const MAX_DOUBTED_WORDS = 6;
/** What a cursor has room for. */
const MAX_ALTERNATIVE_BYTES = 160;
const ASIDE_WEIGHT = 0.7;

/** Scores above any that words can earn. */
const CODE_AMONG_WORDS = 2 ** 40;
const CODE = 2 ** 41;
const EXACT_SKU = 2 ** 42;

interface QueryWord {
  word: Word;
  isHead: boolean;
  isAside: boolean;
  /** Its terms when joined to a neighbour. A product with one of these has this word. */
  joined: string[];
}

/** What follows from a query's text alone. */
export interface Query {
  /** The keys under which it, or a part of it, may be a product's code. Best last. */
  codes: [key: string, score: number][];
  /** A described need, which any kind of thing that it mentions may meet. */
  isDescription: boolean;
  words: QueryWord[];
  /** Neighbours as one term, with the positions in `words` of those that are not minor. */
  pairs: { term: string; of: number[] }[];
}

/** What a query takes from the catalog. A cursor carries it, so that scores never shift. */
export const Reading = z.object({
  /** For each word, how much it matters; 0 if no product has it. */
  weights: z.array(z.int().min(0).max(99)).max(MAX_WORDS),
  /** What else to accept for a word, by its position. */
  alternatives: z.array(z.tuple([z.int(), ...Alternative.def.items])),
});
export type Reading = z.infer<typeof Reading>;

/** A budget is for the price filter, and its words would only keep products from matching. */
const BUDGET =
  /\b(?:under|below|over|above|around|less than|up to) (?:\p{Sc} ?[\d.,]+|[\d.,]+ ?(?:\p{Sc}|dollars|euros))/giu;

export function parseQuery(text: string, isDescription = false): Query {
  const all = queryWords(text.replace(BUDGET, ","));
  // "Thé" folds to "the", but was not typed so.
  const accented = text.normalize("NFD").match(/[a-z]+\u0301/gi)?.map(fold);
  const major = all.filter((word) => !word.isMinor || accented?.includes(word.text));
  const [head, asides] = [headOf(all), asidesOf(all)];

  const words: QueryWord[] = [];
  const positionOf = ({ term }: Word) => words.findIndex(({ word }) => word.term === term);
  for (const word of major.length > 0 ? major : all) {
    if (words.length === MAX_WORDS || positionOf(word) >= 0) continue;
    const isHead = word.term === head?.term;
    words.push({ word, isHead, isAside: asides.has(word), joined: asPair(word) });
  }

  const pairs: Query["pairs"] = [];
  for (const [at, first] of all.entries()) {
    const term = pairOf(first, all[at + 1]);
    if (!term || pairs.length === MAX_WORDS || pairs.some((pair) => pair.term === term)) continue;
    const of = [first, all[at + 1]!].map(positionOf).filter((position) => position >= 0);
    pairs.push({ term, of });
    // With a minor word, the joined form is too often another word: "for mat", "to ken".
    if (of.length < 2) continue;
    const joined = joinedTerms(first, all[at + 1]!, term);
    for (const position of of) words[position]!.joined.push(...joined);
  }
  return { codes: codesIn(text), isDescription, words, pairs };
}

function codesIn(text: string): Query["codes"] {
  const parts = text.split(/\s+/).filter((part) => part.length >= 5 && /\d/.test(part));
  return [
    ...parts.map((part): [string, number] => [keys.code(part), CODE_AMONG_WORDS]),
    [keys.code(text), CODE],
    [keys.sku(text), EXACT_SKU],
  ];
}

export function readQuery(segments: Segment[], words: QueryWord[]): Reading {
  const alternatives: Reading["alternatives"] = [];
  let room = MAX_ALTERNATIVE_BYTES;
  let doubts = MAX_DOUBTED_WORDS;

  /** Keeps those that are in use and fit the cursor. Returns how common the commonest is. */
  function accept(position: number, candidates: Alternative[]): number {
    let commonest = 0;
    for (const candidate of candidates) {
      const frequency = productsWith(segments, candidate);
      if (frequency === 0) continue;
      room -= Buffer.byteLength(JSON.stringify([position, ...candidate])) + 1;
      if (room < 0) break;
      alternatives.push([position, ...candidate]);
      commonest = Math.max(commonest, frequency);
    }
    return commonest;
  }

  const weights = words.map(({ word, joined, isAside }, position) => {
    const own = Math.max(...[word.term, ...joined].map((term) => frequencyOf(segments, term)));
    let other = accept(position, alternativesOf(segments, word, joined, words[position + 1]?.word));
    if (other === 0 && isDoubtful(segments, word, joined) && doubts-- > 0) {
      const context = words.map(({ word }) => word.term).toSpliced(position, 1);
      const corrections = correctionsOf(segments, word, own, context);
      other = accept(position, corrections.map((term) => [Reach.anywhere, term]));
    }
    if (own + other === 0) return 0;
    return Math.ceil(rarityOf(segments, Math.max(own, other)) * (isAside ? ASIDE_WEIGHT : 1));
  });
  return { weights, alternatives };
}
