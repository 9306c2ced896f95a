import { LRUCache } from "lru-cache";
import type { AuditHead, AuditQuery } from "../../shared/audit.ts";
import { SECOND } from "../../shared/clock.ts";
import type { Vault } from "../storage/vault.ts";
import { type AuditEntry, draft } from "./entry.ts";
import { exportBundle, exportCsv } from "./export.ts";
import { confirms, head } from "./head.ts";
import { prune } from "./prune.ts";
import { read } from "./read.ts";
import { eraseSearches, topSearches } from "./searches.ts";
import type { Store } from "./store.ts";
import { dailyTotals } from "./totals.ts";
import { createWriteBehind } from "./write-behind.ts";
import { createWriter } from "./writer.ts";

export type { AuditEntry };
export type AuditLog = ReturnType<typeof createAuditLog>;

export type AuditLogOptions = Store & {
  vault: Vault;
  /** How long a call may wait for its record. The default fits inside a graceful stop. */
  deadlineMs?: number;
};

/** Every site's signed, hash-chained log of calls. See docs/audit-log.md. */
export function createAuditLog({ vault, deadlineMs = 4 * SECOND, ...store }: AuditLogOptions) {
  const behind = createWriteBehind(store);
  const writer = createWriter(store, { deadlineMs, onCommit: behind.countSearches });
  const digestKeys = new LRUCache<string, Uint8Array>({
    max: 2000,
    memoMethod: (site) => vault.deriveKey(`audit-arguments ${site}`),
  });

  return {
    /** Resolves once the record is committed. If it rejects, the call must not be answered. */
    async record(site: string, entry: AuditEntry): Promise<void> {
      await writer.write(site, draft(entry, digestKeys.memo(site)));
    },
    countRateLimited: behind.countRateLimited,
    head: (site: string) => head(store, site),
    confirms: (site: string, seen: AuditHead) => confirms(store, site, seen),
    read: (site: string, query: AuditQuery) => read(store, site, query),
    async dailyTotals(site: string, days: number) {
      await behind.flush(site);
      return dailyTotals(store, site, days);
    },
    async topSearches(site: string, days: number) {
      await behind.flush(site);
      return topSearches(store, site, days);
    },
    eraseSearches: (site: string) => eraseSearches(store, site),
    prune: (site: string) => prune(store, site),
    exportBundle: (site: string) => exportBundle(store, site),
    exportCsv: (site: string) => exportCsv(store, site),
    /** Finishes waiting records and writes the counts. Leaves no timer behind. */
    async close(): Promise<void> {
      await writer.idle();
      await behind.flush();
    },
  };
}
