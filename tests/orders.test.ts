import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { NO_LIMITS } from "../edge/orders/fixtures.ts";
import { openOrderToken } from "../edge/oauth/order-token.ts";
import { HOUR } from "../shared/clock.ts";
import { browserTest, launchBrowser } from "./shop/native.ts";
import { call, officialClients, rpc } from "./support/agents.ts";
import {
  assertNoShopperAt,
  failure,
  onInstance,
  openShopForOrders,
  outcome,
  SHOPPER,
} from "./support/buying.ts";

const hoursAgo = (hours) => new Date(Date.now() - hours * HOUR).toISOString();

browserTest("orders under a mandate", async (t) => {
  await using setup = await openShopForOrders();
  const { shop, edge, paths, siteKey, sign, stock, ordersOf, stockOf, story } = setup;
  await using browser = await launchBrowser();

  await t.step("it is off, and asks the owner about everything, by default", async () => {
    const { result } = await rpc(paths.direct, "tools/list");
    assert(!result.tools.some(({ name }) => name === "place_order"));
    await onInstance(edge.data, async ({ connector, sites }) => {
      const site = await sites.read(siteKey);
      for (const operation of ["basket", "appraise", "order"]) {
        await assert.rejects(connector.ask(site, operation, { skill: "place_order" }), {
          code: "closed",
        });
      }
    });
    assert.deepEqual(setup.defaults.guardrails.order_amount, { max: "0", otherwise: "ask" });
    await setup.turnOn();
  });

  await t.step("bad settings are refused by name", async () => {
    const { agent } = setup;
    for (
      const [changes, message] of [
        [{ trusted_agents: [{ ...agent, public_key: "short" }] }, /public key of Butler/],
        [{ trusted_agents: [agent, agent] }, /has the key one twice/],
        [{ guardrails: { format: 1 } }, /order_amount is a required property/],
        [
          { guardrails: { ...NO_LIMITS, order_amount: { max: "1,50", otherwise: "ask" } } },
          /\[order_amount\]\[max\].*digits, with a point/,
        ],
        [{ offline_methods: ["stripe"] }, /offline_methods/],
      ]
    ) await assert.rejects(setup.settings(changes), message);
  });

  for (const [path, endpoint] of Object.entries(paths)) {
    const place = (args) => call(endpoint, "place_order", args);

    await t.step(`${path}: the order is the quote, and its pay link completes it`, async () => {
      const basket = { items: [{ sku: "MUG", quantity: 3 }], coupon: "ten" };
      // Once it has listed the tools, the client checks each answer against its schema.
      await using client = await officialClients["sdk 1 (handshake)"](endpoint);
      await client.listTools();
      const ask = async (name, args) =>
        (await client.callTool({ name, arguments: args })).structuredContent;
      const quote = await ask("quote_cart", { ...basket, destination: { country: "DE" } });
      assert.deepEqual(quote.mandate_terms, { site_id: siteKey, merchant: shop.url });
      const args = await sign(basket, { intent: { max_amount: quote.total.amount } });
      const placed = await ask("place_order", args);
      assert.deepEqual([placed.status, placed.total], ["awaiting_payment", quote.total]);
      assert.deepEqual((await place(args)).order, placed.order);
      assert.deepEqual([...new Set(await story(args))], ["intent", "ok order_placed", "ok"]);
      assert.equal(
        await onInstance(
          edge.data,
          ({ vault }) => openOrderToken(vault, siteKey, placed.order_token, Date.now()),
        ),
        placed.order.id,
      );

      await using context = await browser.newContext();
      const page = await context.newPage();
      await page.goto(placed.pay_url);
      await page.click("#place_order");
      await page.waitForURL(/order-received/, { waitUntil: "commit" });
      const after = await place(args);
      assert.deepEqual([after.order.status, after.pay_url], ["on-hold", undefined]);
      await shop.admin("PUT", `/wc/v3/orders/${placed.order.id}`, { status: "completed" });
      assert.equal((await place(args)).status, "paid");
    });

    await t.step(`${path}: a bad mandate makes no order, and is recorded`, async () => {
      const items = await stock(5);
      const edit = async (change) => {
        const args = structuredClone(await sign({ items }));
        change(args);
        return args;
      };
      const stranger = { key_id: "one", private_key: Buffer.alloc(32, 7).toString("base64url") };
      const past = { issued_at: hoursAgo(2), expires_at: hoursAgo(1) };
      for (
        const [code, signing] of [
          ["mandate_not_trusted", sign({ items }, { signer: stranger })],
          ["mandate_not_trusted", edit((args) => args.mandate.signed.intent.max_amount++)],
          ["mandate_not_trusted", edit((args) => args.mandate.envelope.algorithm = "none")],
          ["mandate_expired", sign({ items }, { signed: past })],
          ["mandate_wrong_dates", sign({ items }, { signed: { expires_at: hoursAgo(-999) } })],
          ["mandate_wrong_shop", sign({ items }, { signed: { site_id: "0".repeat(24) } })],
          ["mandate_wrong_shop", sign({ items }, { intent: { merchant: "https://b.example" } })],
          ["mandate_wrong_action", sign({ items }, { intent: { action: "request_refund" } })],
          ["mandate_wrong_request", edit((args) => args.items[0].quantity = 2)],
          ["mandate_wrong_request", edit((args) => args.billing_address.address_1 = "2 Other")],
          ["mandate_wrong_currency", sign({ items }, { intent: { currency: "USD" } })],
          ["mandate_too_small", sign({ items }, { intent: { max_amount: 999 } })],
          ["items_unavailable", sign({ items: [...items, { sku: "HIDDEN" }] })],
          ["payment_method_refused", sign({ items, payment_method: "cod" })],
          ["coupon_refused", sign({ items, coupon: "big" })],
          ["bad_address", sign({ items, billing_address: { ...SHOPPER, city: " " } })],
        ]
      ) {
        const args = await signing;
        assert.equal(await outcome(endpoint, args), code);
        assert.deepEqual(await story(args), [`refused ${code}`]);
      }
      assert.deepEqual(await ordersOf(items), []);
    });

    await t.step(`${path}: one mandate sent many times at once orders once`, async () => {
      const items = await stock(1);
      const args = await sign({ items, payment_method: "bacs" });
      const outcomes = await Promise.all([1, 2, 3, 4, 5].map(() => outcome(endpoint, args)));
      assert.deepEqual(outcomes.filter((one) => !/awaiting_payment|outcome_unknown/.test(one)), []);
      const { order } = await place(args);
      assert.deepEqual([order.status, await ordersOf(items)], ["on-hold", [order.id]]);
      assert.equal(await stockOf(items), 0);

      const { mandate_id } = args.mandate.signed;
      const other = await sign({ items: [{ sku: "MUG" }] }, { signed: { mandate_id } });
      assert.match(await failure(endpoint, "place_order", other), /^mandate_id_reused/);
    });
  }

  await t.step("no name, address or email is left at the edge", () => {
    assertNoShopperAt(edge);
  });
  assert.deepEqual(shop.phpErrors(), []);
});
