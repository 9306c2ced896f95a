import { LRUCache } from "lru-cache";
import { type Clock, MINUTE } from "../../shared/clock.ts";

export const RETRY_AFTER_SECONDS = 60;

/** Requests a minute, on each instance. One caller can take only a tenth of a site's calls. */
export const LIMITS = { discoveryPerCaller: 120, callsPerCaller: 600, callsPerSite: 6000 };

export interface RateLimits {
  admitDiscovery(site: string, caller: string): boolean;
  admitCall(site: string, caller: string): boolean;
}

export const NO_RATE_LIMITS: RateLimits = { admitDiscovery: () => true, admitCall: () => true };

export function createRateLimits(clock: Clock): RateLimits {
  type Window = { start: number; used: number };
  const windows = new LRUCache<string, Window>({ max: 50_000 });

  function windowOf(key: string): Window {
    const current = windows.get(key);
    if (current && clock() - current.start < MINUTE) return current;
    const fresh = { start: clock(), used: 0 };
    windows.set(key, fresh);
    return fresh;
  }

  /** Takes from every allowance or from none, so a refused caller costs the others nothing. */
  function take(...allowances: [key: string, limit: number][]): boolean {
    const open = allowances.map(([key, limit]) => ({ window: windowOf(key), limit }));
    if (open.some(({ window, limit }) => window.used >= limit)) return false;
    for (const { window } of open) window.used++;
    return true;
  }

  return {
    admitDiscovery: (site, caller) =>
      take([`discovery ${site} ${caller}`, LIMITS.discoveryPerCaller]),
    admitCall: (site, caller) =>
      take([`calls ${site} ${caller}`, LIMITS.callsPerCaller], [
        `calls ${site}`,
        LIMITS.callsPerSite,
      ]),
  };
}
