import fc from "fast-check";
import assert from "node:assert/strict";
import { AuditPage, AuditQuery } from "../../shared/audit.ts";
import { DAY, HOUR } from "../../shared/clock.ts";
import { dayOf } from "./store.ts";
import { call, openEdge, readAll, recordMany, SITE } from "./test-kit.ts";

Deno.test("a record reads back as it was given, with its search words", async () => {
  await using edge = await openEdge();
  assert.deepEqual(await edge.audit.read(SITE, { limit: 5 }), { records: [] });
  const given = { code: "over_cap", rules: ["cap"], reference: "m1" };
  const search = { words: "Blue mug", found: 2 };
  await edge.audit.record(SITE, call({ ...given, outcome: "refused", durationMs: 1.26, search }));
  const { records } = AuditPage.parse(await edge.audit.read(SITE, { limit: 1 }));
  assert.deepEqual(records, [{
    seq: 1,
    time: new Date(edge.time.now).toISOString(),
    skill: "browse_catalog",
    protocol: "mcp/2026-07-28",
    caller: "agent",
    outcome: "refused",
    duration_ms: 1.3,
    arguments_digest: records[0]?.arguments_digest,
    search,
    ...given,
  }]);
  assert.deepEqual(await readAll(edge.audit, {}, "site-b"), []);
});

Deno.test("paging with any filter finds exactly the matching records, newest first", async () => {
  await using edge = await openEdge();
  const start = edge.time.now;
  const callers = ["a", "ab", "", 'x","skill":"s0'];
  for (let batch = 0; batch < 30; batch++) {
    await recordMany(edge.audit, 1 + batch % 5, (index) => ({
      skill: `s${Math.floor(batch / 9)}`,
      caller: callers[(batch + index) % 4],
      outcome: (batch + index) % 11 ? "ok" : "error",
    }));
    edge.time.now += 5 * HOUR;
  }
  const all = await readAll(edge.audit);
  assert.deepEqual(all.map(({ seq }) => seq), Array.from({ length: 90 }, (_, i) => 90 - i));

  const time = fc.integer({ min: -20, max: 170 }).map((h) => new Date(start + h * HOUR).toJSON());
  const filters = fc.record({
    limit: fc.integer({ min: 1, max: 30 }),
    skill: fc.constantFrom("s0", "s2", "none"),
    caller: fc.constantFrom(...callers),
    outcome: fc.constantFrom("ok", "error"),
    from: time,
    to: time,
  }, { requiredKeys: ["limit"] });
  const property = fc.asyncProperty(filters, async (filter) => {
    const expected = all.filter((record) =>
      (["skill", "caller", "outcome"] as const).every((f) => (filter[f] ?? record[f]) === record[f])
    ).filter(({ time }) => time >= (filter.from ?? time) && time <= (filter.to ?? time));
    assert.deepEqual(await readAll(edge.audit, filter), expected);
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });

  const day = dayOf(start + DAY);
  const thatDay = all.filter(({ time }) => time.startsWith(day));
  assert.deepEqual(await readAll(edge.audit, { from: day, to: day }), thatDay);
});

Deno.test("a rare filter gets a cursor after 20,000 records, and skips days without it", async () => {
  await using edge = await openEdge();
  await edge.audit.record(SITE, call({ caller: "yesterday" }));
  edge.time.now += DAY;
  await edge.audit.record(SITE, call({ caller: "rare" }));
  for (let i = 0; i < 21; i++) await recordMany(edge.audit, 1000);

  const first = await edge.audit.read(SITE, { limit: 10, caller: "rare" });
  assert.deepEqual(first.records, []);
  const second = await edge.audit.read(SITE, {
    limit: 10,
    caller: "rare",
    cursor: first.next_cursor,
  });
  assert.deepEqual([second.records.map(({ seq }) => seq), second.next_cursor], [[2], undefined]);
  const skipped = await edge.audit.read(SITE, { limit: 10, caller: "yesterday" });
  assert.deepEqual(skipped.records.map(({ seq }) => seq), [1]);
});

Deno.test("a malformed query is refused", () => {
  for (const query of [{ cursor: "-1" }, { limit: 201 }, { outcome: "fine" }, { to: "1/2/27" }]) {
    assert.equal(AuditQuery.safeParse(query).success, false);
  }
});
