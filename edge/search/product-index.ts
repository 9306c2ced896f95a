import { type Product, skuKey } from "../../shared/product.ts";
import { release } from "../memory.ts";
import { repeat } from "../pace.ts";
import { buildIndex, buildSegments } from "./build.ts";
import { type CategorySummary, type CategoryTree, categoryTree } from "./categories.ts";
import { filterDocs } from "./filter.ts";
import { search, type SearchRequest, type SearchResult } from "./search.ts";
import type { Segment } from "./segment.ts";
import { similar } from "./similar.ts";
import { productAt, productsIn } from "./store/archive.ts";
import { IN_CATALOG } from "./store/facts.ts";
import { docsWith } from "./store/postings.ts";
import { ANALYSER, type Arrays, readSegment } from "./store/layout.ts";
import { keys } from "./terms.ts";

/** A catalog at one moment. It never changes. */
export interface ProductIndex {
  size: number;
  /** The memory that it holds on to. */
  byteLength: number;
  /** The snapshot with all the changes made since it was built. Null removes a product. */
  withChanges(changes: { id: string; product: Product | null }[]): Promise<ProductIndex>;
  /** The product that has this id, or that owns the variation that has it. */
  byId(id: string): Product | undefined;
  /** The product that has this SKU, or that owns the variation that has it. */
  bySku(sku: string): Product | undefined;
  products(): Iterable<Product>;
  /** The same catalog as the segments of a new snapshot, with its changes folded in. */
  toSnapshot(): AsyncIterable<Uint8Array>;
  /** Those with something to browse, in order of path. */
  categories(): CategorySummary[];
  /** In stock and in the catalog, and never the product itself. */
  similar(product: Product, limit: number): Product[];
  search(request: SearchRequest): SearchResult;
  /** Frees the snapshot. No index that is made from it can be used afterwards. */
  release(): void;
}

interface Snapshot {
  segments: Segment[];
  tree: CategoryTree;
  stored: Uint8Array[];
}

/** Uses the bytes where they lie, unless another analyser made them: then it indexes them anew. */
export async function openIndex(stored: Uint8Array[]): Promise<ProductIndex> {
  const parts = stored.map(readSegment);
  const categories = parts.at(-1)?.categories ?? [];
  if (parts.some(({ analyser }) => analyser !== ANALYSER)) {
    const products = parts.values().flatMap(({ archive }) => productsIn(archive()));
    return openIndex(await buildIndex(products, categories));
  }
  const segments = parts.map(({ arrays }) => whole(arrays()));
  const snapshot = { segments, tree: categoryTree(categories), stored };
  return indexOver(snapshot, segments, sizeOf(stored));
}

function whole(arrays: Arrays): Segment {
  return { arrays, gone: new Uint8Array(arrays.flags.length) };
}

function sizeOf(stored: Uint8Array[]): number {
  return stored.reduce((sum, { length }) => sum + length, 0);
}

function indexOver(snapshot: Snapshot, segments: Segment[], byteLength: number): ProductIndex {
  const { tree } = snapshot;
  let summaries: CategorySummary[] | undefined;
  const categories = () => summaries ??= summarise(segments, tree);

  /** Terms are known only by their hashes, so what they find is checked. */
  function find(key: string, isIt: (product: Product) => boolean): Product | undefined {
    for (const { arrays, gone } of segments) {
      for (const doc of docsWith(arrays, key)) {
        const product = gone[doc] ? undefined : productAt(arrays, doc);
        if (product && isIt(product)) return product;
      }
    }
    return undefined;
  }

  function* products(): Generator<Product> {
    for (const { arrays, gone } of segments) yield* productsIn(arrays, gone);
  }

  return {
    size: segments.reduce((sum, { gone }) => sum + countKept(gone), 0),
    byteLength,
    async withChanges(changes) {
      const latest = new Map(changes.map(({ id, product }) => [id, product]));
      const kept = snapshot.segments.map(({ arrays }) => whole(arrays));
      await repeat(changes.length, (at) => {
        const key = keys.product(changes[at]!.id);
        for (const { arrays, gone } of kept) for (const doc of docsWith(arrays, key)) gone[doc] = 1;
      });
      const stored = await buildIndex(latest.values().filter((p) => p !== null), tree.all);
      const changed = stored.map((bytes) => whole(readSegment(bytes).arrays()));
      return indexOver(snapshot, [...changed, ...kept], sizeOf([...snapshot.stored, ...stored]));
    },
    byId: (id) =>
      find(keys.product(id), (product) => product.id === id) ??
        find(keys.variation(id), ({ variations }) => variations.some((v) => v.id === id)),
    bySku: (sku) =>
      find(
        keys.sku(sku),
        (product) =>
          [product, ...product.variations].some((o) => o.sku && skuKey(o.sku) === skuKey(sku)),
      ),
    products,
    toSnapshot: () => buildSegments(products(), tree.all),
    categories,
    similar: (product, limit) => similar(segments, product, limit),
    search: (request) => search({ segments, tree, categories }, request),
    release: () => release(...snapshot.stored),
  };
}

function countKept(gone: Uint8Array): number {
  let count = gone.length;
  for (let at = gone.indexOf(1); at >= 0; at = gone.indexOf(1, at + 1)) count--;
  return count;
}

function summarise(segments: Segment[], tree: CategoryTree): CategorySummary[] {
  return tree.all
    .map(({ id, name, slug }) => {
      const filter = { flags: IN_CATALOG, categories: [id] };
      const products = segments.reduce((sum, part) => sum + filterDocs(part, filter).length, 0);
      return { id, name, slug, path: tree.path(id), products };
    })
    .filter(({ products }) => products > 0)
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
