import { ACCESSORY_LINKS, NEVER_HEADS, PARTICLE_VERBS, PHRASE_LINKS } from "./lexicon.ts";
import { termOf, type Word } from "./words.ts";

/** The word that says what a thing is: "table" in "oak coffee table with drawers, large". */
export function headOf(words: Word[]): Word | undefined {
  let head: Word | undefined;
  for (const word of words) {
    const isLink = PHRASE_LINKS.has(word.text) && !PARTICLE_VERBS.has(head?.text ?? "");
    if (head && (word.afterBreak || isLink)) break;
    if (canBeHead(word)) head = word;
  }
  return head;
}

function canBeHead({ kind, text, isMinor }: Word): boolean {
  if (kind === "number" || isMinor || NEVER_HEADS.has(text)) return false;
  return kind === "gram" ? /\p{sc=Han}/u.test(text) : text.length > 1;
}

/** The words that name something else: "drawers" in "table with drawers, large". */
export function asidesOf(words: Word[]): Set<Word> {
  const asides = new Set<Word>();
  let aside = false;
  for (const [at, word] of words.entries()) {
    if (word.afterBreak) aside = false;
    if (aside) asides.add(word);
    if (at > 0 && ACCESSORY_LINKS.has(word.text)) aside = true;
  }
  return asides;
}

/**
 * The term of two neighbours written as one. It lets "book shelf" and "bookshelf" find each other,
 * and shows that a product has two of a query's words side by side. Numbers join as "2x4".
 */
export function pairOf(first: Word, second: Word | undefined): string | undefined {
  if (!second || second.afterBreak) return undefined;
  if (first.kind === "number" && second.kind === "number") return `${first.text}x${second.text}`;
  const joined = termOf(first.text + second.text);
  // The stemmer takes the ends of "cottontable" and "cottontent" for suffixes, and makes them one.
  const isWhole =
    joined.length >= first.text.length + Math.min(second.term.length, second.text.length) - 1;
  return isWhole || second.kind !== "letters" ? joined : first.text + second.term;
}

/** The terms that two neighbours of a query may have in a product: as a pair, and as one word. */
export function joinedTerms(first: Word, second: Word, pair: string): string[] {
  const solid = second.kind === "letters" ? termOf(first.text + second.text) : pair;
  return solid === pair ? [pair] : [pair, solid];
}

/** The pair that a word would be, if it were two and the stemmer had cut into the second. */
export function asPair({ kind, text, term }: Word): string[] {
  if (kind !== "letters" || text.length - term.length < 2) return [];
  const pair = text.replace(/e?s?$/, "");
  return pair === term ? [] : [pair];
}
