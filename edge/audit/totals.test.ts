import assert from "node:assert/strict";
import { AuditDay } from "../../shared/audit.ts";
import { DAY } from "../../shared/clock.ts";
import { dayOf } from "./store.ts";
import { call, openEdge, recordMany, SITE } from "./test-kit.ts";

Deno.test("daily totals add up every instance's calls, and show quiet days", async () => {
  await using edge = await openEdge();
  const other = edge.instance();
  const day = dayOf(edge.time.now);
  await edge.audit.record(SITE, call({ skill: "__proto__", outcome: "error" }));
  await recordMany(other, 2);
  for (const audit of [edge.audit, other, other]) audit.countRateLimited(SITE);
  await Promise.all([edge.audit.close(), other.close()]);
  edge.time.now += 2 * DAY;
  await edge.audit.record(SITE, call());
  edge.audit.countRateLimited(SITE);

  const days = AuditDay.array().parse(await edge.audit.dailyTotals(SITE, 3));
  assert.deepEqual(days.map((d) => [d.calls, d.rate_limited]), [[3, 3], [0, 0], [1, 1]]);
  assert.deepEqual(days[0], {
    day,
    calls: 3,
    rate_limited: 3,
    outcomes: { ok: 2, error: 1, refused: 0, intent: 0, pending: 0 },
    skills: {
      top: [{ name: "browse_catalog", count: 2 }, { name: "__proto__", count: 1 }],
      other: 0,
    },
    callers: { top: [{ name: "agent", count: 3 }], other: 0 },
  });
  assert.equal((await edge.audit.head(SITE))?.seq, 4);
  assert.equal((await edge.audit.dailyTotals(SITE, 1e9)).length, 91);
});

Deno.test("an order counts as one call, and its steps can still be found", async () => {
  await using edge = await openEdge();
  const order = { skill: "place_order" };
  await edge.audit.record(SITE, call({ ...order, outcome: "intent" }));
  await edge.audit.record(SITE, call({ ...order, protocol: "shop", caller: "butler" }));
  await edge.audit.record(SITE, call(order));
  const [{ calls, callers }] = await edge.audit.dailyTotals(SITE, 1);
  assert.deepEqual([calls, callers], [1, { top: [{ name: "agent", count: 1 }], other: 0 }]);
  for (const [filter, seq] of [[{ outcome: "intent" }, 1], [{ caller: "butler" }, 2]]) {
    const { records } = await edge.audit.read(SITE, { ...filter, limit: 10 });
    assert.deepEqual(records.map((record) => record.seq), [seq]);
  }
});

Deno.test("a flood of names keeps the totals small, and hides no busy latecomer", async () => {
  await using edge = await openEdge();
  await recordMany(edge.audit, 600, (index) => ({ caller: `early ${index % 200}` }));
  await recordMany(edge.audit, 400, (index) => ({ caller: index % 4 ? `noise ${index}` : "late" }));
  const { top, other } = (await edge.audit.dailyTotals(SITE, 1))[0]!.callers;
  assert.equal(top.length, 50);
  assert.deepEqual(top[0], { name: "late", count: 100 });
  assert.equal(top.reduce((sum, { count }) => sum + count, other), 1000);
});

Deno.test("counts that cannot be written are logged, and fail no one", async () => {
  await using edge = await openEdge();
  const audit = edge.through(() => Promise.reject(new Error("down")));
  audit.countRateLimited(SITE);
  await audit.close();
  assert.deepEqual(edge.events, ["audit_counts_lost"]);
});
