import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { COUPON_MISSES } from "../edge/basket/coupon-tries.ts";
import { HOUR, SECOND } from "../shared/clock.ts";
import { browserTest, launchBrowser } from "./shop/native.ts";
import { call, rpc } from "./support/agents.ts";
import { failure, openShop } from "./support/buying.ts";

const BERLIN = { country: "de", postcode: "10115", city: "Berlin" };
const PARIS = { country: "FR", postcode: "75001", city: "Paris" };
const MUG = [{ sku: "MUG" }];
const cap = (Colour) => ({ sku: "CAP", options: { size: "s", Colour } });
const AWKWARD = {
  items: [{ sku: "MUG", quantity: 2 }, cap("Black & White"), cap("Red"), { sku: "MUG" }, {
    sku: "KIMONO",
    options: { "色": "Синий" },
  }],
  destination: PARIS,
  coupon: "TEN",
};

browserTest("quotes and checkout links", async (t) => {
  await using setup = await openShop();
  const { shop, paths, ids, settings } = setup;
  await using browser = await launchBrowser();

  for (const [path, endpoint] of Object.entries(paths)) {
    const quote = (args) => call(endpoint, "quote_cart", args);
    const refusal = (args) => failure(endpoint, "quote_cart", args);

    await t.step(`${path}: gives the shop's totals and every rate`, async () => {
      const basket = { items: [{ sku: "MUG", quantity: 3 }], destination: BERLIN };
      const { total, tax, shipping_rates, final } = await quote(basket);
      assert.deepEqual([total.amount, tax.amount, final], [6580, 1051, true]);
      assert.deepEqual(
        shipping_rates.map(({ name, cost, selected }) => [name, cost.amount, selected]),
        [["Standard", 583, true], ["Free over 50", 0, false], ["Collect", 0, false]],
      );
      const free = await quote({ ...basket, shipping_rate: shipping_rates[1].id });
      assert.equal(free.total.amount, 5997);
      const open = await quote({ items: basket.items });
      assert.deepEqual([open.total.amount, open.final, open.shipping_rates], [5997, false, []]);
    });

    await t.step(`${path}: says plainly what cannot be had`, async () => {
      for (
        const [args, expected] of [
          [{ items: [{ sku: "ONE-PER-ORDER", quantity: 2 }] }, /at most 1 per order/],
          [{ items: [...MUG, { sku: "MUG", quantity: 10 }] }, /items\[1\].*9 available/],
          [{ items: [{ sku: "CAP-S" }] }, /choose Colour from Red, Black & White/],
          [{ items: [{ sku: "HIDDEN" }] }, /^items_unavailable: items\[0\]: not_found\.$/],
          [{ items: MUG, destination: { country: "NO" } }, /^country_not_served/],
          [{ items: MUG, destination: { country: "US" } }, /^bad_address: The state/],
          [{ items: MUG, destination: { ...BERLIN, postcode: "1" } }, /^bad_address: The postcode/],
          [{ items: MUG, destination: PARIS, shipping_rate: "x" }, /^unknown_shipping_rate/],
        ]
      ) assert.match(await refusal(args), expected);
    });

    await t.step(
      `${path}: the link's checkout charges the quote, and credits the agent`,
      async () => {
        const { total, lines, checkout_url } = await call(endpoint, "quote_cart", AWKWARD, {
          "user-agent": "Concierge",
        });
        assert.deepEqual(lines.map(({ quantity }) => quantity), [3, 1, 1, 1]);
        await using context = await browser.newContext();
        const page = await context.newPage();
        await page.goto(checkout_url);
        const shown = page.locator(".wc-block-components-totals-footer-item").first();
        await shown.getByText(total.display.split(" ")[0]).waitFor();
        await page.fill("#email", "link@example.com");
        await page.fill("#shipping-first_name", "Lina");
        await page.fill("#shipping-last_name", "Link");
        await page.fill("#shipping-address_1", "1 Rue du Test");
        await page.click(".wc-block-components-checkout-place-order-button");
        await page.waitForURL(/order-received/, { waitUntil: "commit" });
        const order = await shop.php(
          `$order = wc_get_order( $input );
        return array(
          $order->get_total(),
          $order->get_meta( '_wc_order_attribution_utm_source' ),
          array_values( array_filter( array_map( fn( $item ) => $item->get_meta( 'colour' ), $order->get_items() ) ) ),
        );`,
          Number(page.url().match(/order-received\/(\d+)/)[1]),
        );
        assert.deepEqual(order, [(total.amount / 100).toFixed(2), "Concierge", [
          "Black & White",
          "Red",
        ]]);
        await shop.php("wc_update_product_stock( $input, 10 );", ids.products.mug);
      },
    );
  }

  const quote = (args) => call(paths.direct, "quote_cart", args);

  await t.step("the owner's sales count the orders that links brought", async () => {
    const { days } = await shop.admin("GET", "/lintel/v1/admin/sales?days=2");
    assert.equal(days[0].link.orders + days[1].link.orders, 2);
  });

  await t.step("a link replaces nothing silently, and is never cached", async () => {
    const { checkout_url } = await quote({ items: [{ sku: "LAST-ONE" }] });
    await using context = await browser.newContext();
    const visit = (url) => context.request.get(url, { maxRedirects: 0 });
    const basket = async () =>
      (await (await visit(`${shop.url}/wp-json/wc/store/v1/cart`)).json()).items.map((i) => i.sku);
    await visit(`${shop.url}/robots.txt?add-to-cart=${ids.products.untracked}`);

    const question = await visit(checkout_url);
    assert.match(question.headers()["cache-control"], /no-store/);
    const replace = (await question.text()).match(/href="([^"]+)">Replace my basket/)[1]
      .replace(/&#0?38;|&amp;/g, "&");
    assert.deepEqual(await basket(), ["UNTRACKED"]);

    await settings({ excluded_products: [String(ids.products["last-one"])] });
    assert.equal((await visit(replace)).status(), 409);
    assert.deepEqual(await basket(), ["UNTRACKED"]);
    assert.match(
      await failure(paths.direct, "quote_cart", { items: [{ sku: "LAST-ONE" }] }),
      /not_found/,
    );

    await settings({ excluded_products: [] });
    const opened = await visit(replace);
    assert.equal(opened.status(), 302);
    assert.match(opened.headers()["cache-control"], /no-store/);
    assert.deepEqual(await basket(), ["LAST-ONE"]);
    assert.equal((await visit(checkout_url.replace("=1.", "=1.A"))).status(), 400);
  });

  await t.step("operations in one PHP request start from nothing", async () => {
    const calls = [
      ["quote_cart", { items: MUG, destination: { country: "US", state: "NY" }, coupon: "ten" }],
      ["check_availability", { items: MUG }],
      ["quote_cart", { items: MUG }],
    ];
    const response = await fetch(paths.proxied, {
      method: "POST",
      headers: { "content-type": "application/json", "mcp-protocol-version": "2025-03-26" },
      body: JSON.stringify(calls.map(([name, args], id) => ({
        jsonrpc: "2.0",
        id,
        method: "tools/call",
        params: { name, arguments: args },
      }))),
    });
    const [abroad, stock, home] = (await response.json())
      .map(({ result }) => JSON.parse(result.content[0].text));
    assert.deepEqual(
      [abroad.subtotal.amount, stock.items[0].price.amount, home.total.amount],
      [1680, 1999, 1999],
    );
  });

  await t.step("it has a switch of its own, which the plugin obeys before the edge", async () => {
    await settings({ skills: { check_availability: false } });
    assert.equal((await quote({ items: MUG })).total.amount, 1999);
    await shop.php("Lintel\\Settings::update( $input );", { skills: { quote_cart: false } });
    const { text } = await rpc(paths.direct, "tools/call", {
      name: "quote_cart",
      arguments: { items: MUG },
    });
    assert.match(text, /closed to agents|unknown_tool/);
    await settings({ skills: { quote_cart: true } });
  });

  await t.step("half a character is the agent's fault, not the shop's", async () => {
    const half = "\ud83d";
    for (const endpoint of Object.values(paths)) {
      assert.match(
        await failure(endpoint, "quote_cart", { items: [{ sku: half }] }),
        /valid Unicode/,
      );
      const destination = { country: "DE", city: half };
      assert.match(
        await failure(endpoint, "quote_cart", { items: MUG, destination }),
        /^bad_input/,
      );
    }
  });

  await t.step("refused coupons look alike, and guesses run out", async () => {
    // Guesses are counted by the clock's hour, which must not turn in the middle.
    const restOfHour = HOUR - Date.now() % HOUR;
    if (restOfHour < 20 * SECOND) await sleep(restOfHour);
    const unknown = await quote({ items: MUG, coupon: "nope" });
    assert.equal(unknown.coupon.status, "refused");
    assert.deepEqual(await quote({ items: MUG, coupon: "big" }), unknown);
    const guesses = await Promise.all(
      Array.from(
        { length: COUPON_MISSES.perCaller },
        (_, n) => call(Object.values(paths)[n % 2], "quote_cart", { items: MUG, coupon: `g${n}` }),
      ),
    );
    assert.equal(guesses.filter(({ coupon }) => coupon.status === "not_checked").length, 2);
    const good = await quote({ items: MUG, coupon: "ten" });
    assert.deepEqual([good.coupon.status, good.total.amount], ["not_checked", 1999]);
  });

  assert.deepEqual(shop.phpErrors(), []);
});
