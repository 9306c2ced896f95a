import { z } from "zod";
import { type Clock, MINUTE } from "../../shared/clock.ts";
import type { Checkpoint } from "../audit/chain.ts";
import { keysOf } from "../audit/store.ts";
import { deleting, dueEntries, sweep } from "../audit/sweep.ts";
import { type Keyring, RING, type Ring } from "../keys/keyring.ts";
import { Refusal } from "../refusal.ts";
import { PROOF_LIFETIME, type Site } from "../sites/site.ts";
import { siteKvKey } from "../sites/store.ts";
import type { Vault } from "../storage/vault.ts";
import { type Entry, readBackup } from "./file.ts";
import { namesUnder, RESTORING, subtree } from "./keys.ts";

const TIME_TO_PROVE = 15 * MINUTE;

const PROGRESS = [RESTORING];
/** Sites and keys wait here until the whole file has been read. Without them nothing is served. */
const held = (key: Deno.KvKey) => [RESTORING, ...key];
/** What an edge has before its first site, and keeps. */
const NOT_ERASED = ["invites", "sites", RESTORING, ...RING];

type Progress = { format: 1; backup: string; whole: boolean };
type Dependencies = { kv: Deno.Kv; vault: Vault; keyring: Keyring; clock: Clock };

const Expiring = z.object({ expiresAt: z.number() });

const inUse = () =>
  new Refusal(409, "in_use", "Cannot restore: this edge already has sites. Use an empty database.");

async function hasSites(kv: Deno.Kv): Promise<boolean> {
  return !(await namesUnder(kv, ["sites"]).next()).done;
}

/** Fails if another restore has started since this one wrote `progress`. */
async function commitUnder(progress: Deno.AtomicCheck, commit: Deno.AtomicOperation) {
  if ((await commit.check(progress).commit()).ok) return;
  throw new Refusal(409, "overtaken", "Cannot restore: another restore has started.");
}

/** Removes what an unfinished restore wrote. It stops short of any site's data. */
async function erase(kv: Deno.Kv, progress: Deno.AtomicCheck): Promise<void> {
  const names = (await Array.fromAsync(namesUnder(kv, []))).filter((n) => !NOT_ERASED.includes(n));
  for (const range of [{ prefix: PROGRESS }, ...names.map((name) => subtree([], name))]) {
    for (let more = true; more;) {
      const due = await dueEntries(kv, range);
      if (await hasSites(kv)) throw inUse();
      await commitUnder(progress, deleting(kv, due.entries));
      more = due.more;
    }
  }
}

function pageCommit({ kv, clock }: Dependencies, page: Entry[]): Deno.AtomicOperation {
  const commit = kv.atomic();
  for (const { key, value } of page) {
    const expiresAt = Expiring.safeParse(value).data?.expiresAt;
    const options = expiresAt ? { expireIn: Math.max(expiresAt - clock(), 1) } : undefined;
    const waits = key[0] === "sites" || key[0] === RING[0];
    commit.set(waits ? held(key) : key, value, options);
  }
  return commit;
}

/**
 * Brings the site into service. Its shop has moved on since the backup, so is read again, and may
 * have disconnected, so must soon prove itself again.
 */
async function release({ kv, clock }: Dependencies, key: Deno.KvKey, site: Site): Promise<void> {
  const keys = keysOf(site.key);
  // Batches that were copied, and then pruned before the checkpoint was.
  const { value: checkpoint } = await kv.get<Checkpoint>(keys.checkpoint);
  const pruned = { prefix: keys.batch(), end: keys.batch((checkpoint?.seq ?? 0) + 1) };
  while (await sweep(kv, pruned));
  const catalog = { ...site.catalog, scan: undefined, nextScanAt: 0 };
  const provedAt = Math.min(site.shop?.provedAt ?? 0, clock() - PROOF_LIFETIME + TIME_TO_PROVE);
  const restored: Site = site.shop
    ? { ...site, shop: { ...site.shop, provedAt, triedAt: 0 }, catalog }
    : site;
  const place = { key: siteKvKey(site.key), versionstamp: null };
  await kv.atomic().check(place).set(place.key, restored).delete(key).commit();
}

/** Safe to repeat, so an instance that stops here leaves work that the same command finishes. */
async function finish(edge: Dependencies): Promise<void> {
  const { kv, keyring } = edge;
  const { value: ring } = await kv.get<Ring>(held(RING));
  if (ring) await keyring.adopt(ring);
  await kv.delete(held(RING));
  for await (const { key, value } of kv.list<Site>({ prefix: held(["sites"]) })) {
    await release(edge, key, value);
  }
  await kv.delete(PROGRESS);
}

/** Fills a database that has no sites from a backup: with all of it, or with none. */
export async function restore(edge: Dependencies, file: AsyncIterable<Uint8Array>): Promise<void> {
  const { kv, vault } = edge;
  const { id, pages } = await readBackup(vault, file);
  const { value: earlier } = await kv.get<Progress>(PROGRESS);
  if (earlier?.whole && earlier.backup === id) return await finish(edge);
  if (await hasSites(kv)) throw inUse();

  const started: Progress = { format: 1, backup: id, whole: false };
  const progress = { key: PROGRESS, versionstamp: (await kv.set(PROGRESS, started)).versionstamp };
  await erase(kv, progress);
  try {
    for await (const page of pages) await commitUnder(progress, pageCommit(edge, page));
  } catch (error) {
    await erase(kv, progress);
    await commitUnder(progress, kv.atomic().delete(PROGRESS));
    throw error;
  }
  await commitUnder(progress, kv.atomic().set(PROGRESS, { ...started, whole: true }));
  await finish(edge);
}
