import type { Clock } from "../../shared/clock.ts";
import { release } from "../memory.ts";
import { type CatalogState, isRetired, type Site } from "../sites/site.ts";
import type { SiteStore } from "../sites/store.ts";
import type { Blobs } from "../storage/blobs.ts";
import { sweep } from "./sweep.ts";

export interface CatalogStorage {
  sites: SiteStore;
  blobs: Blobs;
  clock: Clock;
}

/**
 * Moves a verified site's catalog to its next state in one commit, so that agents see the old state
 * or the new and nothing between. `change` declines if another instance has got further.
 */
export async function updateCatalog(
  { sites, blobs, clock }: CatalogStorage,
  key: string,
  change: (catalog: CatalogState) => Partial<CatalogState> | undefined,
): Promise<Site | undefined> {
  let before: Site | undefined;
  const after = await sites.update(key, (site) => {
    before = site;
    const next = site.state === "verified" ? change(site.catalog) : undefined;
    return next && { ...site, catalog: { ...site.catalog, ...next } };
  });
  if (before && after) await sweep(blobs, before, after, clock());
  // The site left while this work was under way, and after its catalog was erased.
  if (before && isRetired(before)) await blobs.removeWhere(key, () => true);
  return after;
}

/** Gives its name. The bytes cannot be used afterwards. */
export function storeSegment(
  { blobs }: CatalogStorage,
  key: string,
  bytes: Uint8Array,
): Promise<string> {
  return blobs.write(key, "segment", bytes).finally(() => release(bytes));
}
