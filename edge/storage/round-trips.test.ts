import assert from "node:assert/strict";
import { intercepted, sharingItsFile, withDeadline } from "./round-trips.ts";

Deno.test("a listing takes a round trip for each page", async () => {
  using real = await Deno.openKv(":memory:");
  for (let n = 0; n < 25; n++) await real.set(["n", n], n);
  let trips = 0;
  const kv = intercepted(real, (_kind, run) => (trips++, run()));
  assert.equal((await Array.fromAsync(kv.list({ prefix: [] }, { batchSize: 10 }))).length, 25);
  assert.equal(trips, 3);
  assert.equal((await Array.fromAsync(kv.list({ prefix: [] }, { limit: 5 }))).length, 5);
  assert.equal(trips, 4);
});

Deno.test("every kind of operation fails when KV stalls, and works when it is back", async () => {
  using real = await Deno.openKv(":memory:");
  let stalled = true;
  const kv = intercepted(real, (_kind, run) => stalled ? new Promise(() => {}) : run());
  const operations = (kv) => [
    kv.get(["a"]),
    kv.getMany([["a"]]),
    kv.set(["a"], 1),
    kv.delete(["b"]),
    kv.atomic().set(["c"], 1).commit(),
    kv.list({ prefix: [] }).next(),
  ];
  await Promise.all(
    operations(withDeadline(kv, 10)).map((done) => assert.rejects(done, { code: "kv_stalled" })),
  );
  stalled = false;
  await Promise.all(operations(withDeadline(kv)));
  assert.equal((await kv.get(["c"])).value, 1);
});

Deno.test("a commit that finds the file locked is sent again, and no other failed one", async () => {
  using real = await Deno.openKv(":memory:");
  const failures = ["database is locked", "database is locked", undefined, "disk I/O error"];
  const kv = sharingItsFile(intercepted(real, (_kind, run) => {
    const failure = failures.shift();
    return failure ? Promise.reject(new Error(failure)) : run();
  }));
  await kv.atomic().set(["a"], 1).commit();
  await assert.rejects(kv.atomic().set(["a"], 2).commit(), /disk/);
  assert.equal((await real.get(["a"])).value, 1);
});
