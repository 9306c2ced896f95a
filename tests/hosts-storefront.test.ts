import assert from "node:assert/strict";
import { join } from "node:path";
import { diagnose, listeningEdge, strictJson, withPhp, withPlugin } from "./support/hosts.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { connect } from "./support/connect.ts";
import { eventually } from "./support/eventually.ts";

shopTest("shoppers pay nothing for Lintel", async (t) => {
  await using shop = await startShop({ workers: 2 });
  await using app = await listeningEdge();
  const product = await shop.php(
    `update_option( 'woocommerce_cod_settings', array( 'enabled' => 'yes', 'enable_for_virtual' => 'yes' ) );
    $product = new WC_Product_Simple();
    $product->set_props( array( 'name' => 'Mug', 'regular_price' => '9', 'virtual' => true, 'manage_stock' => true, 'stock_quantity' => 50 ) );
    return array( 'id' => $product->save(), 'url' => $product->get_permalink() );`,
  );

  /** The queries and outgoing requests of a page, up to PHP's very end. */
  async function costOf(url, { lintel }) {
    const file = join(shop.root, `${crypto.randomUUID()}.json`);
    using _ = withPlugin(
      shop,
      `${
        lintel
          ? ""
          : "add_filter( 'option_active_plugins', fn( $all ) => array_diff( $all, array( 'lintel/lintel.php' ) ) );"
      }
      $requests = 0;
      add_filter( 'pre_http_request', function ( $reply ) use ( &$requests ) { ++$requests; return $reply; } );
      register_shutdown_function( function () use ( &$requests ) {
        $cost = array( 'queries' => get_num_queries(), 'requests' => $requests, 'lintel' => class_exists( 'Lintel\\Plugin', false ) );
        file_put_contents( '${file}', json_encode( $cost ) );
      } );`,
    );
    assert.match(await (await fetch(url)).text(), /<\/html>/);
    const { lintel: loaded, ...cost } = await eventually(async () =>
      JSON.parse(await Deno.readTextFile(file))
    );
    assert.equal(loaded, lintel);
    return cost;
  }

  async function pagesGainNothing(...urls) {
    for (const url of urls) {
      // The first view fills WordPress's own caches.
      await costOf(url, { lintel: false });
      const without = await costOf(url, { lintel: false });
      assert.deepEqual(await costOf(url, { lintel: true }), without, url);
    }
  }

  await t.step("a page gains no query or request before connecting", async () => {
    await pagesGainNothing(product.url);
  });

  const { endpoints } = await connect(shop, app);

  await t.step("nor after, even when a look at the shop's health is overdue", async () => {
    await shop.php(
      "update_option( 'lintel_connection', array( 'watching_since' => 1 ) + get_option( 'lintel_connection' ) );",
    );
    await pagesGainNothing(`${shop.url}/`, `${shop.url}/shop/`, product.url, `${shop.url}/cart/`);
  });

  /** Buys a mug through the Store API, as the checkout block does. */
  async function checkOut() {
    const api = `${shop.url}/wp-json/wc/store/v1`;
    const token = (await fetch(`${api}/cart`)).headers.get("cart-token");
    const post = async (path, body) => {
      const headers = { "cart-token": token, "content-type": "application/json" };
      const reply = await fetch(api + path, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      });
      return await reply.json();
    };
    await post("/cart/add-item", { id: product.id, quantity: 1 });
    const order = await post("/checkout", {
      payment_method: "cod",
      billing_address: {
        first_name: "A",
        last_name: "Shopper",
        email: "shopper@example.com",
        address_1: "1 Main St",
        city: "Sacramento",
        state: "CA",
        postcode: "95814",
        country: "US",
      },
    });
    assert.equal(order.status, "processing", JSON.stringify(order));
  }
  const outbox = async () => (await shop.sql("SELECT * FROM wp_lintel_outbox")).length;
  const key = endpoints.edge.split("/").at(-1);

  await t.step("without fastcgi_finish_request, a checkout leaves the edge to ask", async () => {
    await using _ = await withPhp(shop, "disable_functions=fastcgi_finish_request");
    app.received.length = 0;
    {
      using _ = app.hang();
      await checkOut();
      assert.deepEqual([app.received, await outbox()], [[], 1]);
    }
    await app.edge.upkeep.refresh(key);
    assert.equal(await outbox(), 0);
  });

  await t.step("with it, the shopper has gone before the edge is called", async () => {
    const rests =
      "SELECT option_value FROM wp_options WHERE option_name = 'lintel_edge_rests_until'";
    app.received.length = 0;
    {
      using _ = app.hang();
      await checkOut();
      await eventually(() => assert.notDeepEqual(app.received, []));
      // Had the checkout waited for the call, its time-out would have tripped the breaker by now.
      assert.deepEqual(await shop.sql(rests), [{ option_value: "0" }]);
    }
    await eventually(async () => assert.equal(await outbox(), 0));
  });

  await t.step("a call that loads every plugin is free of their output at both ends", async () => {
    using _ = withPlugin(
      shop,
      String.raw`echo "\xEF\xBB\xBF";
      add_action( 'init', fn() => print( 'Notice' ) );
      add_action( 'shutdown', fn() => print( '<!-- cached -->' ) );`,
    );
    for (const endpoint of [endpoints.shop, endpoints.edge]) {
      const params = {
        name: "check_availability",
        arguments: { items: [{ id: `${product.id}` }] },
      };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
      const { result } = await strictJson(await fetch(endpoint, { method: "POST", body }));
      assert.equal(result.structuredContent.live, true);
    }
  });

  await t.step("health says when the shop is closed to agents", async () => {
    assert.deepEqual(await diagnose(shop), []);
    assert.equal((await shop.admin("GET", "/lintel/v1/admin/health")).status, "good");
    await shop.admin("POST", "/lintel/v1/admin/settings", { paused: true });
    assert.deepEqual(await diagnose(shop), ["paused"]);
    await shop.php("update_option( 'woocommerce_coming_soon', 'yes' );");
    assert.deepEqual(await diagnose(shop), ["coming_soon"]);
  });
});
