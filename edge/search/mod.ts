export { buildIndex, segmentWriter } from "./build.ts";
export { toCard } from "./card.ts";
export { SearchError } from "./error.ts";
export { openIndex, type ProductIndex } from "./product-index.ts";
export { type SearchRequest, type SearchResult, SORTS } from "./search.ts";
