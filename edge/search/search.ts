import type { ProductCard } from "../../shared/product.ts";
import { type CategorySummary, type CategoryTree, suggestCategories } from "./categories.ts";
import { readCursor, writeCursor } from "./cursor.ts";
import { SearchError } from "./error.ts";
import { type Filter, filterDocs } from "./filter.ts";
import { matchQuery, scoresOf } from "./match.ts";
import { parseQuery, readQuery } from "./query.ts";
import { Ranking, START } from "./ranking.ts";
import type { Segment } from "./segment.ts";
import { cardAt, IN_CATALOG, IN_SEARCH, IN_STOCK } from "./store/facts.ts";
import type { Arrays } from "./store/layout.ts";

export const SORTS = ["relevance", "price_asc", "price_desc", "newest", "popular"] as const;
type Sort = (typeof SORTS)[number];

export interface SearchRequest {
  query?: string;
  /** The query describes a need in a sentence, rather than naming a product. */
  isDescription?: boolean;
  /** A name, path or slug. Its children count too. */
  category?: string;
  /** In minor units, inclusive. */
  minPrice?: number;
  maxPrice?: number;
  /** True keeps only products in stock; false does not filter. */
  inStock?: boolean;
  sort?: Sort;
  limit: number;
  cursor?: string;
}

export interface SearchResult {
  products: ProductCard[];
  total: number;
  nextCursor?: string;
  /** Paths to try, when nothing matched. */
  suggestedCategories?: string[];
}

export interface Catalog {
  segments: Segment[];
  tree: CategoryTree;
  categories(): CategorySummary[];
}

const MAX_QUERY_LENGTH = 256;
/** With this many strong matches, partial ones would only swell the total. */
const ENOUGH_STRONG_MATCHES = 10;

export function search(catalog: Catalog, request: SearchRequest): SearchResult {
  const { limit, minPrice, maxPrice, inStock = false, sort = "relevance" } = request;
  const text = checkLength(request.query?.trim() ?? "");
  const category = checkLength(request.category?.trim() ?? "");
  const identity = JSON.stringify([text, category, minPrice, maxPrice, inStock, sort]);
  const cursor = request.cursor ? readCursor(request.cursor, identity) : undefined;
  const filter: Filter = {
    flags: (text ? IN_SEARCH : IN_CATALOG) | (inStock ? IN_STOCK : 0),
    categories: category ? findCategory(catalog, category) : undefined,
    minPrice,
    maxPrice,
  };

  const { segments } = catalog;
  const query = text ? parseQuery(text, request.isDescription) : undefined;
  const reading = cursor?.reading ?? readQuery(segments, query?.words ?? []);

  function rank(fullOnly: boolean) {
    // One more than a page, to know whether there is a next.
    const ranking = new Ranking(limit + 1, cursor?.after ?? START);
    const counts = { matched: 0, strong: 0, total: 0 };
    for (const segment of segments) {
      const { arrays, gone } = segment;
      const scores = scoresOf(segment);
      const matches = query && matchQuery(segment, query, reading, fullOnly, inStock);
      if (!matches) scores.fill(0, 0, gone.length);
      const docs = filterDocs(segment, filter, matches?.docs);
      ranking.offer(arrays, docs, sortKeys(sort, arrays, docs, scores));
      counts.matched += matches?.docs.length ?? 0;
      counts.strong += matches?.strong ?? 0;
      counts.total += docs.length;
    }
    return { first: ranking.first, fullOnly, ...counts };
  }

  let ranked = rank(cursor?.fullOnly ?? true);
  // Under a sort, a cheap or new partial match would come before the full ones.
  const enough = sort === "relevance" ? ranked.strong >= ENOUGH_STRONG_MATCHES : ranked.matched > 0;
  const canBePartial = reading.weights.filter((weight) => weight > 0).length > 1;
  if (!cursor && !enough && canBePartial) ranked = rank(false);

  const { first, total, fullOnly } = ranked;
  const page = first.slice(0, limit);
  const result: SearchResult = { products: page.map((at) => cardAt(at.arrays, at.doc)), total };
  const after = page.at(-1);
  if (after && first.length > limit) {
    result.nextCursor = writeCursor({ after, reading, fullOnly }, identity);
  }
  if (total === 0) result.suggestedCategories = suggestCategories(catalog.categories(), text);
  return result;
}

/** The key of each of `docs`, indexed by product. It may overwrite `scores`. */
function sortKeys(
  sort: Sort,
  arrays: Arrays,
  docs: Uint16Array,
  scores: Float64Array,
): Float64Array {
  if (sort === "relevance") return scores;
  if (sort === "newest") return arrays.created;
  if (sort === "popular") return arrays.sales;
  const sign = sort === "price_asc" ? -1 : 1;
  for (let at = 0; at < docs.length; at++) {
    const price = arrays.price[docs[at]!]!;
    scores[docs[at]!] = Number.isNaN(price) ? Number.MIN_SAFE_INTEGER : sign * price;
  }
  return scores;
}

function findCategory({ tree, categories }: Catalog, label: string): string[] {
  const ids = tree.find(label);
  if (ids.length > 0) return ids;
  const paths = suggestCategories(categories(), label).map((path) => JSON.stringify(path));
  const advice = paths.length > 0 ? `Try one of ${paths.join(", ")}.` : "Search without one.";
  throw new SearchError(
    "unknown_category",
    `No category has the name, path or slug ${JSON.stringify(label)}. ${advice}`,
  );
}

function checkLength(text: string): string {
  // Counted in code points, as JSON Schema counts them; each is at most two code units.
  if (text.length <= MAX_QUERY_LENGTH) return text;
  if (text.length <= 2 * MAX_QUERY_LENGTH && [...text].length <= MAX_QUERY_LENGTH) return text;
  throw new SearchError(
    "query_too_long",
    `Cannot search: a query or category is at most ${MAX_QUERY_LENGTH} characters, and this ` +
      `one has ${text.length}.`,
  );
}
