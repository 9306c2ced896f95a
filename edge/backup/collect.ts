// KV has no snapshots, and the edge goes on working during a backup. So each part is read in an
// order that leaves it consistent in itself.
import type { AuditLog } from "../audit/mod.ts";
import { keysOf, type Tip } from "../audit/store.ts";
import { RING } from "../keys/keyring.ts";
import type { Site } from "../sites/site.ts";
import { siteKvKey } from "../sites/store.ts";
import type { BlobEntry } from "../storage/blobs.ts";
import type { Entry } from "./file.ts";
import { namesUnder, RESTORING, subtree } from "./keys.ts";

/** A page of a listing is held in memory, and an entry can be 64 KiB. */
const IN_PAGES = { batchSize: 100 };

/** What is used once or matters for minutes. An invite or a revoked token would come back good. */
const TRANSIENT = [
  "invites",
  "nonces",
  "oauth",
  "rate-limits",
  "relay-turns",
  "custom-skill-tests",
  "moves",
  "setup-attempts",
  RESTORING,
];
const READ_IN_ORDER = ["audit", "blobs", "chunks", "sites", ...RING];

/**
 * The chain up to the tip as first seen. The checkpoint comes last, to cover any pruning. Search
 * words are left out, so that erasing them is for good.
 */
async function* auditLog(kv: Deno.Kv, site: string): AsyncGenerator<Entry> {
  const keys = keysOf(site);
  const tip = await kv.get<Tip>(keys.tip);
  const next = (tip.value?.seq ?? 0) + 1;
  if (tip.value) yield tip;
  const ranges = [
    { prefix: keys.batch(), end: keys.batch(next) },
    { prefix: keys.tally() },
    { prefix: keys.limited() },
  ];
  for (const range of ranges) yield* kv.list(range, IN_PAGES);
  yield* (await kv.getMany([keys.erasure, keys.checkpoint])).filter(({ value }) => value);
}

/** A blob is removed only once the site has stopped naming it, so the site is read again after. */
async function* siteWithCatalog(kv: Deno.Kv, key: string): AsyncGenerator<Entry> {
  const blobsOf = ({ catalog }: Site) => JSON.stringify([catalog.snapshot, catalog.changes]);
  const copied = new Set<string>();
  let { value: site } = await kv.get<Site>(siteKvKey(key));
  while (site) {
    for await (const blob of kv.list<BlobEntry>({ prefix: ["blobs", key] })) {
      const { name, complete } = blob.value;
      if (!complete || copied.has(name)) continue;
      copied.add(name);
      yield blob;
      yield* kv.list({ prefix: ["chunks", key, name] }, IN_PAGES);
    }
    const latest = await kv.get<Site>(siteKvKey(key));
    if (latest.value && blobsOf(latest.value) === blobsOf(site)) return yield latest;
    site = latest.value;
  }
}

/** Everything worth keeping, whichever part of the edge stored it. */
export async function* collect(kv: Deno.Kv, audit: AuditLog): AsyncGenerator<Entry> {
  for await (const key of namesUnder(kv, ["sites"])) yield* siteWithCatalog(kv, key);
  for await (const name of namesUnder(kv, [])) {
    if (TRANSIENT.includes(name) || READ_IN_ORDER.includes(name)) continue;
    yield* kv.list(subtree([], name), IN_PAGES);
  }
  // Late, so that the logs know of all that was copied, and the keys of all that was signed.
  for await (const site of namesUnder(kv, ["audit"])) {
    await audit.settle(site);
    yield* auditLog(kv, site);
  }
  const ring = await kv.get(RING);
  if (ring.value) yield ring;
}
