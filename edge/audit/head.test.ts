import assert from "node:assert/strict";
import { keysOf } from "./store.ts";
import { bundleLines, openEdge, recordMany, SITE, verifyLines } from "./test-kit.ts";

Deno.test("a head seen earlier stays intact as the log grows", async () => {
  await using edge = await openEdge();
  assert.equal(await edge.audit.head(SITE), undefined);
  await recordMany(edge.audit, 3);
  const head = (await edge.audit.head(SITE))!;
  await recordMany(edge.audit, 3);
  assert.equal(await edge.audit.confirms(SITE, head), "intact");
  assert.equal((await verifyLines(await bundleLines(edge.audit), { head })).earlierHead, "intact");
});

Deno.test("a log that the edge itself emptied or rewrote is noticed", async () => {
  await using edge = await openEdge();
  await recordMany(edge.audit, 3);
  const head = (await edge.audit.head(SITE))!;
  for await (const { key } of edge.kv.list({ prefix: ["audit", SITE] })) await edge.kv.delete(key);

  for (const calls of [0, 2, 4]) {
    await recordMany(edge.audit, calls, () => ({ caller: "forged" }));
    assert.equal(await edge.audit.confirms(SITE, head), "rewritten");
    await assert.rejects(verifyLines(await bundleLines(edge.audit), { head }), {
      code: "rewritten",
    });
  }
});

Deno.test("dropping the start of the log does not pass for pruning", async () => {
  await using edge = await openEdge();
  await recordMany(edge.audit, 3);
  const head = (await edge.audit.head(SITE))!;
  await recordMany(edge.audit, 3);
  const keys = keysOf(SITE);
  await edge.kv.delete(keys.batch(1));
  assert.equal(await edge.audit.confirms(SITE, head), "rewritten");

  const seal = JSON.parse((await bundleLines(edge.audit)).at(-2)!);
  await edge.kv.set(keys.checkpoint, { ...seal, type: "checkpoint" });
  assert.equal(await edge.audit.confirms(SITE, head), "rewritten");
});
