import { type Offer, type Product, skuKey, type Variation } from "../../shared/product.ts";
import { isInStock } from "./card.ts";
import type { CategoryTree } from "./categories.ts";
import { asidesOf, headOf, pairOf } from "./text/phrases.ts";
import { fold, productWords, type Word } from "./text/words.ts";

/** A signal says how a product uses a term: a strength in the low byte, and these flags. */
export const STRENGTH = 0xff;
/** In a field that says what the product is, not only in its prose or its small print. */
export const PROMINENT = 1 << 8;
export const NAME_HEAD = 1 << 9;
export const CATEGORY_HEAD = 1 << 10;
export const AS_PARTICIPLE = 1 << 11;
export const AS_PLAIN = 1 << 12;
/** On a code that only variations which cannot be had go by. */
export const SOLD_OUT = 1 << 13;
/** The head of its name or of a category, and no participle: it says what the product is. */
export const KIND = 1 << 14;
const KEY_SIGNAL = STRENGTH | PROMINENT | AS_PLAIN;

/** Terms that are looked up, not searched. No word has a colon, so none can collide with them. */
export const keys = {
  product: (id: string) => `product:${id}`,
  variation: (id: string) => `variation:${id}`,
  category: (id: string) => `category:${id}`,
  sku: (sku: string) => `sku:${skuKey(sku)}`,
  /** A SKU or GTIN however it is punctuated. A UPC is an EAN without its leading zero. */
  code: (code: string) =>
    `code:${fold(code).replace(/[^\p{L}\p{N}]+/gu, "").replace(/^0+(?=\d{8,}$)/, "")}`,
};

/** BM25F weights. Lengths are set against constants, so no product's signals depend on another. */
const WEIGHTS = {
  name: 3.2,
  brand: 1.6,
  category: 1.3,
  option: 1.3,
  nameAside: 1.2,
  tag: 1,
  attribute: 0.6,
  ancestor: 0.5,
  sku: 0.4,
  prose: 0.35,
};
const SATURATION = 1.5;
const USUAL_NAME_WORDS = 6;
const LONG_NAME_WORDS = 18;
const USUAL_PROSE_WORDS = 80;
/** How much of one field is searched. */
const MAX_FIELD_CHARACTERS = 20_000;

interface Use {
  frequency: number;
  flags: number;
  /** The field it was last seen in, and how often there. */
  field: Word[];
  repeats: number;
}

/** Every term that finds a product, with its signal. Its words are added to `vocabulary`. */
export function signalsOf(
  product: Product,
  tree: CategoryTree,
  vocabulary: Set<string>,
): Map<string, number> {
  const signals = new Map<string, number>();
  if (product.in_search) {
    usesOf(product, tree, vocabulary).forEach(({ frequency, flags }, term) => {
      signals.set(term, flags | Math.ceil(STRENGTH * frequency / (frequency + SATURATION)));
    });
  }
  const addKey = (key: string, flags = 0) => signals.set(key, KEY_SIGNAL | flags);
  addKey(keys.product(product.id));
  for (const { id } of product.variations) addKey(keys.variation(id));
  for (const { id } of product.categories.flatMap(tree.lineage)) addKey(keys.category(id));

  function addCodes({ sku, gtin }: Offer, flags: number): void {
    if (sku) addKey(keys.sku(sku), flags);
    for (const code of [sku, gtin]) if (code) addKey(keys.code(code), flags);
  }
  // The sold-out go first, so that a code which they share with another offer ends up unmarked.
  const canBeHad = (variation: Variation) => variation.offered && isInStock(variation);
  for (const variation of product.variations) {
    if (!canBeHad(variation)) addCodes(variation, SOLD_OUT);
  }
  for (const offer of [product, ...product.variations.filter(canBeHad)]) addCodes(offer, 0);
  signals.delete(keys.code(""));
  return signals;
}

