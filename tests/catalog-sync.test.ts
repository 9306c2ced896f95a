import assert from "node:assert/strict";
import { createApp } from "../edge/app.ts";
import { rounds } from "../edge/upkeep/rounds.ts";
import { DAY, MINUTE } from "../shared/clock.ts";
import { loadAwkwardShop } from "./shop/awkward.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { generateProducts, seedProducts } from "./shop/seed.ts";
import { call, rpc } from "./support/agents.ts";
import { connect } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { freePort } from "./support/process.ts";
import { createInvite } from "../edge/sites/invites.ts";

shopTest("every kind of change reaches the copy", async (t) => {
  await using shop = await startShop();
  const port = freePort();
  const url = `http://127.0.0.1:${port}`;
  await using app = await inProcessEdge({
    env: { LINTEL_URL: url, LINTEL_ALLOW_LOOPBACK: "on", LINTEL_RATE_LIMITS: "off" },
  });
  await using _server = Deno.serve(
    { hostname: "127.0.0.1", port, onListen() {} },
    createApp(app.edge).fetch,
  );
  const invite = async () => (await createInvite(app.edge, 1)).link;
  const { products, variations, categories } = await loadAwkwardShop(shop);
  const { endpoints } = await connect(shop, { invite });
  const key = endpoints.edge.split("/").at(-1);

  const use = (name, args?) => call(endpoints.edge, name, args);
  const product = (sku) => use("get_product", { sku });
  const skus = async (search) =>
    (await use("browse_catalog", { ...search, limit: 50 })).products.map(({ sku }) => sku);
  const settle = (read, expected) =>
    eventually(async () => assert.deepEqual(await read(), expected));
  const priceOf = (sku) => async () => (await product(sku)).price.amount;
  const isGone = (sku) => eventually(() => assert.rejects(product(sku), /not_found/));
  const settings = (changes) => shop.admin("POST", "/lintel/v1/admin/settings", changes);
  /** Makes the site's records look older, as moving the clock would stale every signature. */
  async function cronAfter(time) {
    await app.edge.upkeep.refresh(key);
    return async () => {
      await app.edge.sites.update(key, (site) => ({
        ...site,
        shop: { ...site.shop, triedAt: site.shop.triedAt - time },
        catalog: { ...site.catalog, nextScanAt: site.catalog.nextScanAt - time },
      }));
      await rounds[0].run(app.edge);
    };
  }

  await t.step("a variation's price, and a grouped product's range", async () => {
    await shop.php(
      "foreach ( $input as $id ) { $p = wc_get_product( $id ); $p->set_regular_price( '3' ); $p->save(); }",
      [variations["tee-m"], products.mug],
    );
    await settle(priceOf("TEE"), 300);
    await settle(priceOf("GROUPED"), 300);
  });

  await t.step("stock sold by an order", async () => {
    await shop.php(
      "$o = wc_create_order(); $o->add_product( wc_get_product( $input ), 1 ); $o->save(); $o->payment_complete();",
      products["last-one"],
    );
    await settle(async () => (await product("LAST-ONE")).in_stock, false);
  });

  await t.step("scheduled sales, once WooCommerce's job has run", async () => {
    await shop.php("wc_scheduled_sales();");
    await settle(priceOf("SALE-EXPIRED-NO-CRON"), 2000);
    await settle(priceOf("SALE-STARTED-NO-CRON"), 1300);
  });

  await t.step("renames of a category and of an option value", async () => {
    await shop.php(
      `wp_update_term( $input, 'product_cat', array( 'name' => 'Downloads' ) );
      wp_update_term( get_term_by( 'name', 'XXL', 'pa_size' )->term_id, 'pa_size', array( 'name' => 'Huge' ) );`,
      categories.digital,
    );
    await settle(async () => (await product("EBOOK")).categories, ["Downloads"]);
    await settle(() => skus({ query: "huge tee" }), ["TEE"]);
  });

  await t.step("trashing, deleting, a password, and publishing", async () => {
    await shop.php(
      `wp_trash_post( $input['free'] );
      wp_delete_post( $input['expensive'], true );
      wp_update_post( array( 'ID' => $input['external'], 'post_password' => 'x' ) );
      wp_publish_post( $input['draft'] );`,
      products,
    );
    for (const sku of ["FREE", "EXPENSIVE", "EXTERNAL"]) await isGone(sku);
    await settle(priceOf("DRAFT"), 800);
    await shop.php("wp_delete_post( $input, true );", variations["kimono-red"]);
    await isGone("KIMONO-RED");
  });

  await t.step("a tax rate", async () => {
    await shop.php("update_option( 'woocommerce_prices_include_tax', 'no' );");
    await settle(priceOf("MUG"), 357);
    await shop.php(
      "WC_Tax::_update_tax_rate( array_key_first( WC_Tax::get_base_tax_rates() ), array( 'tax_rate' => '10' ) );",
    );
    await settle(priceOf("MUG"), 330);
    await shop.php("update_option( 'woocommerce_prices_include_tax', 'yes' );");
    await settle(priceOf("MUG"), 300);
  });

  await t.step("an import by WooCommerce's own importer", async () => {
    const csv = [
      "sku,name,regular_price",
      ...Array.from({ length: 30 }, (_, n) => `IMP-${n},Imported Gadget ${n},5`),
    ];
    await shop.php(
      `require_once WC_ABSPATH . 'includes/import/class-wc-product-csv-importer.php';
      file_put_contents( $file = WP_CONTENT_DIR . '/uploads/import.csv', $input );
      ( new WC_Product_CSV_Importer( $file, array( 'parse' => true ) ) )->import();`,
      csv.join("\n"),
    );
    await settle(async () => (await skus({ query: "gadget" })).length, 30);
  });

  await t.step("text that is not UTF-8, and a product that an extension cannot read", async () => {
    await app.edge.upkeep.refresh(key);
    const remove = shop.muPlugin(
      "broken-extension",
      `add_filter( 'woocommerce_product_get_name', function ( $name, $product ) {
        if ( 'UNTRACKED' === $product->get_sku() ) throw new TypeError( 'broken' );
        return 'MUG' === $product->get_sku() ? "Caf\\xe9 Mug" : $name;
      }, 10, 2 );
      echo "\\xef\\xbb\\xbfNotice: stray output";`,
    );
    await shop.sql(
      `REPLACE INTO wp_lintel_outbox (product_id) VALUES (${products.untracked}), (${products.mug})`,
    );
    await app.edge.upkeep.refresh(key);
    remove();
    assert.equal((await product("MUG")).name, "Caf\ufffd Mug");
    await isGone("UNTRACKED");
  });

  await t.step("a report whose nudge was lost", async () => {
    const cron = await cronAfter(5 * MINUTE);
    await shop.php(
      "add_filter( 'pre_http_request', fn() => new WP_Error( 'lost' ) ); update_post_meta( $input, '_price', '4' );",
      products.mug,
    );
    assert.equal(await priceOf("MUG")(), 300);
    await cron();
    assert.equal(await priceOf("MUG")(), 400);
    assert.deepEqual(await shop.sql("SELECT * FROM wp_lintel_outbox"), []);
  });

  await t.step("a change made while the plugin rests, once any call gets through", async () => {
    await shop.php("update_post_meta( $input, '_price', '5' );", products.mug);
    assert.equal(await priceOf("MUG")(), 400);
    await shop.admin("GET", "/lintel/v1/admin/state");
    await settle(priceOf("MUG"), 500);
  });

  await t.step("edits made straight in the database", async () => {
    const cron = await cronAfter(DAY);
    await shop.sql(
      `UPDATE wp_postmeta SET meta_value = '7' WHERE post_id = ${products.mug} AND meta_key = '_price'`,
    );
    await shop.sql(`DELETE FROM wp_posts WHERE ID = ${products.angle}`);
    await cron();
    assert.equal(await priceOf("MUG")(), 700);
    await assert.rejects(product("CAB,2M"), /not_found/);
    assert.equal(await priceOf("UNTRACKED")(), 250);
  });

  await t.step(
    "excluded products and categories answer as missing ones, until let back",
    async () => {
      await settings({
        excluded_products: [String(products.mug)],
        excluded_categories: [String(categories.clothing)],
      });
      const items = ["MUG", "TEE-M", "CAP"].map((sku) => ({ sku }));
      for (const { status } of (await use("check_availability", { items })).items) {
        assert.equal(status, "not_found");
      }
      for (const { sku } of items) {
        await isGone(sku);
      }
      assert.doesNotMatch(JSON.stringify(await use("get_store_info")), /Clothing/);
      await settings({ excluded_products: [], excluded_categories: [] });
      await settle(async () => (await product("CAP")).categories, ["Clothing > Accessories"]);
      await settle(priceOf("MUG"), 700);
    },
  );

  await t.step("what an extension hides from a logged-out shopper stays hidden", async () => {
    const remove = shop.muPlugin(
      "members",
      `add_shortcode( 'members', fn( $attributes, $text ) => is_user_logged_in() ? $text : '' );
      add_shortcode( 'box', fn( $attributes, $text ) => "<div>$text</div>" );
      add_filter( 'woocommerce_is_purchasable', fn( $yes, $p ) => $yes && 'SALE-RUNNING' !== $p->get_sku(), 10, 2 );
      add_filter( 'woocommerce_get_price_html', fn( $html, $p ) => $p->is_purchasable() ? $html : 'Call 555 for a price', 10, 2 );`,
    );
    const description = "[box]Deep bowl.[/box] [members]Code TRADE60[/members]";
    await shop.php(
      "$p = wc_get_product( $input[0] ); $p->set_description( $input[1] ); $p->save();",
      [products["sale-running"], description],
    );
    await settle(async () => (await product("SALE-RUNNING")).description, "Deep bowl.");
    assert.equal((await product("SALE-RUNNING")).price, null);
    const { items: [live] } = await use("check_availability", { items: [{ sku: "SALE-RUNNING" }] });
    assert.deepEqual([live.status, live.price], ["not_for_sale", undefined]);
    remove();
  });

  await t.step("WooCommerce's blocks load only for an operation that renders one", async () => {
    const remove = shop.muPlugin(
      "blocks",
      `add_filter( 'woocommerce_product_get_name', function ( $name ) {
        if ( ! did_action( 'wp_loaded' ) || ! str_contains( $_SERVER['REQUEST_URI'] ?? '', 'connector/stock' ) ) return $name;
        $known = fn() => WP_Block_Type_Registry::get_instance()->is_registered( 'woocommerce/cart' ) ? 'loaded' : 'waiting';
        static $story = null;
        return $story ??= $known() . do_blocks( ' then ' ) . $known();
      } );`,
    );
    const { items: [{ name }] } = await use("check_availability", { items: [{ sku: "MUG" }] });
    remove();
    assert.equal(name, "waiting then loaded");
  });

  await t.step("a product that is absurd, kills PHP or saves itself stops no other", async () => {
    await app.edge.upkeep.refresh(key);
    const remove = shop.muPlugin(
      "unruly",
      `add_filter( 'woocommerce_product_get_name', function ( $name, $product ) {
        if ( 'SEARCH-ONLY' === $product->get_sku() ) exit;
        if ( 'CATALOG-ONLY' === $product->get_sku() ) update_post_meta( $product->get_id(), '_stock', wp_rand() );
        return $name;
      }, 10, 2 );
      add_filter( 'woocommerce_gateway_title', fn() => throw new TypeError( 'broken' ) );`,
    );
    const reported = ["mug", "search-only", "catalog-only"].map((name) => `(${products[name]})`);
    await shop.sql(
      `UPDATE wp_postmeta SET meta_value = '9999999999999999' WHERE post_id = ${products.mug} AND meta_key = '_stock'`,
    );
    await shop.sql(`UPDATE wp_posts SET post_title = 'Endless Mug' WHERE ID = ${products.mug}`);
    await shop.sql(`REPLACE INTO wp_lintel_outbox (product_id) VALUES ${reported}`);
    await eventually(async () => {
      await app.edge.upkeep.refresh(key);
      assert.deepEqual(await shop.sql("SELECT * FROM wp_lintel_outbox"), []);
    });
    remove();
    assert.equal((await product("MUG")).name, "Endless Mug");
    await isGone("SEARCH-ONLY");
    assert.equal((await use("get_store_info")).payment_methods.length, 2);
  });

  await t.step("a new currency comes all at once, and a removal does not wait for it", async () => {
    const remove = shop.muPlugin(
      "no-scan",
      `if ( str_ends_with( $_SERVER['REQUEST_URI'] ?? '', '/scan' ) ) exit;`,
    );
    const currencies = async () => {
      const { products } = await use("browse_catalog", { limit: 50 });
      return [
        ...new Set([
          (await use("get_store_info")).currency,
          ...products.flatMap(({ price }) => price?.currency ?? []),
        ]),
      ];
    };
    await shop.php(
      "update_option( 'woocommerce_currency', 'USD' ); wc_get_product( $input['mug'] )->save(); wp_trash_post( $input['reduced-tax'] );",
      products,
    );
    await isGone("REDUCED-TAX");
    assert.deepEqual(await currencies(), ["EUR"]);
    remove();
    await app.edge.upkeep.refresh(key);
    assert.deepEqual(await currencies(), ["USD"]);
  });

  await t.step("translations and products with add-ons", async () => {
    const remove = shop.muPlugin(
      "extensions",
      `add_filter( 'wpml_object_id', fn( $id ) => ${products.cjk} === $id ? ${products.mug} : $id );
      add_filter( 'woocommerce_product_supports', fn( $yes, $feature, $p ) => $yes && 'EBOOK' !== $p->get_sku(), 10, 3 );`,
    );
    const { items } = await use("check_availability", {
      items: [{ sku: "茶-01" }, { sku: "EBOOK" }],
    });
    remove();
    assert.deepEqual(items.map(({ status, url }) => [status, url]), [["not_found", undefined], [
      "not_for_sale",
      `${shop.url}/product/ebook/`,
    ]]);
  });

  await t.step("a switch, a pause and deactivation each close what they should", async () => {
    const tools = async () =>
      (await rpc(endpoints.edge, "tools/list")).result.tools.map(({ name }) => name);
    const all = await tools();
    await settings({ skills: { recommend: false } });
    assert.deepEqual(await tools(), all.filter((name) => name !== "recommend"));
    await settings({ skills: { recommend: true }, paused: true });
    assert.deepEqual(await tools(), []);
    await settings({ paused: false });

    await shop.php("deactivate_plugins( 'lintel/lintel.php' );");
    await settle(tools, []);
    await shop.php("update_post_meta( $input, '_price', '9' );", products.mug);
    await shop.php("activate_plugin( 'lintel/lintel.php' );");
    await settle(tools, all);
    await settle(priceOf("MUG"), 900);
  });

  await t.step("only the catalog in use is kept, and none after disconnecting", async () => {
    await app.edge.upkeep.refresh(key);
    const kinds = (await app.edge.blobs.list(key)).map(({ name }) => name.split("/")[0]);
    assert.equal(kinds.filter((kind) => kind === "segment").length, 1);
    assert.ok(!kinds.includes("page"));
    await shop.admin("POST", "/lintel/v1/admin/disconnect");
    assert.deepEqual(await app.edge.blobs.list(key), []);
    assert.deepEqual(shop.phpErrors(), []);
    assert.deepEqual(app.logs.filter(({ level }) => level === "error"), []);
  });
});

