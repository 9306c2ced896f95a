import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY, MINUTE } from "../../shared/clock.ts";
import { eventually } from "../../tests/support/eventually.ts";
import { createKeyring } from "../keys/keyring.ts";
import { createVault } from "../storage/vault.ts";
import { keysOf } from "./store.ts";
import {
  bundleLines,
  call,
  largestCall,
  openEdge,
  readAll,
  recordMany,
  SITE,
  verifiedCount,
} from "./test-kit.ts";

const keys = keysOf(SITE);
const parcels = ({ kv }) => Array.fromAsync(kv.list({ prefix: keys.parcel() }));
const callers = async (audit) => (await readAll(audit)).map(({ caller }) => caller).reverse();

/** Two records in the chain, the second by another instance, so `audit` will use the inbox. */
async function overtaken(edge, audit = edge.audit) {
  await audit.record(SITE, call({ caller: "first" }));
  await edge.instance().record(SITE, call({ caller: "second" }));
  return audit;
}

Deno.test("an instance that loses the chain answers from the inbox, and chains it soon", async () => {
  await using edge = await openEdge();
  const trips: string[] = [];
  const audit = await overtaken(edge, edge.through((kind, run) => (trips.push(kind), run())));
  trips.length = 0;
  await audit.record(SITE, call());
  assert.deepEqual(trips.splice(0), ["commit", "commit"]);
  await recordMany(audit, 16);
  assert.deepEqual(trips, ["commit"]);
  assert.equal((await parcels(edge)).length, 2);
  await eventually(async () => assert.deepEqual(await parcels(edge), []));
  assert.equal((await edge.kv.get(keys.tip)).value.seq, 19);
});

Deno.test("whoever reads, prunes or stops first chains what is in the inbox", async () => {
  const ways = [
    (audit) => audit.head(SITE),
    (audit) => readAll(audit),
    (audit) => audit.dailyTotals(SITE, 1),
    (audit) => audit.topSearches(SITE, 1),
    (audit) => audit.eraseSearches(SITE),
    (audit) => audit.prune(SITE),
    (audit) => bundleLines(audit),
    (audit) => new Response(audit.exportCsv(SITE)).text(),
    (_audit, writer) => writer.close(),
  ];
  for (const way of ways) {
    await using edge = await openEdge();
    await (await overtaken(edge)).record(SITE, call());
    await way(edge.instance(), edge.audit);
    assert.equal((await edge.kv.get(keys.tip)).value.seq, 3, String(way));
    assert.deepEqual(await parcels(edge), []);
  }
});

Deno.test("search words in the inbox are counted, and are erased with the rest", async () => {
  await using edge = await openEdge();
  const search = call({ search: { words: "mug", found: 1 } });
  await (await overtaken(edge)).record(SITE, search);
  assert.deepEqual((await edge.audit.topSearches(SITE, 1)).frequent, [{ words: "mug", count: 1 }]);
  await edge.audit.record(SITE, search);
  await edge.instance().eraseSearches(SITE);
  await edge.audit.close();
  assert.doesNotMatch(await edge.dump(), /mug/);
});

Deno.test("a record chained days late keeps its time and its place", async () => {
  await using edge = await openEdge();
  const start = edge.time.now;
  await (await overtaken(edge)).record(SITE, call({ caller: "late" }));
  edge.time.now += 2 * DAY;
  await edge.instance().record(SITE, call({ caller: "next" }));
  const [next, late] = await readAll(edge.audit);
  assert.deepEqual([late.caller, Date.parse(late.time)], ["late", start]);
  assert.deepEqual([next.caller, Date.parse(next.time)], ["next", start + 2 * DAY]);
  assert.deepEqual((await edge.audit.dailyTotals(SITE, 3)).map(({ calls }) => calls), [3, 0, 1]);
});

Deno.test("a parcel whose reply is lost is not repeated, even once it has been chained", async () => {
  await using edge = await openEdge();
  let lose = false;
  const audit = edge.through(async (_kind, run) => {
    const result = await run();
    if (!lose) return result;
    lose = false;
    await edge.audit.settle(SITE);
    throw new Error("connection reset");
  });
  await (await overtaken(edge, audit)).record(SITE, call({ caller: "third" }));
  lose = true;
  await audit.record(SITE, call({ caller: "fourth" }));
  assert.deepEqual(await callers(audit), ["first", "second", "third", "fourth"]);
});

Deno.test("a backlog of the largest calls, or of many parcels, is chained whole", async () => {
  await using edge = await openEdge();
  const audit = edge.instance({ deadlineMs: MINUTE });
  await overtaken(edge, audit);
  await recordMany(audit, 150, largestCall);
  await recordMany(audit, 300, () => ({ search: { words: "語".repeat(200), found: 0 } }));
  await recordMany(audit, 300, () => ({ caller: "語" }));
  for (let n = 0; n < 210; n++) await audit.record(SITE, call());
  await Promise.all([edge.audit.settle(SITE), edge.instance().settle(SITE)]);
  assert.equal(await verifiedCount(edge.audit), 962);
  assert.deepEqual(edge.events, []);
});

Deno.test("a reader is not held up by busy instances, and sees all that they answered", async () => {
  await using edge = await openEdge();
  const distant = () => edge.through((_kind, run) => sleep(3).then(run));
  let [answered, reading] = [0, true];
  const writers = [distant(), distant(), distant()].map(async (audit) => {
    for (; reading; answered += 4) await recordMany(audit, 4);
  });
  try {
    for (const reader = distant(); answered < 200;) {
      const before = answered;
      assert(((await reader.head(SITE))?.seq ?? 0) >= before);
    }
  } finally {
    reading = false;
    await Promise.all(writers);
  }
  assert.equal(await verifiedCount(edge.audit), answered);
});

Deno.test("an instance goes back to the chain after five minutes as the only writer", async () => {
  await using edge = await openEdge();
  async function usesInbox(audit) {
    await audit.record(SITE, call());
    const { length } = await parcels(edge);
    await audit.settle(SITE);
    edge.time.now += 3 * MINUTE;
    return length > 0;
  }
  const [audit, other] = [await overtaken(edge), edge.instance()];
  for (const writer of [audit, other, audit, other, audit, audit, audit]) {
    assert.equal(await usesInbox(writer), true);
  }
  assert.equal(await usesInbox(audit), false);
  assert.equal(await verifiedCount(audit), 10);
});

Deno.test("a parcel that the edge did not put there is never signed", async () => {
  await using edge = await openEdge();
  await (await overtaken(edge)).record(SITE, call({ caller: "third" }));
  const [{ value }] = await parcels(edge);
  await edge.kv.set(keys.parcel(0, "copy"), value);
  assert.deepEqual(await callers(edge.audit), ["first", "second", "third"]);
  assert.deepEqual([edge.events, await parcels(edge)], [["audit_parcel_forged"], []]);
});

Deno.test("an instance with the wrong encryption key neither fills nor empties the inbox", async () => {
  await using edge = await openEdge();
  await (await overtaken(edge)).record(SITE, call());
  const vault = createVault("another key");
  const keyring = createKeyring({ kv: edge.kv, vault, clock: Date.now });
  const stranger = edge.instance({ vault, keyring });
  await assert.rejects(stranger.settle(SITE), { code: "wrong_encryption_key" });
  await assert.rejects(stranger.record(SITE, call()), { code: "audit_unavailable" });
  assert.equal(await verifiedCount(edge.audit), 3);
});
