import assert from "node:assert/strict";
import { loadAwkwardShop } from "./shop/awkward.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { call, officialClients, rpc } from "./support/agents.ts";
import { checkConformance } from "./support/conformance.ts";
import { connect } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";

const MUG_PRICE = { amount: 1999, currency: "EUR", display: "19,99 €", includes_tax: true };
const CARD = "/.well-known/mcp/server-card.json";

const check = async (endpoint, item, headers?) => {
  const { items, live } = await call(endpoint, "check_availability", { items: [item] }, headers);
  return { ...items[0], live };
};

shopTest("an agent finds a shop, searches it and checks stock", async (t) => {
  await using shop = await startShop();
  await using edge = await startEdge({ env: { LINTEL_RATE_LIMITS: "off" } });
  const ids = await loadAwkwardShop(shop);
  await connect(shop, edge);
  const card = await (await fetch(shop.url + CARD)).json();
  const [proxy, direct] = card.remotes.map(({ url }) => url);
  const mug = { id: String(ids.products.mug) };

  await t.step("the card names the shop's endpoint, then the edge's", () => {
    assert.deepEqual([card.endpoint, proxy], [`${shop.url}/mcp`, `${shop.url}/mcp`]);
    assert.ok(direct.startsWith(`${edge.url}/v1/mcp/`));
  });

  for (const [way, endpoint] of Object.entries({ proxy, direct })) {
    for (const [name, open] of Object.entries(officialClients)) {
      await t.step(`${name}, ${way}`, async () => {
        await using client = await open(endpoint);
        // Having listed the tools, the clients check each answer against its output schema.
        await client.listTools();
        const use = async (name, args) =>
          (await client.callTool({ name, arguments: args })).structuredContent;
        const { products: [found] } = await use("browse_catalog", { query: "mug plain" });
        assert.deepEqual(found, {
          ...mug,
          name: "Plain Mug",
          sku: "MUG",
          url: `${shop.url}/product/mug/`,
          price: MUG_PRICE,
          in_stock: true,
        });
        const { items, live } = await use("check_availability", {
          items: [{ id: found.id, quantity: 10 }, { sku: "TEE" }, { sku: "DRAFT" }],
        });
        assert.deepEqual([live, ...items.map(({ status }) => status)], [
          true,
          "in_stock",
          "choose_options",
          "not_found",
        ]);
        assert.equal((await use("browse_catalog", { limit: 50 })).products.length, 33);
        assert.equal((await use("get_product", { sku: "CAP" })).options.length, 2);
        assert.equal((await use("get_store_info", {})).currency, "EUR");
        assert.equal((await use("recommend", { product_ids: [found.id] })).products.length, 5);
      });
    }
  }
  await checkConformance(t, proxy);

  await t.step("the proxy passes on the edge's headers, limits and errors", async () => {
    assert.match((await rpc(proxy, "initialize")).headers.get("link"), /rel="deprecation"/);
    assert.equal((await rpc(proxy, "ping", { pad: "x".repeat(70_000) })).status, 413);
    const body = new Blob(["x".repeat(70_000)]).stream();
    assert.equal((await fetch(proxy, { method: "POST", body })).status, 413);
    assert.equal(
      (await fetch(proxy, { method: "POST", body: new Uint8Array([0xff]) })).status,
      400,
    );
    assert.equal((await fetch(proxy)).status, 405);
  });

  await t.step("each call of a proxied batch is run and recorded once", async () => {
    const batch = ["MUG", "LAST-ONE"].map((sku, id) => (
      {
        jsonrpc: "2.0",
        id,
        method: "tools/call",
        params: { name: "check_availability", arguments: { items: [{ sku }] } },
      }
    ));
    const headers = { "user-agent": "batcher" };
    const replies =
      await (await fetch(proxy, { method: "POST", headers, body: JSON.stringify(batch) })).json();
    assert.deepEqual(
      replies.map(({ result }) => result.structuredContent.items[0].quantity_available),
      [10, 1],
    );
    const { records } = await shop.admin("GET", "/lintel/v1/admin/audit?caller=batcher");
    assert.equal(records.length, 2);
  });

  await t.step("32 agents at once on four workers all get live answers", async () => {
    const agent =
      async () => [await check(proxy, mug), await check(direct, mug), await check(proxy, mug)];
    const answers = (await Promise.all(Array.from({ length: 32 }, agent))).flat();
    assert.equal(
      answers.filter(({ live, quantity_available }) => live && quantity_available === 10).length,
      96,
    );
  });

  await t.step("an administrator's cookie, language and place change nothing", async () => {
    const remove = shop.muPlugin(
      "personal-prices",
      `add_filter( 'woocommerce_product_get_price', fn( $price ) =>
        is_user_logged_in() || $_COOKIE || isset( $_SERVER['HTTP_CF_IPCOUNTRY'] ) ? '1' : $price );`,
    );
    const headers = {
      cookie: await shop.adminCookie(),
      "cf-ipcountry": "FR",
      "accept-language": "fr",
    };
    assert.match(await (await fetch(`${shop.url}/product/mug/`, { headers })).text(), /1,00/);
    const items = ["MUG", "DRAFT", "PRIVATE", "PASSWORD", "TEE-L"].map((sku) => ({ sku }));
    const reply = await rpc(proxy, "tools/call", {
      name: "check_availability",
      arguments: { items },
    }, headers);
    assert.deepEqual(
      reply.result.structuredContent.items,
      (await call(direct, "check_availability", { items })).items,
    );
    assert.deepEqual(reply.result.structuredContent.items[0].price, MUG_PRICE);
    assert.equal(reply.headers.get("set-cookie"), null);
    remove();
  });

  await t.step("a change shows in stock checks at once, and in search within 5 s", async () => {
    const edit = (props) =>
      shop.php("$p = wc_get_product( $input[0] ); $p->set_props( $input[1] ); $p->save();", [
        ids.products["last-one"],
        props,
      ]);
    const teapot = { sku: "LAST-ONE" };
    for (
      const [props, live, listed] of [
        [{ regular_price: "50" }, ["in_stock", 5000], [[true, 5000]]],
        [{ stock_quantity: 0 }, ["out_of_stock", 5000], [[false, 5000]]],
        [{ catalog_visibility: "hidden" }, ["not_found", undefined], []],
      ]
    ) {
      await edit(props);
      for (const endpoint of [proxy, direct]) {
        const { status, price } = await check(endpoint, teapot);
        assert.deepEqual([status, price?.amount], live);
      }
      await eventually(async () => {
        const { products } = await call(direct, "browse_catalog", { query: "teapot" });
        assert.deepEqual(products.map(({ in_stock, price }) => [in_stock, price.amount]), listed);
      }, { timeout: 5000 });
    }
  });

  await t.step("shop down: browsing goes on, and availability comes from the copy", async () => {
    await shop.stopPhp();
    assert.equal((await call(direct, "browse_catalog", { query: "mug" })).products[0].id, mug.id);
    const { status, price, live } = await check(direct, mug);
    assert.deepEqual({ status, price, live }, {
      status: "in_stock",
      price: MUG_PRICE,
      live: false,
    });
    await shop.startPhp();
    assert.equal((await check(direct, mug)).live, true);
  });

  await t.step("edge down: pages and the card are served, and the proxy says 503", async () => {
    await edge.stop();
    await shop.php(
      "$d = get_option( 'lintel_documents' ); $d['fetched'] = 0; update_option( 'lintel_documents', $d );",
    );
    assert.deepEqual(await (await fetch(shop.url + CARD)).json(), card);
    assert.match(await (await fetch(`${shop.url}/product/mug/`)).text(), /Plain Mug/);
    const { status, error, headers } = await rpc(proxy, "tools/list");
    assert.deepEqual([status, error.code, headers.get("retry-after")], [503, -32603, "10"]);
  });

  await t.step("an edge that hangs holds one worker, once", async () => {
    await shop.php("update_option( 'lintel_edge_rests_until', '1' );");
    const held = [];
    using silent = Deno.listen({ hostname: "127.0.0.1", port: Number(new URL(edge.url).port) });
    (async () => {
      for await (const connection of silent) held.push(connection);
    })();
    const replies = await Promise.all(Array.from({ length: 16 }, () => rpc(proxy, "tools/list")));
    assert.deepEqual(new Set(replies.map(({ status }) => status)), new Set([503]));
    assert.equal(held.length, 1);
    held[0].close();
  });

  await t.step("PHP logged nothing", () => assert.deepEqual(shop.phpErrors(), []));
});

