import assert from "node:assert/strict";
import { NO_LIMITS } from "../../edge/orders/fixtures.ts";
import { tendOrders } from "../../edge/orders/upkeep.ts";
import { shopTest } from "../shop/native.ts";
import { call } from "../support/agents.ts";
import {
  assertNoShopperAt,
  failure,
  onInstance,
  openShopForOrders,
  SHOPPER,
} from "../support/buying.ts";
import { eventually } from "../support/eventually.ts";

const ASK = { order_amount: { max: "0", otherwise: "ask" } };

shopTest("the owner's side of orders, on one PHP worker", async (t) => {
  await using setup = await openShopForOrders({ workers: 1 });
  const { shop, edge, paths, siteKey, ids, sign, stock, ordersOf, stockOf, story, limit } = setup;
  await setup.turnOn();
  const admin = (method, route, body?) => shop.admin(method, `/lintel/v1/admin/${route}`, body);
  const dryRun = (trial = {}) =>
    admin("POST", "guardrails/dry-run", { total: "0", country: "DE", items: [], ...trial });
  const spent = async () => Number((await dryRun()).spent);
  const edit = ([{ id }], changes) => shop.admin("PUT", `/wc/v3/products/${id}`, changes);
  const round = () =>
    onInstance(
      edge.data,
      async (instance) => tendOrders(instance, await instance.sites.read(siteKey)),
    );

  for (const [path, endpoint] of Object.entries(paths)) {
    const place = (args) => call(endpoint, "place_order", args);
    const refusal = (args) => failure(endpoint, "place_order", args);
    const refer = async (request, options?) => {
      const args = await sign(request, options);
      assert.equal((await place(args)).status, "awaiting_approval");
      const waiting = (await admin("GET", "approvals")).approvals.at(-1);
      return { args, waiting, decide: (how) => admin("POST", `approvals/${waiting.id}/${how}`) };
    };

    await t.step(`${path}: approval checks price, stock and the cap again`, async () => {
      await limit(ASK);
      const items = await stock(1);
      const { args, waiting, decide } = await refer({ items, payment_method: "bacs" }, {
        intent: { max_amount: 1200 },
      });
      assert.deepEqual(
        [waiting.agent, waiting.reasons, waiting.total, waiting.customer.email],
        ["Butler", ["order_amount"], "10.00", SHOPPER.email],
      );
      assert.match(shop.mail().at(-1).message, /10,00.€[^]*admin\.php\?page=lintel#orders/);
      assert.equal(await shop.php("return Lintel\\Orders\\Queue::count();"), 1);

      await edit(items, { regular_price: "13" });
      await assert.rejects(decide("approve"), { code: "mandate_too_small" });
      await edit(items, { regular_price: "11", stock_quantity: 0 });
      await assert.rejects(decide("approve"), { code: "items_unavailable" });
      await edit(items, { stock_quantity: 1 });
      await limit({ ...ASK, daily_amount: { max: "5", otherwise: "reject" } });
      await assert.rejects(decide("approve"), { code: "guardrail_rejected" });
      await limit({ ...ASK, daily_amount: { max: "5", otherwise: "ask" } });
      await assert.rejects(decide("approve"), { code: "new_reasons" });
      assert.deepEqual(await ordersOf(items), []);

      const { order, approvals } = await decide("approve");
      await assert.rejects(decide("approve"), { code: "not_waiting" });
      const placed = await place(args);
      assert.deepEqual(
        [placed.order.id, placed.order.status, placed.total.amount, approvals],
        [String(order.id), "on-hold", 1100, []],
      );
      assert.deepEqual([await ordersOf(items), await stockOf(items)], [[placed.order.id], 0]);
      assert.equal((await shop.admin("GET", `/wc/v3/orders/${order.id}`)).customer_id, 0);
      assert.match((await story(args)).join(), /^intent,pending.*intent approved.*ok order_placed/);
    });

    await t.step(
      `${path}: a decline or a lapse frees the cap, and erases the shopper`,
      async () => {
        await limit(ASK);
        const items = await stock(5);
        const before = await spent();
        const declined = await refer({ items });
        const lapsed = await refer({ items });
        assert.equal(await spent(), before + 20);

        await declined.decide("decline");
        await eventually(async () => assert.equal(await spent(), before + 10));
        assert.match(await refusal(declined.args), /^approval_declined/);

        await shop.sql("UPDATE wp_lintel_mandates SET lapses = UNIX_TIMESTAMP() - 1");
        assert.equal(await shop.php("return Lintel\\Orders\\Queue::count();"), 0);
        await round();
        assert.equal(await spent(), before);
        await assert.rejects(lapsed.decide("approve"), { code: "not_waiting" });
        assert.match(await refusal(lapsed.args), /^approval_lapsed/);
        assert.deepEqual(await ordersOf(items), []);
        assert.deepEqual(
          await shop.sql("SELECT id FROM wp_lintel_mandates WHERE details LIKE '%Quenby%'"),
          [],
        );
      },
    );
  }

  const place = async (request) => call(paths.proxied, "place_order", await sign(request));

  await t.step("a cancellation that no nudge reports frees the cap in the next round", async () => {
    await limit({});
    const before = await spent();
    const { order } = await place({ items: await stock(1) });
    await shop.sql(`UPDATE wp_wc_orders SET status = 'wc-cancelled' WHERE id = ${order.id}`);
    assert.equal(await spent(), before + 10);
    await round();
    assert.equal(await spent(), before);
  });

  await t.step("a dry run tries unsaved guardrails, through a category's ancestors", async () => {
    const categories = [String(ids.categories.kitchen)];
    const products = { mode: "except", products: [], categories, otherwise: "reject" };
    const { outcome, rules } = await dryRun({
      guardrails: { ...NO_LIMITS, ...ASK, products },
      items: [{ id: String(ids.products.untracked), quantity: 1 }],
    });
    assert.deepEqual([outcome, rules], ["reject", [
      { rule: "order_amount", outcome: "ask" },
      { rule: "products", outcome: "reject" },
    ]]);
  });

  await t.step("a free order needs no payment, and a shop without guests takes none", async () => {
    const free = await place({ items: [{ sku: "FREE" }], shipping_rate: "local_pickup:3" });
    assert.deepEqual([free.status, free.pay_url], ["paid", undefined]);
    const guests = (value) =>
      shop.sql(
        `UPDATE wp_options SET option_value = '${value}' WHERE option_name = 'woocommerce_enable_guest_checkout'`,
      );
    await guests("no");
    await assert.rejects(place({ items: [{ sku: "MUG" }] }), /account_required/);
    await guests("yes");
  });

  await t.step("a key that was removed orders nothing, even before the edge hears", async () => {
    const items = await stock(1);
    await shop.sql(
      "UPDATE wp_options SET option_value = REPLACE(option_value, '\"butler\"', '\"valet1\"') WHERE option_name = 'lintel_settings'",
    );
    await assert.rejects(place({ items }), /mandate_not_trusted/);
    assert.deepEqual(await ordersOf(items), []);
    await setup.settings({ trusted_agents: [setup.agent] });
  });

  for (const storage of ["HPOS", "legacy"]) {
    await t.step(`${storage}: a pay link whose hold has lapsed cannot oversell`, async () => {
      if (storage === "legacy") {
        await shop.sql(
          "UPDATE wp_options SET option_value = 'no' WHERE option_name = 'woocommerce_custom_orders_table_enabled'",
        );
      }
      const items = await stock(1);
      const late = await place({ items });
      const page = await fetch(late.pay_url);
      const cookie = page.headers.getSetCookie().map((line) => line.split(";")[0]).join("; ");
      const form = await page.text();
      await assert.rejects(place({ items }), /items_unavailable/);
      await shop.sql("UPDATE wp_wc_reserved_stock SET expires = NOW() - INTERVAL 1 MINUTE");
      const prompt = await place({ items });

      const payByForm = ({ pay_url }) =>
        fetch(pay_url, {
          method: "POST",
          redirect: "manual",
          headers: { cookie },
          body: new URLSearchParams({
            woocommerce_pay: "1",
            payment_method: "bacs",
            "woocommerce-pay-nonce": form.match(/name="woocommerce-pay-nonce" value="(\w+)"/)[1],
          }),
        });
      const api = `${shop.url}/wp-json/wc/store/v1`;
      const nonce = (await fetch(`${api}/cart`)).headers.get("nonce");
      const byApi = await fetch(`${api}/checkout/${late.order.id}`, {
        method: "POST",
        headers: { nonce, "content-type": "application/json" },
        body: JSON.stringify({
          key: new URL(late.pay_url).searchParams.get("key"),
          billing_email: SHOPPER.email,
          billing_address: SHOPPER,
          shipping_address: SHOPPER,
          payment_method: "bacs",
        }),
      });
      for (const refused of [byApi, await fetch(late.pay_url), await payByForm(late)]) {
        assert.match(await refused.text(), /has sold out since/);
      }
      assert.match((await payByForm(prompt)).headers.get("location"), /order-received/);
      assert.equal(await stockOf(items), 0);

      const today = async () => (await admin("GET", "sales?days=2")).days[1].mandate;
      const before = await today();
      await shop.admin("PUT", `/wc/v3/orders/${prompt.order.id}`, { status: "completed" });
      await shop.admin("PUT", `/wc/v3/orders/${late.order.id}`, { status: "cancelled" });
      assert.deepEqual([before.revenue, await today()], ["0.00", {
        orders: before.orders - 1,
        revenue: "10.00",
      }]);
    });
  }

  assertNoShopperAt(edge);
  assert.deepEqual(shop.phpErrors(), []);
});
