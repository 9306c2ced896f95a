import { distance } from "fastest-levenshtein";
import { productsWith, Reach } from "./alternatives.ts";
import { frequencyOf, type Segment } from "./segment.ts";
import { spanOf } from "./store/postings.ts";
import type { Arrays } from "./store/layout.ts";
import { LONGEST_WORD, SHORTEST_WORD, wordsLike } from "./store/vocabulary.ts";
import { PROMINENT } from "./terms.ts";
import { isMeantAsTyped } from "./text/everyday.ts";
import { termOf, type Word } from "./text/words.ts";

const MAX_CORRECTIONS = 3;
/** A word that the catalog has is doubted only if it is this rare and a neighbour far commoner. */
const RARE = 2;
const COMMONER = 20;
/** A longer word that starts or ends with the typed one ranks after a word one edit away. */
const PART_COST = 1.5;
/** "Portable" and "flooring" end in a suffix, not in a table and a ring. */
const SUFFIX = /(?:[ai]ble|ing|ion|ment|[ln]ess)s?$/;

/** Whether a word may be misspelt: no product goes by it, and at most a couple mention it. */
export function isDoubtful(segments: Segment[], word: Word, joined: string[]): boolean {
  const { kind, text } = word;
  if (kind !== "letters" || text.length < SHORTEST_WORD || text.length > LONGEST_WORD) return false;
  return [word.term, ...joined]
    .every((term) => frequencyOf(segments, term) <= RARE && !isLabel(segments, term));
}

/**
 * The terms that a shopper may have meant by a word that only `frequency` products have. `context`
 * holds the terms of the query's other words.
 */
export function correctionsOf(
  segments: Segment[],
  word: Word,
  frequency: number,
  context: string[],
): string[] {
  const { text } = word;
  const edits = text.length >= 8 && frequency === 0 ? 2 : 1;
  const isMeant = isMeantAsTyped(text);

  function costOf(known: string): number | undefined {
    if (!isMeant) {
      if (isSwap(text, known)) return 1;
      const apart = editsBetween(text, known);
      if (apart <= edits && (!isShortChange(text, known) || fitsContext(known))) return apart;
    }
    if (frequency > 0) return undefined;
    const isPart = (!isMeant && isStartOf(text, known)) || isEndOf(segments, text, known);
    return isPart ? PART_COST : undefined;
  }

  function fitsContext(known: string): boolean {
    const term = termOf(known);
    return context.some((other) => segments.some(({ arrays }) => goTogether(arrays, term, other)));
  }

  const candidates = [...new Set(segments.flatMap(({ arrays }) => wordsLike(arrays, text, edits)))]
    .flatMap((known) => {
      const cost = costOf(known);
      if (cost === undefined) return [];
      const term = termOf(known);
      return [{ term, cost, found: frequencyOf(segments, term) }];
    })
    .filter(({ term, found }) => term !== word.term && found > frequency * COMMONER)
    .sort((a, b) => a.cost - b.cost || b.found - a.found);
  const closest = candidates.filter(({ cost }) => cost === candidates[0]?.cost);
  return [...new Set(closest.map(({ term }) => term))].slice(0, MAX_CORRECTIONS);
}

/** People seldom mistype a first letter, so only a long word may differ there. */
function editsBetween(typed: string, known: string): number {
  if (typed[0] === known[0]) return distance(typed, known);
  return typed.length >= 8 && distance(typed, known) === 1 ? 1 : Infinity;
}

/** The shorter a word, the likelier that one edit makes another: "fod" is food, fog or pod. */
function isShortChange(typed: string, known: string): boolean {
  return typed.length < 4 || (typed.length === 4 && known.length <= 4 && !/(.)\1/.test(typed));
}

function isSwap(typed: string, known: string): boolean {
  if (typed.length !== known.length || typed === known) return false;
  let at = 0;
  while (typed[at] === known[at]) at++;
  return typed[at] === known[at + 1] && typed[at + 1] === known[at] &&
    typed.slice(at + 2) === known.slice(at + 2);
}

/** As "sweat" is of "sweatshirt". */
function isStartOf(typed: string, known: string): boolean {
  return known.startsWith(typed) && (typed.length > 4 || (typed.length === 4 && known.length <= 6));
}

/** As "melon" is of "watermelon". Where a part is short, the first must be a word of the catalog. */
function isEndOf(segments: Segment[], typed: string, known: string): boolean {
  const start = known.slice(0, -typed.length);
  if (!known.endsWith(typed) || typed.length < 4 || start.length < 4) return false;
  if (frequencyOf(segments, termOf(start)) > 0) return true;
  return typed.length > 4 && start.length > 4 && !SUFFIX.test(typed) &&
    isLabel(segments, termOf(known));
}

/** Whether some product goes by a term. */
function isLabel(segments: Segment[], term: string): boolean {
  return productsWith(segments, [Reach.inLabels, term]) > 0;
}

/** Whether some product goes by both terms. Postings are in order of product. */
function goTogether(arrays: Arrays, term: string, other: string): boolean {
  const { postingDocs: docs, postingSignals: signals } = arrays;
  const [first, second] = [spanOf(arrays, term), spanOf(arrays, other)];
  for (let at = first.start, next = second.start; at < first.end && next < second.end;) {
    if (docs[at] === docs[next] && signals[at]! & signals[next]! & PROMINENT) return true;
    if (docs[at]! < docs[next]!) at++;
    else next++;
  }
  return false;
}
