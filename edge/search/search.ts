import type { ProductCard } from "../../shared/product.ts";
import { type CategorySummary, type CategoryTree, suggestCategories } from "./categories.ts";
import { type Cursor, readCursor, writeCursor } from "./cursor.ts";
import { SearchError } from "./error.ts";
import { type Filter, filterDocs } from "./filter.ts";
import { codesIn, matchQuery, scoresOf } from "./match.ts";
import { parseQuery, readQuery } from "./query.ts";
import { Ranking, START } from "./ranking.ts";
import type { Segment } from "./segment.ts";
import { cardAt, IN_CATALOG, IN_SEARCH, IN_STOCK } from "./store/facts.ts";
import type { Arrays } from "./store/snapshot.ts";

export const SORTS = ["relevance", "price_asc", "price_desc", "newest", "popular"] as const;
type Sort = (typeof SORTS)[number];

export interface SearchRequest {
  query?: string;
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

  // One more than a page, to know whether there is a next.
  const ranking = new Ranking(limit + 1, cursor?.after ?? START);
  let total = 0;
  function rank(segment: Segment, matched?: Uint32Array): void {
    const docs = filterDocs(segment, filter, matched);
    const scores = scoresOf(segment);
    if (!matched) scores.fill(0, 0, segment.gone.length);
    ranking.offer(segment.arrays, docs, sortKeys(sort, segment.arrays, docs, scores));
    total += docs.length;
  }

  let choices: Choices = { reading: { weights: [], corrections: [] }, fullOnly: false };
  if (text) choices = rankMatches(catalog.segments, text, sort, cursor, rank);
  else for (const segment of catalog.segments) rank(segment);

  const page = ranking.first.slice(0, limit);
  const result: SearchResult = { products: page.map((at) => cardAt(at.arrays, at.doc)), total };
  const after = page.at(-1);
  if (after && ranking.first.length > limit) {
    result.nextCursor = writeCursor({ ...choices, after }, identity);
  }
  if (total === 0) result.suggestedCategories = suggestCategories(catalog.categories(), text);
  return result;
}

type Choices = Omit<Cursor, "after">;

function rankMatches(
  segments: Segment[],
  text: string,
  sort: Sort,
  earlier: Choices | undefined,
  rank: (segment: Segment, docs: Uint32Array) => void,
): Choices {
  const query = parseQuery(text);
  const codes = codesIn(text);
  const reading = earlier?.reading ?? readQuery(segments, query);
  const matches = segments.map((segment) => matchQuery(segment, query, reading, codes));
  // Under any other sort, a cheap or new partial match would come before the full ones.
  const fullOnly = earlier?.fullOnly ??
    (sort === "relevance"
      ? matches.reduce((sum, { strong }) => sum + strong, 0) >= ENOUGH_STRONG_MATCHES
      : matches.some(({ fullDocs }) => fullDocs.length > 0));
  matches.forEach(({ docs, fullDocs }, at) => rank(segments[at]!, fullOnly ? fullDocs : docs));
  return { reading, fullOnly };
}

/** The key of each of `docs`, indexed by product. It may overwrite `scores`. */
function sortKeys(
  sort: Sort,
  arrays: Arrays,
  docs: Uint32Array,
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
