import assert from "node:assert/strict";
import { intercepted } from "../storage/round-trips.ts";
import { createSiteStore, newSiteKey, siteKvKey } from "./store.ts";

Deno.test("a site in use is refreshed without a wait, and one left for a second is read", async () => {
  using kv = await Deno.openKv(":memory:");
  const key = newSiteKey();
  let now = 0;
  let reading;
  const sites = createSiteStore({
    kv: intercepted(kv, (_kind, run) => reading = run()),
    clock: () => now,
  });
  async function seenAt(time) {
    now = time;
    await kv.set(siteKvKey(key), { createdAt: time });
    const { createdAt } = await sites.recent(key);
    await reading;
    return createdAt;
  }
  const seen = [];
  for (const time of [0, 700, 800, 1100, 1800]) seen.push(await seenAt(time));
  assert.deepEqual(seen, [0, 0, 0, 800, 1800]);
});

Deno.test("when KV is slow, calls wait for it rather than go on with an old record", async () => {
  let now = 0;
  const reads = [];
  const kv = { get: () => reads[reads.push(Promise.withResolvers()) - 1].promise };
  const sites = createSiteStore({ kv, clock: () => now });
  const key = newSiteKey();
  const answers = [0, 800, 999, 1000, 1600, 1800].map((time) => (now = time, sites.recent(key)));
  reads.forEach(({ resolve }, value) => resolve({ value }));
  assert.deepEqual(await Promise.all(answers), [0, 0, 0, 1, 1, 2]);
});

Deno.test("malformed keys, which can be as long as a URL, take no room from real sites", async () => {
  using kv = await Deno.openKv(":memory:");
  const key = newSiteKey();
  const sites = createSiteStore({ kv, clock: () => 0 });
  await kv.set(siteKvKey(key), { key });
  const remembered = await sites.recent(key);
  for (let n = 0; n < 10_000; n++) assert.equal(await sites.recent(`junk ${n}`), undefined);
  assert.equal(await sites.recent(key), remembered);
});
