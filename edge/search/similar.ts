import type { Product } from "../../shared/product.ts";
import { filterDocs } from "./filter.ts";
import { scoresOf } from "./match.ts";
import { parseQuery } from "./query.ts";
import { Ranking, START } from "./ranking.ts";
import { frequencyOf, rarityOf, type Segment } from "./segment.ts";
import { productAt } from "./store/archive.ts";
import { IN_CATALOG, IN_STOCK } from "./store/facts.ts";
import { docsWith } from "./store/postings.ts";
import { tallyWords } from "./tally.ts";
import { keys } from "./terms.ts";

const MAX_CATEGORIES = 6;
const MAX_LABEL_CHARACTERS = 256;
/** The word for what a thing is counts for more than its colour or its model name. */
const HEAD_FACTOR = 2;

/** Products that share its categories, or the words of its name, brands and tags. Closest first. */
export function similar(segments: Segment[], product: Product, limit: number): Product[] {
  const labels = [product.name, ...product.brands, ...product.tags].join("; ");
  const { words } = parseQuery(labels.slice(0, MAX_LABEL_CHARACTERS));
  const wanted = [
    ...words.map(({ word, isHead }) => ({ ...word, isHead })),
    ...product.categories.slice(0, MAX_CATEGORIES)
      .map((id) => ({ term: keys.category(id), isHead: false, isParticiple: false })),
  ].map(({ term, isHead, isParticiple }) => ({
    weight: rarityOf(segments, frequencyOf(segments, term)) * (isHead ? HEAD_FACTOR : 1),
    isHead,
    isParticiple,
    terms: [{ term, share: 1, needs: 0 }],
  }));

  const ranking = new Ranking(limit, START);
  for (const segment of segments) {
    const { arrays } = segment;
    const { docs, count, prominent, points } = tallyWords(arrays, wanted, false);
    for (const itself of docsWith(arrays, keys.product(product.id))) prominent[itself] = 0;
    const alike = docs.subarray(0, count).filter((doc) => prominent[doc] !== 0);
    const scores = scoresOf(segment);
    for (const doc of alike) scores[doc] = points[doc]!;
    ranking.offer(arrays, filterDocs(segment, { flags: IN_CATALOG | IN_STOCK }, alike), scores);
  }
  return ranking.first.map(({ arrays, doc }) => productAt(arrays, doc));
}
