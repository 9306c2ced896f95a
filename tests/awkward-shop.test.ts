import assert from "node:assert/strict";
import { openReply } from "../shared/signature.ts";
import { applyProfile, loadAwkwardShop } from "./shop/awkward.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { call, rpc } from "./support/agents.ts";
import { assertTruth, PROFILES } from "./support/awkward-truth.ts";
import { connect } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { connectionOf, signedRequest } from "./support/signed.ts";

const RECORDING = new URL("fixtures/recorded/awkward-shop.json", import.meta.url);

shopTest("answers about the awkward shop are what a shopper sees", async (t) => {
  await using shop = await startShop();
  await using edge = await startEdge({ env: { LINTEL_RATE_LIMITS: "off" } });
  const ids = await loadAwkwardShop(shop);
  const { endpoints } = await connect(shop, edge);
  const connection = await connectionOf(shop);
  const use = (name, args?) => call(endpoints.edge, name, args);
  const check = async (...items) => (await use("check_availability", { items })).items;
  const statuses = async (...items) => (await check(...items)).map(({ status }) => status);

  async function ask(operation, input) {
    const { text, nonce } = await signedRequest(connection, "to-shop", operation, input)();
    return JSON.parse(openReply(connection.secret, nonce, text));
  }

  await t.step("nothing that a shopper cannot see leaves WordPress", async () => {
    const { result } = await ask("scan", { after: 0, categories: true });
    assert.doesNotMatch(
      JSON.stringify(result),
      /letmein|OPEN-SESAME|book\.txt|Members|Unreleased|Hidden Ladle|TEE-L"/,
    );
    if (Deno.env.has("RECORD")) {
      const text = JSON.stringify({ ids, scan: result }).replaceAll(
        shop.url,
        "https://shop.example",
      );
      await Deno.writeTextFile(RECORDING, `${text}\n`);
    }
  });

  await t.step("text is plain, and SKUs are their own", async () => {
    const towel = await use("get_product", { id: ids.products["messy-text"] });
    assert.equal(towel.summary, "Soft & dry.");
    assert.match(towel.description, /zanzibar.*Builder text.*Fits \[30 cm\] rails\.$/s);
    assert.doesNotMatch(towel.description, /[<>]|vc_|tracker|color|Invisible/);
    const mug = String(ids.products.mug);
    const items = [
      { sku: "S&P/01 A" },
      { sku: "CAB,2M" },
      { sku: "茶-01" },
      { sku: mug },
      { id: mug },
      { sku: "cap" },
      { sku: "CAB" },
      { sku: "MÜG" },
      { id: `0${mug}` },
    ];
    const expected = ["punctuation", "angle", "cjk", "numeric-sku", "mug", "cap"].map((key) =>
      String(ids.products[key])
    );
    assert.deepEqual((await check(...items)).map(({ id }) => id), [
      ...expected,
      undefined,
      undefined,
      undefined,
    ]);
    assert.equal((await use("browse_catalog", { query: "JEANS-33-30" })).products[0].sku, "JEANS");
  });

  await t.step("120 variations, and a page of products, fit a reply", async () => {
    const jeans = await use("get_product", { sku: "JEANS" });
    assert.equal(jeans.variations.flatMap(({ items }) => items).length, 120);
    assert.ok(JSON.stringify(jeans).length < 10_000);
    assert.ok(
      (await rpc(endpoints.edge, "tools/call", { name: "browse_catalog" })).text.length < 10_000,
    );
  });

  await t.step("the list is judged as a whole", async () => {
    const socks = await check({ sku: "SOCKS-S", quantity: 2 }, { sku: "SOCKS-M", quantity: 2 }, {
      sku: "SOCKS-M",
    });
    assert.deepEqual(
      socks.map(({ status, quantity_available }) => `${status} ${quantity_available}`),
      ["in_stock 3", "insufficient_stock 1", "in_stock 1"],
    );
    const [, second] = await check({ sku: "ONE-PER-ORDER" }, { id: ids.products["one-per-order"] });
    assert.deepEqual([second.status, second.max_per_order], ["insufficient_stock", 1]);
    assert.deepEqual(
      await statuses({ sku: "BACKORDER-NOTIFY", quantity: 2 }, { sku: "BACKORDER-NOTIFY" }, {
        sku: "BACKORDER-STATUS",
      }),
      ["in_stock", "backorder", "backorder"],
    );
    assert.deepEqual(
      await statuses(
        { sku: "CAP-S" },
        { sku: "CAP", options: { Size: "M", Colour: "Black & White" } },
        { sku: "TEE", options: { Size: "tiny" } },
        { sku: "ALL-GONE" },
        { sku: "EXTERNAL" },
        { sku: "NO-PRICE" },
      ),
      [
        "choose_options",
        "not_for_sale",
        "choose_options",
        "out_of_stock",
        "not_for_sale",
        "not_for_sale",
      ],
    );
  });

  await t.step("stock that unpaid orders hold is not available", async () => {
    const order = await shop.php(
      `$order = wc_create_order();
      foreach ( $input as $id => $quantity ) $order->add_product( wc_get_product( $id ), $quantity );
      $order->save();
      wc_reserve_stock_for_order( $order );
      return $order->get_id();`,
      { [ids.products.mug]: 4, [ids.products["last-one"]]: 1, [ids.variations["socks-s"]]: 2 },
    );
    const items = await check({ sku: "MUG", quantity: 7 }, { sku: "LAST-ONE" }, { sku: "SOCKS-M" });
    assert.deepEqual(
      items.map(({ status, quantity_available }) => `${status} ${quantity_available}`),
      ["insufficient_stock 6", "out_of_stock 0", "in_stock 1"],
    );
    await shop.php("wc_release_stock_for_order( $input );", order);
  });

  await t.step("quantity limits are the cart's own", async () => {
    await shop.php("wc_update_product_stock( $input, 50000 );", ids.products.mug);
    assert.deepEqual(await statuses({ sku: "MUG", quantity: 12_000 }), ["in_stock"]);
    await shop.php("wc_update_product_stock( $input, 10 );", ids.products.mug);
    const remove = shop.muPlugin(
      "in-pairs",
      "add_filter( 'woocommerce_quantity_input_args', fn( $args ) => array( 'min_value' => 4, 'max_value' => 6, 'step' => 2 ) + $args );",
    );
    const answers = await Promise.all(
      [2, 4, 5, 8].map(async (quantity) => (await check({ sku: "MUG", quantity }))[0]),
    );
    remove();
    assert.deepEqual(answers.map(({ available }) => available), [false, true, false, false]);
    assert.deepEqual(
      [answers[0].min_per_order, answers[2].quantity_step, answers[3].max_per_order],
      [4, 2, 6],
    );
  });

  await t.step("an option that the product does not have is not ignored", async () => {
    const items = [{ sku: "MUG", options: { Colour: "Red" } }, {
      sku: "TEE-M",
      options: { Größe: "XXL" },
    }];
    assert.deepEqual(await statuses(...items), ["not_for_sale", "choose_options"]);
  });

  await t.step("a SKU that WooCommerce's lookup table lacks is still found", async () => {
    const row =
      `UPDATE wp_wc_product_meta_lookup SET sku = '%' WHERE product_id = ${ids.products.mug}`;
    await shop.sql(row);
    assert.deepEqual(await statuses({ sku: "MUG" }), ["in_stock"]);
    await shop.sql(row.replace("%", "MUG"));
  });

  await t.step("amounts are shown only when low, where the shop says so", async () => {
    await shop.php("update_option( 'woocommerce_stock_format', 'low_amount' );");
    const items = await check({ sku: "MUG" }, { sku: "MUG", quantity: 11 }, { sku: "LAST-ONE" });
    assert.deepEqual(items.map(({ quantity_available }) => quantity_available), [
      undefined,
      undefined,
      1,
    ]);
  });

  await t.step("the shop's facts are its own", async () => {
    const info = await use("get_store_info");
    assert.deepEqual([info.country, info.sells_to, info.ships_to.sort()], ["DE", ["*"], [
      "DE",
      "FR",
      "JP",
      "KW",
      "US",
    ]]);
    assert.deepEqual(info.payment_methods, ["Direct bank transfer", "Cash on delivery"]);
    assert.deepEqual(
      info.categories.map(({ path }) => path).filter((path) => path.endsWith("Accessories")),
      ["Clothing > Accessories", "Kitchen > Accessories"],
    );
  });

  for (const profile of PROFILES.filter((name) => name !== "coming_soon")) {
    await t.step(profile, async () => {
      await applyProfile(shop, profile);
      // Nothing here asks for a sync: the change of settings must bring one about.
      const { result } = await ask("scan", { after: 0 });
      await eventually(async () => {
        using kv = await Deno.openKv(`${edge.data}/lintel.sqlite3`);
        const { catalog } = (await kv.get(["sites", connection.site_key])).value;
        assert.deepEqual([catalog.snapshot.fingerprint, catalog.scan], [
          result.fingerprint,
          undefined,
        ]);
      });
      await assertTruth(use, ids, profile);
      assert.equal(
        (await use("get_product", { sku: "MUG" })).price.includes_tax,
        !["usd_ex", "kwd_3"].includes(profile),
      );
    });
  }

  await t.step("coming_soon", async () => {
    await applyProfile(shop, "coming_soon");
    assert.equal((await ask("stock", { ids: [], skus: ["MUG"] })).error.code, "closed");
    await assert.rejects(check({ sku: "MUG" }), /closed|unknown_tool/);
    await eventually(async () =>
      assert.deepEqual((await rpc(endpoints.shop, "tools/list")).result.tools, [])
    );
    await assert.rejects(use("browse_catalog"), /unknown_tool/);
  });

  await t.step("PHP logged nothing", () => assert.deepEqual(shop.phpErrors(), []));
});
