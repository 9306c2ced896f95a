import { LRUCache } from "lru-cache";
import { type Clock, MINUTE } from "../../shared/clock.ts";
import type { Log } from "../log.ts";
import type { Vault } from "../storage/vault.ts";

export const RETRY_AFTER_SECONDS = 60;

/** Requests a minute. One caller can take only a tenth of a site's calls. */
export const LIMITS = { discoveryPerCaller: 120, callsPerCaller: 600, callsPerSite: 6000 };

/** An instance tells the others each time it has used one of this many parts of an allowance. */
const SHARES = 10;
const MAX_CONFLICTS = 5;

export interface RateLimits {
  admitDiscovery(site: string, caller: string): boolean;
  admitCall(site: string, caller: string): boolean;
  /** Resolves when no count is on its way to KV. */
  idle(): Promise<unknown>;
}

export const NO_RATE_LIMITS: RateLimits = {
  admitDiscovery: () => true,
  admitCall: () => true,
  idle: () => Promise.resolve(),
};

type Shared = { format: 1; start: number; used: number };
/** `used` counts every instance's requests, as far as this one knows them. */
type Window = { start: number; used: number; unshared: number; sharing?: boolean };
type Allowance = [name: string, limit: number];

/**
 * Decides from memory, so no call waits for KV, and a light caller never costs a write. The price
 * is that each instance can admit about a tenth of an allowance too many.
 */
export function createRateLimits(
  { kv, vault, clock, log }: { kv: Deno.Kv; vault: Vault; clock: Clock; log: Log },
): RateLimits {
  const windows = new LRUCache<string, Window>({ max: 50_000 });
  const writing = new Set<Promise<void>>();
  const isOpen = ({ start }: { start: number }) => clock() - start < MINUTE;

  function windowOf(name: string): Window {
    const current = windows.get(name);
    if (current && isOpen(current)) return current;
    const fresh = { start: clock(), used: 0, unshared: 0 };
    windows.set(name, fresh);
    return fresh;
  }

  /** Adds this instance's requests to the shared count, and learns of the others' in return. */
  async function share(name: string, window: Window): Promise<void> {
    const key = ["rate-limits", vault.pseudonym(name)];
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const entry = await kv.get<Shared>(key);
      if (!isOpen(window)) return;
      const { start, used } = entry.value && isOpen(entry.value)
        ? entry.value
        : { start: window.start, used: 0 };
      const added = window.unshared;
      const sum: Shared = { format: 1, start, used: used + added };
      const commit = kv.atomic().check(entry).set(key, sum, { expireIn: MINUTE });
      if (!(await commit.commit()).ok) continue;
      window.unshared -= added;
      Object.assign(window, { start, used: sum.used + window.unshared });
      return;
    }
  }

  function use(window: Window, [name, limit]: Allowance): void {
    window.used++;
    if (++window.unshared % (limit / SHARES) !== 0 || window.sharing) return;
    window.sharing = true;
    const done: Promise<void> = share(name, window)
      .catch((error) => log("warn", "rate_count_unshared", { error }))
      .finally(() => {
        window.sharing = false;
        writing.delete(done);
      });
    writing.add(done);
  }

  /** Takes from every allowance or from none, so a refused caller costs the others nothing. */
  function take(...allowances: Allowance[]): boolean {
    if (allowances.some(([name, limit]) => windowOf(name).used >= limit)) return false;
    for (const allowance of allowances) use(windowOf(allowance[0]), allowance);
    return true;
  }

  return {
    admitDiscovery: (site, caller) =>
      take([`discovery ${site} ${caller}`, LIMITS.discoveryPerCaller]),
    admitCall: (site, caller) =>
      take(
        [`calls ${site} ${caller}`, LIMITS.callsPerCaller],
        [`calls ${site}`, LIMITS.callsPerSite],
      ),
    idle: () => Promise.all(writing),
  };
}
