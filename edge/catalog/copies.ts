import { LRUCache } from "lru-cache";
import type { Config } from "../config.ts";
import { openIndex, type ProductIndex } from "../search/mod.ts";
import type { Site } from "../sites/site.ts";
import type { SiteStore } from "../sites/store.ts";
import type { Blobs } from "../storage/blobs.ts";
import { CatalogMoved, readChanges } from "./changes.ts";

interface Copy {
  /** A snapshot is known by its first segment, as no two share one. */
  snapshot?: string;
  revision: number;
  /** The snapshot alone, which later changes are laid over without reading it again. */
  base: Promise<ProductIndex>;
  index: Promise<ProductIndex>;
}

/** The searchable catalogs that this instance holds in memory. */
export type Copies = ReturnType<typeof createCopies>;

export function createCopies(
  { blobs, sites, config }: { blobs: Blobs; sites: SiteStore; config: Config },
) {
  // The least recently used make way, and are read again from KV.
  const held = new LRUCache<string, Copy>({ maxSize: config.indexMemory });
  // A larger index counts as this, so that small ones are held beside it, but no second like it.
  const largestShare = Math.floor(config.indexMemory * 2 / 3);

  async function readSnapshot(key: string, segments: string[]): Promise<ProductIndex> {
    const stored = await Promise.all(segments.map((name) => blobs.read(key, name)));
    if (stored.every((bytes) => bytes !== undefined)) return await openIndex(stored);
    throw new CatalogMoved(`The snapshot of site ${key} has been replaced`);
  }

  async function overlay(site: Site, base: Promise<ProductIndex>): Promise<ProductIndex> {
    const [index, changes] = await Promise.all([base, readChanges(blobs, site)]);
    // A product in a new currency or tax waits for the scan that brings all the others.
    const prices = site.catalog.snapshot?.fingerprint.prices;
    const ready = changes.filter((change) => !change.product || change.prices === prices);
    return ready.length > 0 ? await index.withChanges(ready) : index;
  }

  /** The catalog at this site's revision or a later one. */
  function at(site: Site): Promise<ProductIndex> {
    const { key, catalog: { snapshot, revision } } = site;
    if (!snapshot) return Promise.reject(new Error(`Site ${key} has no catalog`));
    const old = held.get(key);
    const [first] = snapshot.segments;
    const sameSnapshot = old !== undefined && old.snapshot === first;
    if (sameSnapshot && old.revision >= revision) return old.index;

    const base = sameSnapshot ? old.base : readSnapshot(key, snapshot.segments);
    const copy = { snapshot: first, revision, base, index: overlay(site, base) };
    held.set(key, copy, { size: 1 });
    copy.index.then(
      // The cache takes a new size only with a new value.
      ({ byteLength }) =>
        held.peek(key) === copy &&
        held.set(key, { ...copy }, { size: Math.min(byteLength, largestShare) }),
      () => held.peek(key) === copy && held.delete(key),
    );
    return copy.index;
  }

  async function open(site: Site): Promise<ProductIndex> {
    try {
      return await at(site);
    } catch (error) {
      const current = error instanceof CatalogMoved ? await sites.read(site.key) : undefined;
      if (!current) throw error;
      return await at(current);
    }
  }

  return { open };
}
