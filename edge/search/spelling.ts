import { distance } from "fastest-levenshtein";
import { frequencyOf, type Segment } from "./segment.ts";
import { spanOf } from "./store/postings.ts";
import { LONGEST_WORD, SHORTEST_WORD, wordsLike } from "./store/vocabulary.ts";
import { PROMINENT } from "./terms.ts";
import { termOf, type Word } from "./text/words.ts";

const MAX_CORRECTIONS = 3;
/** A word that the catalog has is doubted only if it is this rare and a neighbour far commoner. */
const RARE = 2;
const COMMONER = 20;
/** A longer word that starts or ends with the typed one ranks after a word one edit away. */
const PART_COST = 1.5;

/** Whether a word may be misspelt: no product goes by it, and at most a couple mention it. */
export function isDoubtful(segments: Segment[], word: Word, joined: string[]): boolean {
  const { kind, text } = word;
  if (kind !== "letters" || text.length < SHORTEST_WORD || text.length > LONGEST_WORD) return false;
  return [word.term, ...joined].every((term) =>
    frequencyOf(segments, term) <= RARE && segments.every(({ arrays }) => {
      const { start, end } = spanOf(arrays, term);
      return !arrays.postingSignals.subarray(start, end).some((signal) => signal & PROMINENT);
    })
  );
}

/** The terms that a shopper may have meant by a word that only `frequency` products have. */
export function correctionsOf(segments: Segment[], word: Word, frequency: number): string[] {
  const { text } = word;
  const edits = text.length >= 8 && frequency === 0 ? 2 : 1;

  const candidates = segments
    .flatMap(({ arrays }) => wordsLike(arrays, text, edits))
    .flatMap((known) => {
      const cost = editsBetween(text, known, edits) ??
        (frequency === 0 && isPartOf(segments, text, known) ? PART_COST : undefined);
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
function editsBetween(typed: string, known: string, most: number): number | undefined {
  if (isSwap(typed, known)) return 1;
  if (typed.length < 4) return undefined;
  const apart = distance(typed, known);
  const sameStart = typed[0] === known[0] || (typed.length >= 7 && apart === 1);
  const shortChange = typed.length === 4 && known.length <= 4 && !/(.)\1/.test(typed);
  return apart <= most && sameStart && !shortChange ? apart : undefined;
}

/** "Sweat" is part of "sweatshirt" and "Tasse" of "Kaffeetasse", but "table" not of "portable". */
function isPartOf(segments: Segment[], typed: string, known: string): boolean {
  if (typed.length < 4) return false;
  if (known.startsWith(typed)) return typed.length > 4 || known.length <= typed.length + 2;
  const start = known.slice(0, -typed.length);
  return known.endsWith(typed) && start.length >= 4 && frequencyOf(segments, termOf(start)) > 0;
}

function isSwap(typed: string, known: string): boolean {
  if (typed.length !== known.length || typed === known) return false;
  let at = 0;
  while (typed[at] === known[at]) at++;
  return typed[at] === known[at + 1] && typed[at + 1] === known[at] &&
    typed.slice(at + 2) === known.slice(at + 2);
}
