import { stem } from "porter2";
import { hash } from "../store/hash.ts";
import { MINOR_WORDS, VARIANTS } from "./lexicon.ts";
import { isNumber, measureAt } from "./measures.ts";

export interface Word {
  /** A `gram` is a few characters of a script that is written without spaces. */
  kind: "letters" | "number" | "gram";
  /** As written, once folded. A number is without its unit. */
  text: string;
  /** What it is indexed under: a stem, or a number with its unit, as "12oz". */
  term: string;
  /** A measure before its unit was converted. "3M" is a brand as well as 3000 mm. */
  unconverted: string | undefined;
  /** A product need not have it to match: "the", "for". */
  isMinor: boolean;
  /** "Bedding" and "bed", or "quilted" and "quilt", share a stem but seldom a meaning. */
  isParticiple: boolean;
  /** Whether punctuation parts it from the word before. */
  afterBreak: boolean;
}

const UNSPACED_SCRIPTS = [
  "[\\p{sc=Han}々]",
  "[\\p{sc=Katakana}ー]",
  "[\\p{sc=Hiragana}]",
  "[\\p{sc=Hangul}]",
  "[\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]",
];
const UNSPACED = new RegExp(`[${UNSPACED_SCRIPTS.join("")}]`, "v");
const NUMBER = String.raw`\d+(?:[.,\/]\d+)*`;
const BREAK = String.raw`[,;:\(\)\[\]\|–—、。]| - `;
const MARKS = `(?<=\\d ?)(?:"|''?)`;
const PIECES = new RegExp(
  [
    NUMBER,
    `[[\\p{L}\\p{M}]--${UNSPACED.source}]+`,
    ...UNSPACED_SCRIPTS.map((script) => `${script}+`),
    MARKS,
    BREAK,
  ].join("|"),
  "gv",
);
/** The same, several times as fast, for text that is all ASCII. */
const ASCII_PIECES = new RegExp(["[a-z]+", NUMBER, MARKS, BREAK].join("|"), "g");
const NOT_ASCII = /[^\0-~]/;

/** Characters that Unicode does not decompose into the ones that people type for them. */
const PLAIN: Record<string, string> = {
  "ß": "ss",
  "æ": "ae",
  "œ": "oe",
  "ø": "o",
  "ł": "l",
  "đ": "d",
  "ð": "d",
  "þ": "th",
  "ı": "i",
  "ς": "σ",
  "×": "x",
  "⁄": "/",
  "’": "'",
  "‘": "'",
  "′": "'",
  "”": '"',
  "“": '"',
};
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
/** Accents, Hebrew and Arabic vowel points and invisible characters; not Thai or Indic vowels. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\p{DI}]/gu;
/** It is written as part of the word. */
const ARABIC_ARTICLE = /^ال(?=...)/;

/** Text without case, accents or width. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(/\bf(?:ü|u\u0308)r\b/gi, "for") // Without its accent it would be the English "fur".
    .replace(/[™℠]/g, " ")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKD").toLowerCase().replace(OPTIONAL_MARKS, "").normalize("NFC")
    .replace(NOT_PLAIN, (character) => PLAIN[character]!);
}

export function termOf(letters: string): string {
  return VARIANTS.get(letters) ?? stem(letters.replace(ARABIC_ARTICLE, ""));
}

function wordOf(kind: Word["kind"], text: string, term: string, unconverted?: string): Word {
  const isParticiple = kind === "letters" && text !== term && /(?:ings?|ed)$/.test(text);
  const isMinor = MINOR_WORDS.has(text);
  return { kind, text, term, unconverted, isMinor, isParticiple, afterBreak: false };
}

/** Words met lately, by hash. Indexing meets the same ones over and over, and a Map is slower. */
const recent = new Array<Word | undefined>(2 ** 15).fill(undefined);
/** V8 makes a longer word a slice of its text, and keeping it would keep all that text. */
const LONGEST_KEPT = 12;

function lettersWord(text: string): Word {
  const slot = hash(text) & (recent.length - 1);
  const known = recent[slot];
  if (known?.text === text) return known;
  const word = wordOf("letters", text, termOf(text));
  if (text.length <= LONGEST_KEPT) recent[slot] = word;
  return word;
}

/** One word is written in either of the two syllabaries, which lie a fixed distance apart. */
function asKatakana(gram: string): string {
  return gram.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
}

/** A product's text. Unspaced runs give all their grams, as a query may cut them anywhere. */
export function productWords(text: string): Word[] {
  return read(text, (run) => {
    const characters = charactersOf(run);
    return [1, 2, 3].slice(0, gramSize(run)).flatMap((size) => grams(characters, size));
  });
}

let segmenter: Intl.Segmenter | undefined;

/** A query. Unspaced runs are first cut into words, so that those can match in any order. */
export function queryWords(text: string): Word[] {
  return read(text, (run) => {
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    return [...segmenter.segment(run)].flatMap(({ segment }) => {
      const characters = charactersOf(segment);
      return grams(characters, Math.min(characters.length, gramSize(run)));
    });
  });
}

function read(text: string, gramsOf: (run: string) => string[]): Word[] {
  // "l'huile" is two words and "men's" is one.
  const folded = fold(text).replace(/'(?<=[a-z]')(?<!\b(?:[cdjlmnst]|qu|dell|all)')(?=[a-z])/g, "");
  const ascii = !NOT_ASCII.test(folded);
  const pieces = folded.match(ascii ? ASCII_PIECES : PIECES) ?? [];
  const words: Word[] = [];
  let afterBreak = false;

  function push({ kind, text, term, unconverted, isMinor, isParticiple }: Word): void {
    words.push({ kind, text, term, unconverted, isMinor, isParticiple, afterBreak });
    afterBreak = false;
  }

  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at]!;
    if (isNumber(piece)) {
      const { number, term, unconverted, last } = measureAt(pieces, at);
      push(wordOf("number", number, term, unconverted));
      at = last;
    } else if (!ascii && UNSPACED.test(piece)) {
      for (const gram of gramsOf(piece)) push(wordOf("gram", gram, asKatakana(gram)));
    } else if (ascii ? piece >= "a" && piece < "{" : /^[\p{L}\p{M}]/u.test(piece)) {
      push(lettersWord(piece));
    } else {
      afterBreak = true;
    }
  }
  return words;
}

/** Two characters tell words apart where each has a meaning or is a syllable; sounds need three. */
function gramSize(run: string): number {
  return /^[\p{sc=Han}\p{sc=Hangul}]/u.test(run) ? 2 : 3;
}

function charactersOf(run: string): string[] {
  return run.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
}

function grams(characters: string[], size: number): string[] {
  return characters.slice(size - 1).map((_, at) => characters.slice(at, at + size).join(""));
}