function usesOf(product: Product, tree: CategoryTree, vocabulary: Set<string>): Map<string, Use> {
  const uses = new Map<string, Use>();

  function count(term: string, field: Word[], weight: number, flags: number): void {
    const use = uses.get(term);
    if (!use) return void uses.set(term, { frequency: weight, flags, field, repeats: 1 });
    use.repeats = use.field === field ? use.repeats + 1 : 1;
    use.field = field;
    // A label settles the word's form: a quilt does not go by "quilted" for saying so in its prose.
    if (flags & PROMINENT || !(use.flags & PROMINENT)) use.flags |= flags;
    // Repeats fade fast, so that stuffing a field with a word gains little. In a label, nothing.
    if (use.repeats > 1 && flags & PROMINENT) return;
    use.frequency += weight / (use.repeats * Math.sqrt(use.repeats));
  }

  function add(field: Word[], weigh: (word: Word) => number, flag: (word: Word) => number): void {
    for (let at = 0; at < field.length; at++) {
      const word = field[at]!;
      const flags = flagsOf(word, flag);
      if (!(flags & PROMINENT) && word.isMinor) continue;
      count(word.term, field, weigh(word), flags);
      if (word.kind === "gram") continue;
      if (word.kind === "letters") vocabulary.add(word.text);
      else if (word.text !== word.term) count(word.text, field, weigh(word), flags);
      if (word.unconverted) count(word.unconverted, field, weigh(word), flags);

      const next = field[at + 1];
      const paired = flags & PROMINENT || (word.kind === "number" && next?.kind === "number");
      const pair = paired && pairOf(word, next);
      if (pair && next) count(pair, field, weigh(next), flagsOf(next, flag));
    }
  }

  function addTexts(texts: string[], weight: number, flags: number): void {
    add(wordsOf(texts), () => weight, () => flags);
  }

  const name = wordsOf([product.name]);
  const [head, asides] = [headOf(name), asidesOf(name)];
  const nameNorm = 0.6 + 0.4 * Math.min(name.length, LONG_NAME_WORDS) / USUAL_NAME_WORDS;
  add(
    name,
    (word) => (asides.has(word) ? WEIGHTS.nameAside : WEIGHTS.name) / nameNorm,
    (word) => PROMINENT | (word === head ? NAME_HEAD : 0),
  );

  const lineages = product.categories.map((id) => tree.lineage(id).map(({ name }) => name));
  // "Desks & Tables" names two kinds of thing.
  const kinds = lineages.flatMap(([own]) => own?.split(/[&,/]| and /i) ?? []).map(productWords);
  const kindHeads = new Set(kinds.map(headOf));
  add(
    kinds.flat(),
    () => WEIGHTS.category,
    (word) => PROMINENT | (kindHeads.has(word) ? CATEGORY_HEAD : 0),
  );
  addTexts(lineages.flatMap((lineage) => lineage.slice(1)), WEIGHTS.ancestor, 0);

  const offered = product.variations.filter((variation) => variation.offered);
  addTexts(product.brands, WEIGHTS.brand, PROMINENT);
  addTexts(offeredChoices(product), WEIGHTS.option, PROMINENT);
  addTexts(product.tags, WEIGHTS.tag, PROMINENT);
  addTexts(product.attributes.flatMap(({ values }) => values), WEIGHTS.attribute, 0);
  addTexts([product, ...offered].flatMap(({ sku }) => sku ?? []), WEIGHTS.sku, 0);

  const labels = [...product.attributes, ...product.options].map(({ name }) => name);
  const prose = wordsOf([...labels, product.summary ?? "", product.description ?? ""]);
  const proseWeight = WEIGHTS.prose / (0.6 + 0.4 * prose.length / USUAL_PROSE_WORDS);
  add(prose, () => proseWeight, () => 0);
  return uses;
}

function flagsOf(word: Word, flag: (word: Word) => number): number {
  const flags = flag(word);
  if (word.isParticiple) return flags | AS_PARTICIPLE;
  return flags | AS_PLAIN | (flags & (NAME_HEAD | CATEGORY_HEAD) ? KIND : 0);
}

function wordsOf(texts: string[]): Word[] {
  return texts.length > 0 ? productWords(texts.join("; ").slice(0, MAX_FIELD_CHARACTERS)) : [];
}

/** The option values that some offered variation has. */
function offeredChoices({ options, variations }: Product): string[] {
  return options.flatMap(({ values }, at) => {
    const chosen = new Set(variations.filter((v) => v.offered).map((v) => v.choices[at] ?? null));
    return variations.length === 0 || chosen.has(null) ? values : [...chosen].map(String);
  });
}
