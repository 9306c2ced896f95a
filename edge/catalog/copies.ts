import { LRUCache } from "lru-cache";
import type { Config } from "../config.ts";
import { openIndex, type ProductIndex } from "../search/mod.ts";
import type { Site } from "../sites/site.ts";
import type { SiteStore } from "../sites/store.ts";
import type { Blobs } from "../storage/blobs.ts";
import { CatalogMoved, readChanges } from "./changes.ts";
import { type Held, held } from "./held.ts";

interface Copy {
  /** A snapshot is known by its first segment, as no two share one. */
  snapshot?: string;
  revision: number;
  /** The snapshot alone, which later changes are laid over without reading it again. */
  base: Held;
  index: Promise<ProductIndex>;
}

function serves(copy: Copy, { catalog: { snapshot, revision } }: Site): boolean {
  return copy.snapshot === snapshot?.segments[0] && copy.revision >= revision;
}

/** The searchable catalogs that this instance holds in memory. */
export type Copies = ReturnType<typeof createCopies>;

export function createCopies(
  { blobs, sites, config }: { blobs: Blobs; sites: SiteStore; config: Config },
) {
  // The least recently used make way, and are read again from KV.
  const cache = new LRUCache<string, { copy: Copy; hold: Disposable }>({
    maxSize: config.indexMemory,
    dispose: ({ hold }) => hold[Symbol.dispose](),
  });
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

  function keep(key: string, copy: Copy, size: number): void {
    cache.set(key, { copy, hold: copy.base.hold() }, { size });
  }

  function copyFor(site: Site): Copy {
    const { key, catalog: { snapshot, revision } } = site;
    if (!snapshot) throw new Error(`Site ${key} has no catalog`);
    const old = cache.get(key)?.copy;
    if (old && serves(old, site)) return old;
    const [first] = snapshot.segments;
    const same = old?.snapshot === first ? old : undefined;

    // The old snapshot goes first, to make room.
    if (!same) cache.delete(key);
    const base = same?.base ?? held(readSnapshot(key, snapshot.segments));
    const copy = { snapshot: first, revision, base, index: overlay(site, base.index) };
    const isCached = () => cache.peek(key)?.copy === copy;
    keep(key, copy, 1);
    copy.index.then(
      ({ byteLength }) => isCached() && keep(key, copy, Math.min(byteLength, largestShare)),
      () => isCached() && cache.delete(key),
    );
    return copy;
  }

  /** The site's catalog, or a later one. It can be used until `holds` is disposed of. */
  async function open(site: Site, holds: DisposableStack): Promise<ProductIndex> {
    function at(site: Site): Promise<ProductIndex> {
      const { base, index } = copyFor(site);
      holds.use(base.hold());
      return index;
    }
    const old = cache.peek(site.key)?.copy;
    try {
      // It may be the caller's record that is behind, and that must not cost the copy.
      return await at(old && !serves(old, site) ? await sites.read(site.key) ?? site : site);
    } catch (error) {
      const current = error instanceof CatalogMoved ? await sites.read(site.key) : undefined;
      if (!current) throw error;
      return await at(current);
    }
  }

  return { open };
}
