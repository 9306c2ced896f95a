import { distance } from "fastest-levenshtein";
import { frequencyOf, type Segment } from "./segment.ts";
import { LONGEST_WORD, wordsLike } from "./store/vocabulary.ts";
import { termOf, type Word } from "./text/words.ts";

const MAX_CORRECTIONS = 3;
/** A word that the catalog has is doubted only if it is this rare and a neighbour far commoner. */
const RARE = 2;
const COMMONER = 20;
/** A longer word that starts or ends with the typed one ranks after a word one edit away. */
const PART_COST = 1.5;

/** Whether a word finds so little that it may be misspelt. */
export function isDoubtful({ kind, text }: Word, frequency: number): boolean {
  return kind === "letters" && frequency <= RARE && text.length >= 3 && text.length <= LONGEST_WORD;
}

/** The terms that a shopper may have meant by a word that only `frequency` products have. */
export function correctionsOf(segments: Segment[], word: Word, frequency: number): string[] {
  const { text } = word;
  const edits = text.length >= 8 && frequency === 0 ? 2 : 1;

  const candidates = segments
    .flatMap(({ arrays }) => wordsLike(arrays, text, edits))
    .flatMap((known) => {
      const cost = costOf(text, known, edits);
      if (cost === undefined) return [];
      const term = termOf(known);
      return [{ term, cost, found: frequencyOf(segments, term) }];
    })
    .filter(({ term, found }) => term !== word.term && found > frequency * COMMONER)
    .sort((a, b) => a.cost - b.cost || b.found - a.found);
  const closest = candidates.filter(({ cost }) => cost === candidates[0]?.cost);
  return [...new Set(closest.map(({ term }) => term))].slice(0, MAX_CORRECTIONS);
}

/** The shorter a word, the likelier that a changed letter makes another: "sofa" is not "soda". */
function costOf(typed: string, known: string, edits: number): number | undefined {
  if (isSwap(typed, known)) return 1;
  if (typed.length < 4) return undefined;
  const apart = distance(typed, known);
  const sameStart = typed[0] === known[0] || (typed.length >= 7 && apart === 1);
  const shortChange = typed.length === 4 && known.length <= 4 && !/(.)\1/.test(typed);
  if (apart <= edits && sameStart && !shortChange) return apart;
  // "Sweat" for "sweatshirt", "Tasse" for "Kaffeetasse".
  const isEnding = known.endsWith(typed) && known.length >= typed.length + 3;
  return known.startsWith(typed) || isEnding ? PART_COST : undefined;
}

function isSwap(typed: string, known: string): boolean {
  if (typed.length !== known.length || typed === known) return false;
  let at = 0;
  while (typed[at] === known[at]) at++;
  return typed[at] === known[at + 1] && typed[at + 1] === known[at] &&
    typed.slice(at + 2) === known.slice(at + 2);
}
