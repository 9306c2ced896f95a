// A commit to the chain fails if another instance got there first, and an instance that has to read
// the tip again loses to one that need not, for ever. So instances that share a log commit to its
// inbox, where they cannot get in each other's way, and the records are chained afterwards.
import { Buffer } from "node:buffer";
import { MINUTE } from "../../shared/clock.ts";
import { addBatch, MAX_CHARACTERS, MAX_RECORDS, prepareBatch } from "./batch.ts";
import type { Draft } from "./entry.ts";
import { keysOf, type Store, type Tip, type Words } from "./store.ts";

/** More than a record's number and time add to its draft, so that a parcel makes one batch. */
const PLACE_CHARACTERS = 60;
/** Far longer than a commit that has been sent can take to land. */
const RECEIPT_LIFETIME = 10 * MINUTE;
/** The inbox closes when the same instance has been its only writer for this long. */
const CLOSE_AFTER = 5 * MINUTE;
// What one commit moves, inside KV's limits of 1,000 changes and 800 KiB.
const PARCELS_A_MOVE = 200;
const CHARACTERS_A_MOVE = 250_000;

const MARK = { v: 1 };

/** The drafts of one commit. It is stored sealed, or whoever can write to KV could get it signed. */
type Parcel = { writer: string; time: number; drafts: Draft[] };
type Stored = { v: 1; sealed: string };

export type Settled = {
  /** The search words of the records that were chained. */
  words: Words[];
  /** The end of the chain, if the inbox was closed. */
  closedAt?: Deno.KvEntryMaybe<Tip>;
};

const contextOf = (key: Deno.KvKey) => key.join(" ");

/** The commit that puts the first `count` of `drafts` in the inbox. It succeeds only once. */
export function prepareParcel(store: Store, site: string, writer: string, drafts: Draft[]) {
  const keys = keysOf(site);
  const parcel: Parcel = { writer, time: store.clock(), drafts: [] };
  let size = 0;
  for (const draft of drafts.slice(0, MAX_RECORDS)) {
    size += Buffer.byteLength(JSON.stringify(draft)) + PLACE_CHARACTERS;
    if (size > MAX_CHARACTERS) break;
    parcel.drafts.push(draft);
  }
  const id = crypto.randomUUID();
  const key = keys.parcel(parcel.time, id);
  const stored: Stored = { v: 1, sealed: store.vault.seal(contextOf(key), JSON.stringify(parcel)) };
  // The receipt outlasts the parcel, which may have been moved before the commit is sent again.
  const commit = store.kv.atomic().check({ key: keys.receipt(id), versionstamp: null })
    .set(keys.receipt(id), MARK, { expireIn: RECEIPT_LIFETIME })
    .set(key, stored)
    .set(keys.inboxOpen, MARK);
  return { count: parcel.drafts.length, commit };
}

/** The oldest parcels that one commit can move, in the order in which KV took them. */
async function oldestParcels({ kv }: Store, site: string) {
  const range = { prefix: keysOf(site).parcel() };
  const listed = await Array.fromAsync(kv.list<Stored>(range, { limit: PARCELS_A_MOVE }));
  let size = 0;
  const entries = listed.sort((a, b) => a.versionstamp < b.versionstamp ? -1 : 1)
    .filter(({ value }) => (size += value.sealed.length) <= CHARACTERS_A_MOVE);
  return { entries, more: entries.length < listed.length || listed.length === PARCELS_A_MOVE };
}

/** The commit that chains and deletes `entries`, provided that the chain still ends at `from`. */
async function prepareMove(
  store: Store,
  site: string,
  from: Deno.KvEntryMaybe<Tip>,
  entries: Deno.KvEntry<Stored>[],
) {
  // This fails under the wrong encryption key, before every parcel is taken for a forgery.
  await store.keyring.signer();
  const commit = store.kv.atomic().check(from);
  const words: Words[] = [];
  let tip = from.value;
  for (const { key, value } of entries) {
    commit.delete(key);
    const text = store.vault.open(contextOf(key), value.sealed);
    if (text === undefined) {
      store.log("error", "audit_parcel_forged", { site });
      continue;
    }
    const { writer, time, drafts }: Parcel = JSON.parse(text);
    const prepared = await prepareBatch(store, site, tip, drafts, time);
    addBatch(commit, store, site, tip, prepared);
    words.push(prepared.words);
    const streak = tip?.streak?.writer === writer ? tip.streak : { writer, since: time };
    tip = { ...prepared.tip, streak };
  }
  if (words.length) commit.set(from.key, tip);
  return { commit, tip, words };
}

/** Chains all that was in the inbox when it was called. Any number of instances may at once. */
export async function settle(store: Store, site: string): Promise<Settled> {
  const { kv, clock } = store;
  const keys = keysOf(site);
  const words: Words[] = [];
  let newest: string | undefined;
  while (true) {
    // Read before the parcels: every move changes the tip, so its check covers them too.
    let [tip, open] = await kv.getMany<[Tip, unknown]>([keys.tip, keys.inboxOpen]);
    if (!open.versionstamp) return { words };
    const due = newest ??= open.versionstamp;
    const { entries, more } = await oldestParcels(store, site);
    if (more || entries.some(({ versionstamp }) => versionstamp <= due)) {
      const move = await prepareMove(store, site, tip, entries);
      const result = await move.commit.commit();
      if (result.ok) words.push(...move.words);
      if (!result.ok || more) continue;
      if (move.tip && move.words.length) {
        tip = { key: keys.tip, value: move.tip, versionstamp: result.versionstamp };
      }
    } else if (entries.length) return { words };

    if (clock() - (tip.value?.streak?.since ?? 0) < CLOSE_AFTER) return { words };
    const { ok } = await kv.atomic().check(tip, open).delete(open.key).commit();
    return ok ? { words, closedAt: tip } : { words };
  }
}
