/** The catalog's words as they are written, for correcting a query's spelling. */
import { Buffer } from "node:buffer";
import { Column, Lists } from "./column.ts";
import { repeat } from "../../pace.ts";
import { type Arrays, textAt } from "./layout.ts";

export const SHORTEST_WORD = 3;
export const LONGEST_WORD = 30;
/** With the filters below, this keeps a look-up quick in any catalog. */
const MAX_CANDIDATES = 2000;

export async function vocabularyColumns(vocabulary: Set<string>) {
  const words = new Lists(Uint8Array);
  const wordLetters = new Column(Uint32Array);
  const wordLengths = new Column(Uint8Array);
  const remaining = vocabulary.values();
  await repeat(vocabulary.size, () => {
    const word = remaining.next().value!;
    if (word.length < SHORTEST_WORD || word.length > LONGEST_WORD) return;
    words.add(Buffer.from(word));
    wordLetters.push(lettersOf(word));
    wordLengths.push(word.length);
  });
  return { words: words.values, wordStarts: words.starts, wordLetters, wordLengths };
}

/** Words that, going by their lengths and letters, may be within `edits` of `word` or contain it. */
export function wordsLike(arrays: Arrays, word: string, edits: number): string[] {
  const { words, wordStarts, wordLetters, wordLengths } = arrays;
  const letters = lettersOf(word);
  const near: number[] = [];
  const longer: number[] = [];
  for (let at = 0; at < wordLetters.length; at++) {
    const missing = letters & ~wordLetters[at]!;
    if (!hasAtMostBits(missing, edits)) continue;
    const extra = wordLengths[at]! - word.length;
    if (Math.abs(extra) <= edits && hasAtMostBits(wordLetters[at]! & ~letters, edits)) {
      near.push(at);
    } else if (missing === 0 && extra > 0) longer.push(at);
  }
  return near.concat(longer).slice(0, MAX_CANDIDATES).map((at) => textAt(words, wordStarts, at));
}

/** One bit for each letter in the word. Other alphabets share the same 32 bits. */
function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << word.charCodeAt(at);
  return letters;
}

function hasAtMostBits(bits: number, most: number): boolean {
  for (let left = most; left > 0; left--) bits &= bits - 1;
  return bits === 0;
}
