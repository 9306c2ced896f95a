import assert from "node:assert/strict";
import { tendOrders } from "../../edge/orders/upkeep.ts";
import { shopTest } from "../shop/native.ts";
import { call } from "../support/agents.ts";
import { failure, onInstance, openShopForOrders, SHOPPER } from "../support/buying.ts";
import { eventually } from "../support/eventually.ts";

shopTest("orders under awkward addresses, settings and extensions", async (t) => {
  await using setup = await openShopForOrders();
  const { shop, edge, siteKey, paths, sign, stock, story, limit } = setup;
  await setup.turnOn();
  const items = [{ sku: "UNTRACKED" }];
  const quote = (destination, rest = {}) =>
    call(paths.direct, "quote_cart", { items, destination, ...rest });
  const place = async (request) =>
    await call(paths.direct, "place_order", await sign({ items, ...request }));
  const refusal = async (request) =>
    await failure(paths.direct, "place_order", await sign({ items, ...request }));
  const admin = (method, route, body?) => shop.admin(method, `/lintel/v1/admin/${route}`, body);
  const spent = async () =>
    Number(
      (await admin("POST", "guardrails/dry-run", { total: "0", country: "DE", items: [] })).spent,
    );
  const round = () =>
    onInstance(
      edge.data,
      async (instance) => tendOrders(instance, await instance.sites.read(siteKey)),
    );
  const option = (name, value) =>
    shop.php("update_option( ...$input );", [`woocommerce_${name}`, value]);
  const { email: _, ...home } = SHOPPER;
  const OSLO = { ...home, city: "Oslo", postcode: "0150", country: "NO" };

  await t.step("a pay link cannot move its order", async () => {
    const { order, pay_url, total } = await place({});
    const nonce = (await fetch(`${shop.url}/wp-json/wc/store/v1/cart`)).headers.get("nonce");
    const pay = (shipping_address) =>
      fetch(`${shop.url}/wp-json/wc/store/v1/checkout/${order.id}`, {
        method: "POST",
        headers: { nonce, "content-type": "application/json" },
        body: JSON.stringify({
          key: new URL(pay_url).searchParams.get("key"),
          billing_email: SHOPPER.email,
          billing_address: SHOPPER,
          shipping_address,
          payment_method: "bacs",
        }),
      });
    assert.equal(
      (await (await pay({ ...home, city: "Paris", postcode: "75001", country: "FR" })).json()).code,
      "lintel_address_fixed",
    );
    assert.equal((await pay(home)).status, 200);
    const paid = await shop.admin("GET", `/wc/v3/orders/${order.id}`);
    assert.deepEqual([paid.shipping.country, Number(paid.total.replace(".", ""))], [
      "DE",
      total.amount,
    ]);
  });

  await t.step("a shipping address that ships nothing does not change the tax", async () => {
    assert.equal(
      (await place({ items: [{ sku: "EBOOK" }], shipping_address: OSLO })).total.amount,
      900,
    );
    await option("ship_to_destination", "billing_only");
    assert.match(await refusal({ shipping_address: { ...home, city: "Potsdam" } }), /^bad_address/);
    await option("ship_to_destination", "billing");
  });

  await t.step("addresses are taken as people type them", async () => {
    for (
      const destination of [
        { country: "de", state: "BY", postcode: "D-80331" },
        { country: "DE", state: "Bayern", postcode: "" },
        { country: "US", state: "US-CA", postcode: 94103 },
        { country: "JP", state: "Tokyo", postcode: "〒１００－０００１" },
      ]
    ) assert.equal((await quote(destination)).final, true);
    await assert.rejects(quote({ country: "JP", state: "東京都" }), /JP13 \(Tokyo\)/);
  });

  await t.step("a mistyped address costs no coupon try", async () => {
    for (let n = 0; n < 11; n++) {
      await assert.rejects(
        quote({ country: "DE", postcode: "1" }, { coupon: "ten" }),
        /bad_address/,
      );
    }
    assert.equal((await quote({ country: "DE" }, { coupon: "ten" })).coupon.status, "applied");
  });

  await t.step("collecting is never chosen unasked, and a postcode may be needed", async () => {
    await shop.php(
      `$world = new WC_Shipping_Zone( 0 ); $world->add_shipping_method( 'local_pickup' );
      $island = new WC_Shipping_Zone(); $island->add_location( '25980', 'postcode' ); $island->save();`,
    );
    const refused = await quote({ country: "NO" }).catch(({ message }) => message);
    const [shipping_rate] = refused.match(/(?<=country_not_served.*)local_pickup:\d+/);
    assert.equal((await quote({ country: "NO" }, { shipping_rate })).shipping.amount, 0);
    assert.equal((await quote({ country: "DE" })).final, false);
    assert.equal((await quote({ country: "DE", postcode: "10115" })).final, true);
  });

  await t.step("a link says so when the total is no longer the quote's", async () => {
    const basket = await stock(5);
    const { checkout_url } = await quote({ country: "DE", postcode: "10115" }, { items: basket });
    assert.equal((await fetch(checkout_url, { redirect: "manual" })).status, 302);
    await shop.admin("PUT", `/wc/v3/products/${basket[0].id}`, { regular_price: "11" });
    assert.match(
      await (await fetch(checkout_url, { redirect: "manual" })).text(),
      /total differs from your quote/,
    );
  });

  await t.step(
    "an extension that fails on confirming leaves an order, and the caps moving",
    async () => {
      const remove = shop.muPlugin(
        "erp",
        "add_action( 'woocommerce_reduce_order_stock', fn() => throw new Error( 'ERP down' ) );",
      );
      const { order } = await place({ items: await stock(2), payment_method: "bacs" });
      remove();
      assert.match(
        JSON.stringify(await shop.admin("GET", `/wc/v3/orders/${order.id}/notes`)),
        /ERP down/,
      );
    },
  );

  await t.step("a cancelled order that is paid after all counts again", async () => {
    const args = await sign({ items: await stock(2) });
    const { order } = await call(paths.direct, "place_order", args);
    const before = await spent();
    for (
      const [change, freed] of [["update_status( 'cancelled' )", 10], ["payment_complete()", 0]]
    ) {
      await shop.php(`wc_get_order( $input )->${change};`, Number(order.id));
      await round();
      await eventually(async () => assert.equal(Math.round(before - await spent()), freed));
    }
    assert.equal((await story(args)).at(-1), "ok order_paid");
  });

  await t.step("an approved order reaches the shopper, and outlasts the hold time", async () => {
    await limit({ order_amount: { max: "0", otherwise: "ask" } });
    const args = await sign({ items });
    await call(paths.direct, "place_order", args);
    await admin("POST", `approvals/${(await admin("GET", "approvals")).approvals[0].id}/approve`);
    assert.match(
      shop.mail().findLast(({ to }) => String(to).includes(SHOPPER.email)).message,
      /order-pay/,
    );
    await shop.sql("UPDATE wp_wc_orders SET date_updated_gmt = date_updated_gmt - INTERVAL 2 HOUR");
    await shop.php("wc_cancel_unpaid_orders();");
    assert.equal((await call(paths.direct, "place_order", args)).status, "awaiting_payment");
  });

  await t.step("no order is made that cannot be paid", async () => {
    shop.muPlugin(
      "no-gateways",
      "add_filter( 'woocommerce_available_payment_gateways', '__return_empty_array' );",
    );
    assert.match(await refusal({}), /^payment_method_refused/);
  });
});
