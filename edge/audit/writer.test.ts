import fc from "fast-check";
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR } from "../../shared/clock.ts";
import {
  call,
  largestCall,
  openEdge,
  readAll,
  recordMany,
  SITE,
  verifiedCount,
} from "./test-kit.ts";

Deno.test("concurrent calls to a warm log cost one round trip together", async () => {
  await using edge = await openEdge();
  const trips: string[] = [];
  const audit = edge.through((kind, run) => (trips.push(kind), run()));
  await audit.record(SITE, call());
  trips.length = 0;
  await recordMany(audit, 16);
  assert.deepEqual(trips, ["commit"]);
  assert.equal(await verifiedCount(edge.audit), 17);
});

Deno.test("the largest calls are split into batches that KV accepts", async () => {
  await using edge = await openEdge();
  await recordMany(edge.audit, 300, (index) => ({ search: largestCall(index).search }));
  await recordMany(edge.audit, 100, largestCall);
  assert.equal(await verifiedCount(edge.audit), 400);
  assert.equal((await edge.audit.topSearches(SITE, 1)).unanswered.length, 20);
  assert.deepEqual(edge.events, []);
});

Deno.test("a commit whose reply is lost is not repeated, even if another follows it", async () => {
  await using edge = await openEdge();
  let lost = false;
  const audit = edge.through(async (kind, run) => {
    const result = await run();
    if (kind === "read" || lost) return result;
    lost = true;
    await edge.audit.record(SITE, call({ caller: "second" }));
    throw new Error("connection reset");
  });
  await audit.record(SITE, call({ caller: "first" }));
  assert.deepEqual((await readAll(audit)).map(({ caller }) => caller), ["second", "first"]);
});

Deno.test("identical calls at one moment on two instances are both recorded", async () => {
  await using edge = await openEdge();
  await Promise.all([edge.audit.record(SITE, call()), edge.instance().record(SITE, call())]);
  assert.equal(await verifiedCount(edge.audit), 2);
});

Deno.test("a call is refused while KV fails, and the next succeeds when it is back", async () => {
  await using edge = await openEdge();
  let down = true;
  const audit = edge.through((_kind, run) => down ? Promise.reject(new Error("down")) : run());
  await assert.rejects(audit.record(SITE, call()), { code: "audit_unavailable", message: /down/ });
  assert.deepEqual(edge.events, ["audit_commit_failed"]);
  down = false;
  await audit.record(SITE, call());
  assert.equal(await verifiedCount(audit), 1);
});

Deno.test("a stalled commit holds up no other site, and does no harm if it lands late", async () => {
  await using edge = await openEdge();
  const [stalled, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  let late: Promise<unknown> | undefined;
  const audit = edge.through((kind, run) => {
    if (kind === "read" || late) return run();
    stalled.resolve();
    const landing = released.promise.then(run);
    late = landing;
    return landing;
  }, { deadlineMs: 500 });

  const order: string[] = [];
  const refused = audit.record(SITE, call()).catch(({ code }) => order.push(code));
  await stalled.promise;
  await audit.record("site-b", call()).then(() => order.push("other site"));
  await refused;
  assert.deepEqual(order, ["other site", "audit_unavailable"]);

  await audit.record(SITE, call());
  released.resolve();
  await late;
  assert.equal(await verifiedCount(audit), 1);
});

Deno.test("past 10,000 waiting calls, the next is refused at once", async () => {
  await using edge = await openEdge();
  const audit = edge.instance({ deadlineMs: HOUR });
  const waiting = recordMany(audit, 10_000);
  await assert.rejects(audit.record(SITE, call()), { code: "audit_overloaded" });
  await waiting;
  assert.equal((await audit.head(SITE))?.seq, 10_000);
});

Deno.test("under any faults, an answered call is in the log exactly once", async () => {
  const fault = fc.constantFrom("none", "none", "none", "slow", "request lost", "reply lost");
  const property = fc.asyncProperty(fc.infiniteStream(fault), async (faults) => {
    await using edge = await openEdge();
    const answered: string[] = [];
    await Promise.all(["a", "b", "c"].map(async (name) => {
      const audit = edge.through(async (_kind, run) => {
        const { value } = faults.next();
        if (value === "slow") await sleep(2);
        if (value === "request lost") throw new Error(value);
        const result = await run();
        if (value === "reply lost") throw new Error(value);
        return result;
      });
      for (const reference of [1, 2, 3, 4].map((n) => name + n)) {
        await audit.record(SITE, call({ reference })).then(
          () => answered.push(reference),
          () => {},
        );
        await audit.settle(SITE).catch(() => {});
      }
    }));
    const logged = (await readAll(edge.audit)).map(({ reference }) => reference);
    assert.ok(answered.length > 0);
    assert.equal(new Set(logged).size, await verifiedCount(edge.audit));
    assert.deepEqual(answered.filter((reference) => !logged.includes(reference)), []);
  });
  await fc.assert(property, { seed: 4, numRuns: 6, endOnFailure: true });
});

Deno.test("time never runs backwards, whatever an instance's clock says", async () => {
  await using edge = await openEdge();
  await edge.audit.record(SITE, call());
  await edge.instance({ clock: () => edge.time.now - HOUR }).record(SITE, call());
  const [second, first] = await readAll(edge.audit);
  assert.equal(second?.time, first?.time);
});

Deno.test("close finishes waiting calls, and all is kept under the site's prefix", async () => {
  await using edge = await openEdge();
  edge.audit.record(SITE, call({ search: { words: "mug", found: 1 } }));
  edge.audit.countRateLimited(SITE);
  await edge.audit.close();
  const entries = await Array.fromAsync(edge.kv.list({ prefix: [] }));
  assert.deepEqual(entries.map(({ key }) => key.slice(0, 3).join("/")), [
    ...["batch", "limited", "searches", "tip", "words"].map((name) => `audit/${SITE}/${name}`),
    "keyring",
  ]);
});
