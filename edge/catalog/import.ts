import { createHash } from "node:crypto";
import { readProductExport } from "../csv/mod.ts";
import { buildIndex } from "../search/mod.ts";
import { toCategory, toProduct } from "./product.ts";
import { type CatalogStorage, storeSegment, updateCatalog } from "./update.ts";

/**
 * Replaces a site's catalog with a WooCommerce product export. A file that cannot be read throws a
 * `CsvError`, and leaves the old catalog in place.
 */
export async function importExport(
  storage: CatalogStorage,
  key: string,
  file: Uint8Array,
  currency: string,
): Promise<void> {
  const now = storage.clock();
  const { listings, categories, currency: format } = readProductExport(file, { currency, now });
  const pricing = { currency: format };
  const products = listings.values().map((listing) => toProduct(listing, pricing));
  const index = await buildIndex(products, categories.map(toCategory));
  const fingerprint = {
    prices: format.code,
    all: index.reduce((hash, bytes) => hash.update(bytes), createHash("sha256")).digest("hex"),
  };
  if ((await storage.sites.read(key))?.catalog.snapshot?.fingerprint.all === fingerprint.all) {
    return;
  }
  const segments = await Array.fromAsync(index, (bytes) => storeSegment(storage, key, bytes));
  await updateCatalog(storage, key, ({ revision }) => ({
    snapshot: { segments, revision, fingerprint },
    pricing,
    asOf: now,
  }));
}
