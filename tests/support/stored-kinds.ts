import assert from "node:assert/strict";
import { namesUnder } from "../../edge/backup/keys.ts";

// A kind is a key's first part, or where a site has several under it, "first/third".

/** What a later release will find in KV. The data folders in tests/fixtures/stored hold them all. */
export const LASTING_KINDS = [
  ...["addresses", "blobs", "chunks", "invites", "keyring", "mandate-events", "sites"],
  ...["audit/batch", "audit/checkpoint", "audit/erasure", "audit/limited", "audit/searches"],
  ...["audit/inbox-open", "audit/parcel", "audit/tally", "audit/tip", "audit/words"],
  ...["oauth/grants", "orders/ledger", "refunds/intents", "refunds/told"],
];

/** What matters for two hours at most. */
const PASSING_KINDS = [
  ...["custom-skill-tests", "moves", "nonces", "rate-limits", "relay-turns", "restoring"],
  ...["setup-attempts", "audit/receipt", "oauth/attempts", "orders/coupon-tries"],
];

/** What the backup's tests make up, to show that it copies kinds that it does not know. */
const INVENTED_KIND = "later";

const KINDS = [...LASTING_KINDS, ...PASSING_KINDS, INVENTED_KIND];

export async function kindsIn(kv: Deno.Kv): Promise<Set<string>> {
  const kinds = new Set<string>();
  for await (const first of namesUnder(kv, [])) {
    if (!KINDS.some((kind) => kind.startsWith(`${first}/`))) {
      kinds.add(first);
      continue;
    }
    for await (const site of namesUnder(kv, [first])) {
      for await (const third of namesUnder(kv, [first, site])) kinds.add(`${first}/${third}`);
    }
  }
  return kinds;
}

/** Every test edge ends with this, so a new kind cannot stay out of the stored data folders. */
export async function assertKnownKinds(kv: Deno.Kv): Promise<void> {
  const unknown = [...await kindsIn(kv)].filter((kind) => !KINDS.includes(kind));
  assert.deepEqual(unknown, [], `List ${unknown} in tests/support/stored-kinds.ts`);
}
