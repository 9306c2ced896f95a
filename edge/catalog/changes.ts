import type { Product } from "../../shared/product.ts";
import type { Site } from "../sites/site.ts";
import type { Blobs } from "../storage/blobs.ts";

/** The latest state of a product that changed; null if agents may no longer see it. */
export interface Change {
  id: string;
  product: Product | null;
  revision: number;
  /** The `prices` fingerprint that it was read under. */
  prices: string;
}

/** Another instance replaced a part of the catalog after this one had read where it was. */
export class CatalogMoved extends Error {}

/** The changes that the site's snapshot does not hold yet. */
export async function readChanges(blobs: Blobs, { key, catalog }: Site): Promise<Change[]> {
  if (!catalog.changes) return [];
  const changes = await blobs.readJson<Change[]>(key, catalog.changes);
  if (!changes) throw new CatalogMoved(`The changes of site ${key} have been replaced`);
  return changes.filter(({ revision }) => revision > (catalog.snapshot?.revision ?? 0));
}