shopTest("one PHP worker is enough, in a subdirectory and with plain permalinks", async () => {
  await using shop = await startShop({ workers: 1, permalinks: "plain", path: "/store" });
  await using edge = await startEdge();
  await loadAwkwardShop(shop);
  const { endpoints } = await connect(shop, edge);
  assert.equal(endpoints.advertised, `${shop.url}/index.php?rest_route=/lintel/v1/mcp`);

  const answers = await Promise.all(
    [endpoints.shop, endpoints.edge].flatMap((endpoint) =>
      [1, 2, 3].map(() => check(endpoint, { sku: "MUG" }))
    ),
  );
  for (const { live, price } of answers) assert.deepEqual([live, price], [true, MUG_PRICE]);

  const forged = (n) => ({ "x-forwarded-for": `198.51.100.${n}` });
  for (let n = 0; n < 120; n++) {
    assert.ok((await rpc(endpoints.shop, "ping", {}, forged(n))).result);
  }
  assert.equal((await rpc(endpoints.shop, "ping", {}, forged(200))).error.message, "rate_limited");
  shop.muPlugin("behind-a-proxy", "define( 'LINTEL_TRUSTED_PROXIES', '127.0.0.0/8' );");
  assert.ok((await rpc(endpoints.shop, "ping", {}, forged(200))).result);
});
