import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Clock, SECOND } from "../../shared/clock.ts";
import { isServed, type Site } from "./site.ts";

/** How long another instance's write can go unnoticed here, give or take a read. */
const CACHE_LIFETIME = SECOND;
/** A site in use is read again at this age, in the background, so that no call waits for it. */
const REFRESH_AFTER = 0.75 * SECOND;
const SITE_KEY = /^[0-9a-f]{24}$/;

export function newSiteKey(): string {
  return randomBytes(12).toString("hex");
}

export function siteKvKey(key: string): Deno.KvKey {
  return ["sites", key];
}

export type SiteStore = ReturnType<typeof createSiteStore>;

/** `onRefresh` is called when a site that was in use is read again. */
type Dependencies = { kv: Deno.Kv; clock: Clock; onRefresh?: () => void };

/** `at` is when it began. Until it ends, the one `before` it may stand in. */
type Reading = { site: Promise<Site | undefined>; at: number; before?: Reading };

export function createSiteStore({ kv, clock, onRefresh }: Dependencies) {
  const cache = new LRUCache<string, Reading>({ max: 5000 });

  async function read(key: string): Promise<Site | undefined> {
    if (!SITE_KEY.test(key)) return undefined;
    return (await kv.get<Site>(siteKvKey(key))).value ?? undefined;
  }

  /** As `read`, but up to a second old. Concurrent callers share one KV read. */
  function recent(key: string): Promise<Site | undefined> {
    if (!SITE_KEY.test(key)) return Promise.resolve(undefined);
    const ageOf = (reading?: Reading) => reading ? Math.abs(clock() - reading.at) : Infinity;
    let latest = cache.get(key);
    if (!latest || ageOf(latest) >= REFRESH_AFTER) {
      if (latest) onRefresh?.();
      const before = latest && { site: latest.site, at: latest.at };
      const reading: Reading = latest = { site: read(key), at: clock(), before };
      cache.set(key, reading);
      reading.site.then(() => reading.before = undefined, () => cache.delete(key));
    }
    const { before, site } = latest;
    return before && ageOf(before) < CACHE_LIFETIME ? before.site : site;
  }

  /** The site as agents find it: malformed, unknown, unverified and revoked keys are all alike. */
  async function served(key: string): Promise<Site | undefined> {
    const site = await recent(key);
    return site && isServed(site, clock()) ? site : undefined;
  }

  /**
   * Applies `change` to the stored site, again if another writer gets in first. Gives the new site,
   * or undefined if there is none or `change` declines. `change` may add to the commit.
   */
  async function update(
    key: string,
    change: (
      site: Site,
      commit: Deno.AtomicOperation,
    ) => Site | undefined | Promise<Site | undefined>,
  ): Promise<Site | undefined> {
    while (true) {
      const entry = await kv.get<Site>(siteKvKey(key));
      const commit = kv.atomic().check(entry);
      const site = entry.value && await change(entry.value, commit);
      if (!site) return undefined;
      if ((await commit.set(entry.key, site).commit()).ok) {
        cache.delete(key);
        return site;
      }
    }
  }

  async function* all(): AsyncGenerator<Site> {
    for await (const entry of kv.list<Site>({ prefix: ["sites"] })) yield entry.value;
  }

  return { read, recent, served, update, all };
}
