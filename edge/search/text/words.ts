import { stem } from "porter2";
import { LENGTH_UNITS, SMALLER_UNITS, UNITS, VARIANTS } from "./lexicon.ts";
import { remembering } from "./remember.ts";

export interface Word {
  /** A `gram` is a few characters of a script that is written without spaces. */
  kind: "letters" | "number" | "gram";
  /** As written, once folded. A number is without its unit. */
  text: string;
  /** What it is indexed under: a stem, or a number with its unit, as "12oz". */
  term: string;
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
const FRACTION = /^(\d+)\/(2|4|8|16|32|64)$/;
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

function stemOf(letters: string): string {
  return stem(VARIANTS.get(letters) ?? letters.replace(ARABIC_ARTICLE, ""));
}

const rememberedStem = remembering(20_000, stemOf);
/** V8 makes a longer word a slice of its text, and remembering it would keep all that text. */
const LONGEST_REMEMBERED = 12;

export function termOf(letters: string): string {
  return letters.length > LONGEST_REMEMBERED ? stemOf(letters) : rememberedStem(letters);
}

/** One word is written in either of the two syllabaries, which lie a fixed distance apart. */
function asKatakana(gram: string): string {
  return gram.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
}

/** "1 l" and "1000 ml" are one term, and so are "1/2 in" and "0.5 in". */
function measureOf(number: string, unit: string | undefined): string {
  if (!unit) return number;
  const [, above, below] = FRACTION.exec(number) ?? [];
  const amount = below ? Number(above) / Number(below) : Number(number);
  if (Number.isNaN(amount)) return number + unit;
  const [factor, smaller] = SMALLER_UNITS.get(unit) ?? [1, unit];
  return `${Number((amount * factor).toFixed(6))}${smaller}`;
}

/** The unit that the number at `at` takes from the end of its dimensions, as in "60 x 90 cm". */
function sharedUnit(pieces: string[], at: number): string | undefined {
  let last = at;
  while (last < at + 4 && pieces[last + 1] === "x" && isNumber(pieces[last + 2] ?? "")) last += 2;
  const unit = UNITS.get(pieces[last + 1] ?? "");
  return unit && LENGTH_UNITS.has(unit) ? unit : undefined;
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
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at]!;
    if (isNumber(piece)) {
      const number = plainNumber(piece);
      if (pieces[at + 1] === "fl") at++;
      const unit = UNITS.get(pieces[at + 1] ?? "");
      const term = measureOf(number, unit ?? sharedUnit(pieces, at));
      if (unit) at++;
      if (pieces[at + 1] === "x" && isNumber(pieces[at + 2] ?? "")) at++;
      words.push({ kind: "number", text: number, term, afterBreak });
    } else if (!ascii && UNSPACED.test(piece)) {
      for (const gram of gramsOf(piece)) {
        words.push({ kind: "gram", text: gram, term: asKatakana(gram), afterBreak });
        afterBreak = false;
      }
    } else if (ascii ? piece >= "a" && piece < "{" : /^[\p{L}\p{M}]/u.test(piece)) {
      words.push({ kind: "letters", text: piece, term: termOf(piece), afterBreak });
    } else {
      afterBreak = true;
      continue;
    }
    afterBreak = false;
  }
  return words;
}

function isNumber(piece: string): boolean {
  return piece >= "0" && piece < ":";
}

/** "1,000" and "1.000" are 1000, while "1,5" and "1.50" are 1.5. */
function plainNumber(number: string): string {
  if (!/[.,]/.test(number)) return number;
  return number.replace(/(?<!^0)(?:,(?=\d{3}(?!\d))|\.(?=000))/g, "").replace(",", ".")
    .replace(/(\.\d{0,3}?)0{1,2}$/, "$1").replace(/\.$/, "");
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
