import type { AuditDay, AuditHead, AuditSearch } from "../../shared/audit.ts";
import { type Clock, DAY } from "../../shared/clock.ts";
import type { Keyring } from "../keys/keyring.ts";
import type { Log } from "../log.ts";
import type { Vault } from "../storage/vault.ts";
import type { Seal } from "./chain.ts";
import type { Counter } from "./counts.ts";

/** What every part of the audit log works with. */
export type Store = {
  kv: Deno.Kv;
  keyring: Keyring;
  vault: Vault;
  clock: Clock;
  log: Log;
  retentionDays: number;
};

export type Totals = Pick<AuditDay, "outcomes"> & {
  count: number;
  skills: Counter[];
  callers: Counter[];
};

/** A day's records, which run from `first` to `last`. */
export type Tally = {
  v: 1;
  day: string;
  first: number;
  last: number;
  calls?: Totals;
  /** Of orders and refunds: records that are not calls. */
  steps?: Totals;
};

/** The end of the chain. Its day's totals travel with it, so they are exact and cost no write. */
export type Tip = AuditHead & {
  v: 1;
  time: number;
  tally: Tally;
  /** The instance that sent the last parcel, and since when no other has sent one. */
  streak?: { writer: string; since: number };
};

/** The records of one commit, as lines of canonical JSON that follow `after`. */
export type Batch = { v: 1; id: string; time: number; after: AuditHead; lines: string; seal: Seal };

/** The search words of one batch, by record number. */
export type Words = { v: 1; time: number; searches: Map<number, AuditSearch> };

/** Words up to this record have been erased. */
export type Erasure = { v: 1; seq: number };

/** Where a site's log lives. Batches and their words go by their first record's number. */
export function keysOf(site: string) {
  const key = (...parts: Deno.KvKeyPart[]): Deno.KvKey => ["audit", site, ...parts];
  return {
    tip: key("tip"),
    checkpoint: key("checkpoint"),
    erasure: key("erasure"),
    /** Present while the inbox may hold a parcel. */
    inboxOpen: key("inbox-open"),
    parcel: (...timeAndId: [number, string] | []) => key("parcel", ...timeAndId),
    receipt: (id: string) => key("receipt", id),
    batch: (...first: [number] | []) => key("batch", ...first),
    words: (...first: [number] | []) => key("words", ...first),
    tally: (...day: [string] | []) => key("tally", ...day),
    limited: (...day: [string] | []) => key("limited", ...day),
    searches: (...day: [string] | []) => key("searches", ...day),
  };
}

export const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

/** The last `count` days up to today, oldest first, and no more of them than are kept. */
export function recentDays({ clock, retentionDays }: Store, count: number): string[] {
  const length = Math.min(count, retentionDays + 1);
  const now = clock();
  return Array.from({ length }, (_, index) => dayOf(now - (length - 1 - index) * DAY));
}

/** How long search words are kept, in milliseconds. */
export const wordsLifetime = ({ retentionDays }: Store) => Math.min(retentionDays, 30) * DAY;

/** The batch that holds record `seq`, or else the nearest one before it. */
export async function batchAt(kv: Deno.Kv, site: string, seq: number): Promise<Batch | undefined> {
  const keys = keysOf(site);
  const range = { prefix: keys.batch(), end: keys.batch(seq + 1) };
  const [entry] = await Array.fromAsync(kv.list<Batch>(range, { reverse: true, limit: 1 }));
  return entry?.value;
}
