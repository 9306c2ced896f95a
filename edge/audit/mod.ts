import { LRUCache } from "lru-cache";
import type { AuditFormat, AuditHead } from "../../shared/audit.ts";
import { SECOND } from "../../shared/clock.ts";
import { createAppender } from "./append.ts";
import { type AuditEntry, draft } from "./entry.ts";
import { exportLog } from "./export.ts";
import { confirms, head } from "./head.ts";
import { prune } from "./prune.ts";
import { read } from "./read.ts";
import { eraseSearches, topSearches } from "./searches.ts";
import { createSettler } from "./settler.ts";
import type { Store } from "./store.ts";
import { dailyTotals } from "./totals.ts";
import { createWriteBehind } from "./write-behind.ts";
import { createWriter } from "./writer.ts";

export type { AuditEntry };
export type AuditLog = ReturnType<typeof createAuditLog>;

export type AuditLogOptions = Store & {
  /** How long a call may wait for its record. The default fits inside a graceful stop. */
  deadlineMs?: number;
};

/** Every site's signed, hash-chained log of calls. See docs/audit-log.md. */
export function createAuditLog({ deadlineMs = 4 * SECOND, ...store }: AuditLogOptions) {
  const counts = createWriteBehind(store);
  const settler = createSettler(store, (site): Promise<void> => settle(site));
  const { append, settle } = createAppender(store, {
    onChained: counts.countSearches,
    onParcel: settler.schedule,
  });
  const writer = createWriter(store, append, deadlineMs);
  const digestKeys = new LRUCache<string, Uint8Array>({
    max: 2000,
    memoMethod: (site) => store.vault.deriveKey(`audit-arguments ${site}`),
  });

  /** Makes `work` see every call that has been answered, on whichever instance. */
  function settled<Args extends unknown[], T>(
    work: (store: Store, site: string, ...args: Args) => Promise<T>,
  ) {
    return async (site: string, ...args: Args): Promise<T> => {
      await settle(site);
      return await work(store, site, ...args);
    };
  }

  /** As `settled`, and with this instance's counts written. */
  function counted<T>(work: (store: Store, site: string, days: number) => Promise<T>) {
    return settled(async (store, site, days: number) => {
      await counts.flush(site);
      return await work(store, site, days);
    });
  }

  async function* exported(site: string, format: AuditFormat) {
    await settle(site);
    yield* exportLog(store, site, format);
  }

  return {
    /** Resolves once the record is committed. If it rejects, the call must not be answered. */
    async record(site: string, entry: AuditEntry): Promise<void> {
      await writer.write(site, draft(entry, digestKeys.memo(site)));
    },
    countRateLimited: counts.countRateLimited,
    settle,
    head: settled(head),
    confirms: (site: string, seen: AuditHead) => confirms(store, site, seen),
    read: settled(read),
    dailyTotals: counted(dailyTotals),
    topSearches: counted(topSearches),
    eraseSearches: settled(eraseSearches),
    prune: settled(prune),
    exportBundle: (site: string) => ReadableStream.from(exported(site, "bundle")),
    exportCsv: (site: string) => ReadableStream.from(exported(site, "csv")),
    /** Finishes waiting records, chains them and writes the counts. Leaves no timer behind. */
    async close(): Promise<void> {
      await writer.idle();
      await settler.flush();
      await counts.flush();
    },
  };
}
