import assert from "node:assert/strict";
import { DAY } from "../../shared/clock.ts";
import { type Batch, keysOf } from "./store.ts";
import { bundleLines, call, openEdge, readAll, recordMany, SITE, verifyLines } from "./test-kit.ts";

Deno.test("pruning drops what is past retention and leaves the rest verifiable", async () => {
  await using edge = await openEdge();
  const { audit } = edge;
  await audit.record(SITE, call({ caller: "ancient" }));
  const first = (await audit.head(SITE))!;
  await recordMany(audit, 2);
  const third = (await audit.head(SITE))!;
  edge.time.now += 91 * DAY;
  await recordMany(audit, 2);

  assert.deepEqual(await audit.prune(SITE), { done: true });
  assert.deepEqual((await readAll(audit)).map(({ seq }) => seq), [5, 4]);
  assert.doesNotMatch(await edge.dump(), /ancient/);
  const lines = await bundleLines(audit);
  const { records, pruned, earlierHead } = await verifyLines(lines, { head: first });
  assert.deepEqual([records, pruned, earlierHead], [2, 3, "pruned"]);
  assert.equal(await audit.confirms(SITE, first), "pruned");
  assert.equal(await audit.confirms(SITE, third), "intact");
  await assert.rejects(verifyLines(lines.toSpliced(1, 1)), /expected record 1, but found record 4/);
});

Deno.test("a log that is no longer written keeps no caller's name past retention", async () => {
  await using edge = await openEdge();
  await edge.audit.record(SITE, call({ caller: "ancient" }));
  edge.time.now += 91 * DAY;
  await edge.audit.prune(SITE);
  assert.doesNotMatch(await edge.dump(), /ancient/);
});

Deno.test("an interrupted prune is resumed, and a log pruned to nothing carries on", async () => {
  await using edge = await openEdge();
  for (let i = 0; i < 300; i++) await edge.audit.record(SITE, call());
  edge.time.now += 91 * DAY;
  let commits = 0;
  const dying = edge.through((kind, run) =>
    kind === "commit" && commits++ ? Promise.reject(new Error("stopped")) : run()
  );
  const counts = async () => {
    const { pruned, records } = await verifyLines(await bundleLines(edge.audit));
    return [pruned, records];
  };
  await assert.rejects(dying.prune(SITE), /stopped/);
  assert.deepEqual(await counts(), [250, 50]);
  await Promise.all([edge.audit.prune(SITE), edge.instance().prune(SITE)]);
  assert.deepEqual(await counts(), [300, 0]);
  await edge.audit.record(SITE, call());
  assert.deepEqual(await counts(), [300, 1]);
});

Deno.test("one call to prune does a bounded amount of work", async () => {
  await using edge = await openEdge();
  for (let start = 0; start < 10_500; start += 500) {
    const commit = edge.kv.atomic();
    for (let i = 0; i < 500; i++) commit.set(keysOf(SITE).words(start + i), { v: 1, time: 0 });
    await commit.commit();
  }
  assert.deepEqual(await edge.audit.prune(SITE), { done: false });
  assert.deepEqual(await edge.audit.prune(SITE), { done: true });
});

Deno.test("backdating a stored batch does not get it a checkpoint", async () => {
  await using edge = await openEdge();
  await edge.audit.record(SITE, call());
  const { key, value } = await edge.kv.get<Batch>(keysOf(SITE).batch(1));
  for (const lines of [value!.lines, value!.lines.replace(/"time":"\d{4}/, '"time":"2001')]) {
    await edge.kv.set(key, { ...value, time: 0, lines });
    await assert.rejects(edge.audit.prune(SITE), { code: "audit_damaged" });
  }
});
