import assert from "node:assert/strict";
import { DAY } from "../../shared/clock.ts";
import { NO_LIMITS } from "./fixtures.ts";
import { ledgerOf, MAX_HOLDS } from "./ledger.ts";

const event = { skill: "place_order", outcome: "ok", code: "moved", reference: "a/1" };

async function setUp() {
  const kv = await Deno.openKv(":memory:");
  const time = { now: Date.UTC(2027, 0) };
  const ledger = ledgerOf({ kv, audit: { record() {} }, clock: () => time.now }, "site");
  const claim = async (reference, total) => {
    const order = { total, currency: "EUR", country: "DE", lines: [] };
    return (await ledger.claim(reference, order, NO_LIMITS, (v) => v.outcome === "allow")).hold;
  };
  return { ledger, claim, time, [Symbol.dispose]: () => kv.close() };
}

Deno.test("an order counts for a day, and one that may yet be made until it is settled", async () => {
  using setup = await setUp();
  const { ledger, claim, time } = setup;
  for (const [state, total] of [["paid", "1"], ["unpaid", "2"], ["waiting", "4"]]) {
    const from = await claim(state, total);
    await ledger.move([{ from, to: { ...from, state }, event }]);
  }
  time.now += DAY - 1;
  assert.deepEqual(await ledger.usage(), { spent: "7", open_orders: 2 });
  time.now++;
  assert.deepEqual(await ledger.usage(), { spent: "4", open_orders: 2 });
});

Deno.test("a retry claims once, and news from before it frees nothing", async () => {
  using setup = await setUp();
  const { ledger, claim, time } = setup;
  const first = await claim("a/1", "10");
  time.now++;
  await claim("a/1", "9");
  await ledger.move([{ from: first, event }]);
  assert.deepEqual(await ledger.usage(), { spent: "10", open_orders: 1 });
});

Deno.test("a ledger full of the longest references fits KV, and takes no more", async () => {
  using setup = await setUp();
  const claim = (n) => setup.claim(String(n).padStart(81, "x"), "999999999999.999");
  for (let n = 0; n < MAX_HOLDS; n++) assert(await claim(n));
  assert.equal(await claim(MAX_HOLDS), undefined);
});
