import assert from "node:assert/strict";
import { shopTest } from "../shop/native.ts";
import { call } from "../support/agents.ts";
import { assertNoShopperAt, openShopForOrders, outcome } from "../support/buying.ts";
import { startEdge } from "../support/edge.ts";
import { eventually } from "../support/eventually.ts";

const twenty = (make) => Promise.all(Array.from({ length: 20 }, (_, n) => make(n)));

function tally(outcomes) {
  return Object.fromEntries(
    Object.entries(Object.groupBy(outcomes, String)).map(([name, all]) => [name, all.length]),
  );
}

shopTest("agents that race", async (t) => {
  await using setup = await openShopForOrders();
  const { shop, edge, paths, siteKey, sign, stock, ordersOf, limit } = setup;
  await setup.turnOn();
  const admin = (method, route, body?) => shop.admin(method, `/lintel/v1/admin/${route}`, body);

  // A second process on the same store.
  await using twin = await startEdge({ data: edge.data });
  const twinEndpoint = `${twin.url}/v1/mcp/${siteKey}`;

  for (const [path, endpoint] of Object.entries(paths)) {
    const place = (args) => call(endpoint, "place_order", args);

    await t.step(`${path}: twenty race for the last unit, and one gets it`, async () => {
      const items = await stock(1);
      const mandates = await twenty((n) =>
        sign({ items, ...n % 2 === 1 && { payment_method: "bacs" } })
      );
      const outcomes = await twenty((n) => outcome(endpoint, mandates[n]));
      assert.deepEqual(tally(outcomes), { awaiting_payment: 1, items_unavailable: 19 });
      assert.equal((await ordersOf(items)).length, 1);
    });

    await t.step(`${path}: twenty race the daily cap on two processes, and it holds`, async () => {
      const items = await stock(100);
      const usage = () =>
        admin("POST", "guardrails/dry-run", { total: "0", country: "DE", items: [] });
      const { spent } = await usage();
      const max = (Number(spent) + 35).toFixed(2);
      await limit({ daily_amount: { max, otherwise: "reject" } });
      const mandates = await twenty(() => sign({ items }));
      const outcomes = await twenty((n) => outcome(n % 2 ? endpoint : twinEndpoint, mandates[n]));
      assert.deepEqual(tally(outcomes), { awaiting_payment: 3, guardrail_rejected: 17 });
      const orders = await ordersOf(items);
      assert.equal(orders.length, 3);
      assert.deepEqual(
        (await setup.records()).findLast(({ code }) => code === "guardrail_rejected").rules,
        [
          "daily_amount:reject",
        ],
      );

      await shop.admin("PUT", `/wc/v3/orders/${orders[0]}`, { status: "cancelled" });
      const loser = mandates[outcomes.indexOf("guardrail_rejected")];
      await eventually(() => place(loser));
      await limit({});
    });
  }

  assertNoShopperAt(edge);
  assertNoShopperAt(twin);
  assert.deepEqual(shop.phpErrors(), []);
});