shopTest("a first sync that is cut off resumes, and no half-built catalog is served", async (t) => {
  await using shop = await startShop();
  await using edge = await startEdge();
  const generated = generateProducts(3, 1600);
  const ids = await seedProducts(shop, generated);
  const status = async () => (await shop.admin("GET", "/lintel/v1/admin/state")).status;
  // Notes where each page starts, and fails every page past the second.
  const pages = `if ( str_ends_with( $_SERVER['REQUEST_URI'] ?? '', 'connector/scan' ) ) {
    $after = json_decode( file_get_contents( 'php://input' ) )->after;
    if ( $after >= ${ids[999]} && ! file_exists( ABSPATH . 'go-on' ) ) exit;
    file_put_contents( ABSPATH . 'pages', "$after\\n", FILE_APPEND );
  }`;
  shop.muPlugin("pages", pages);

  await shop.admin("POST", "/lintel/v1/admin/connect", { invite: await edge.invite() });
  const { endpoints, catalog } = await eventually(async () => {
    const now = await status();
    assert.ok(now.catalog.scan?.done >= 1000 && now.problem);
    return now;
  }, { timeout: 60_000 });
  assert.deepEqual([catalog.products, catalog.scan.total], [undefined, 1600]);
  await assert.rejects(call(endpoints.edge, "browse_catalog"), /unknown_tool/);

  await edge.stop("SIGKILL");
  await shop.php("wp_trash_post( $input[0] ); update_post_meta( $input[1], '_price', '1' );", [
    ids[0],
    ids[generated.findIndex((p, n) => n > 0 && p.variations.length === 0)],
  ]);
  await Deno.writeTextFile(`${shop.root}/go-on`, "");
  await edge.restart();
  await eventually(async () => assert.equal((await status()).catalog.products, 1599), {
    timeout: 60_000,
  });
  assert.equal(
    (await call(endpoints.edge, "browse_catalog", { sort: "price_asc" })).products[0].price.amount,
    100,
  );
  const starts = (await Deno.readTextFile(`${shop.root}/pages`)).trim().split("\n");
  assert.equal(new Set(starts).size, starts.length, "no page was read twice");

  await t.step("more changes than are kept loose are folded into the snapshot", async () => {
    await shop.sql(
      "UPDATE wp_posts SET post_title = CONCAT( 'Renamed ', post_title ) WHERE post_type = 'product'",
    );
    await shop.php("Lintel\\Catalog\\Reporter::products_changed( $input );", ids);
    await eventually(async () => {
      assert.equal(
        (await call(endpoints.edge, "browse_catalog", { query: "renamed" })).total,
        1599,
      );
    }, { timeout: 60_000 });
  });
});
