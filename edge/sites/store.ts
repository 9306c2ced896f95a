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

export function createSiteStore({ kv, clock, onRefresh }: Dependencies) {
  type Reading = { site: Promise<Site | undefined>; at: number };
  const cache = new LRUCache<string, Reading>({ max: 5000 });

  async function read(key: string): Promise<Site | undefined> {
    if (!SITE_KEY.test(key)) return undefined;
    return (await kv.get<Site>(siteKvKey(key))).value ?? undefined;
  }

  /** As `read`, but up to a second old. Concurrent callers share one KV read. */
  function recent(key: string): Promise<Site | undefined> {
    if (!SITE_KEY.test(key)) return Promise.resolve(undefined);
    const cached = cache.get(key);
    const age = cached ? Math.abs(clock() - cached.at) : Infinity;
    if (cached && age < REFRESH_AFTER) return cached.site;
    const fresh = read(key);
    if (cached) onRefresh?.();
    const reading = { site: cached && age < CACHE_LIFETIME ? cached.site : fresh, at: clock() };
    cache.set(key, reading);
    fresh.then(() => reading.site = fresh, () => cache.delete(key));
    return reading.site;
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
