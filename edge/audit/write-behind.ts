import type { AuditSearch } from "../../shared/audit.ts";
import { SECOND } from "../../shared/clock.ts";
import { addSearches } from "./searches.ts";
import { dayOf, type Store, type Words } from "./store.ts";
import { addRateLimited } from "./totals.ts";

const DELAY = 2 * SECOND;
const MAX_ATTEMPTS = 10;

type Unwritten = { site: string; day: string; limited: number; searches: [number, AuditSearch][] };

/** Gathers the statistics that no call waits for, and writes them every few seconds. */
export function createWriteBehind(store: Store) {
  const unwritten = new Map<string, Unwritten>();
  const writing = new Map<Promise<void>, string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function countsFor(site: string, time: number): Unwritten {
    const day = dayOf(time);
    const counts = unwritten.get(day + site) ?? { site, day, limited: 0, searches: [] };
    unwritten.set(day + site, counts);
    timer ??= setTimeout(() => flush(), DELAY);
    return counts;
  }

  /** Tries again after a conflict, but not after an error: that write may have been applied. */
  async function persist(site: string, add: () => Promise<boolean>): Promise<void> {
    try {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) if (await add()) return;
      store.log("warn", "audit_counts_lost", { site, conflicts: MAX_ATTEMPTS });
    } catch (error) {
      store.log("warn", "audit_counts_lost", { site, error });
    }
  }

  async function write({ site, day, limited, searches }: Unwritten): Promise<void> {
    if (limited) await persist(site, () => addRateLimited(store, site, day, limited));
    if (searches.length) await persist(site, () => addSearches(store, site, day, searches));
  }

  /** Writes what has gathered for one site, or for all. Never rejects. */
  async function flush(only?: string): Promise<void> {
    const isWanted = (site: string) => only === undefined || site === only;
    for (const [id, counts] of unwritten) {
      if (!isWanted(counts.site)) continue;
      unwritten.delete(id);
      const done: Promise<void> = write(counts).finally(() => writing.delete(done));
      writing.set(done, counts.site);
    }
    if (!unwritten.size) {
      clearTimeout(timer);
      timer = undefined;
    }
    await Promise.all(Array.from(writing, ([done, site]) => isWanted(site) && done));
  }

  function countRateLimited(site: string): void {
    countsFor(site, store.clock()).limited++;
  }

  function countSearches(site: string, { time, searches }: Words): void {
    if (searches.size) countsFor(site, time).searches.push(...searches);
  }

  return { countRateLimited, countSearches, flush };
}
