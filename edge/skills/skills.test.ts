import assert from "node:assert/strict";
import { inProcessEdge } from "../../tests/support/in-process.ts";
import { importExport } from "../catalog/import.ts";

const SHOP =
  `ID,Type,SKU,Name,Regular price,Stock,In stock?,Categories,Upsells,Cross-sells,Parent,Attribute 1 name,Attribute 1 value(s)
1,simple,POT,Glass Teapot,20,5,1,Tea,id:2,"id:3, id:4",,,
2,simple,POT-XL,Large Iron Teapot,60,5,1,Tea,,,,,
3,simple,STRAINER,Strainer,4,5,1,Tools,,,,,
4,simple,COSY,Cosy,9,0,0,Tools,,,,,
5,simple,POT-S,Small Glass Teapot,15,5,1,Tea,,,,,
6,simple,APRON,Apron,12,5,1,Clothes,,,,,
7,variable,TRAY,Tray,,,1,Tools,,,,Width,"30, 40"
8,variation,TRAY-30,Tray - 30,10,0,0,,,,id:7,Width,30
9,variation,TRAY-40,Tray - 40,30,2,1,,,,id:7,Width,40
`;

async function shop(csv = SHOP) {
  const app = await inProcessEdge();
  const key = await app.addSite(csv ? new TextEncoder().encode(csv) : undefined);
  async function call(name, args) {
    const params = { name, arguments: args };
    const headers = { "mcp-protocol-version": "2025-11-25" };
    const { json, text } = await app.post(`/v1/mcp/${key}`, {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params,
    }, { headers });
    return {
      ...json.result.structuredContent ?? { error: json.result.content[0].text },
      bytes: text.length,
    };
  }
  return { ...app, key, call };
}

const skus = ({ products }) => products.map(({ sku }) => sku);

Deno.test("recommend gives the owner's choices, then similar, then the rest, all in stock", async () => {
  await using s = await shop();
  const { products } = await s.call("recommend", { product_ids: ["1"], limit: 10 });
  assert.deepEqual(products.slice(0, 3).map(({ sku, reason }) => [sku, reason]), [
    ["POT-XL", "The shop suggests it instead of Glass Teapot"],
    ["STRAINER", "The shop suggests it along with Glass Teapot"],
    ["POT-S", "Similar to Glass Teapot"],
  ]);
  assert.deepEqual(skus({ products }).slice(3).sort(), ["APRON", "TRAY"]);
});

Deno.test("recommend keeps to a need, and to a budget that something in stock meets", async () => {
  await using s = await shop();
  assert.deepEqual(skus(await s.call("recommend", { need: "teapot", budget: 2000 })).sort(), [
    "POT",
    "POT-S",
  ]);
  assert.deepEqual(skus(await s.call("recommend", { need: "tray", budget: 2000 })), []);
  assert.deepEqual(skus(await s.call("recommend", { need: "lawnmower" })), []);
  assert.match((await s.call("recommend", { product_ids: ["99"] })).error, /^not_found: .*99/);
});

Deno.test("ids and option values are taken as models type them", async () => {
  await using s = await shop();
  const { items, live } = await s.call("check_availability", {
    items: [{ id: 7, options: { " WIDTH": 40 } }, { sku: " pot " }, { id: "7", sku: "TRAY-30" }, {
      id: "1",
      sku: "APRON",
    }],
  });
  assert.deepEqual(items.map(({ id, status }) => `${id} ${status}`), [
    "9 in_stock",
    "1 in_stock",
    "8 out_of_stock",
    "undefined not_found",
  ]);
  assert.equal(live, false);
});

Deno.test("a mistake in the arguments is named", async () => {
  await using s = await shop();
  for (
    const [name, args, message] of [
      ["browse_catalog", { max_price: 19.99 }, /max_price: .*minor units/],
      ["browse_catalog", { min_price: 2, max_price: 1 }, /min_price: is above max_price/],
      ["browse_catalog", { search: "pot" }, /"search"/],
      ["browse_catalog", { cursor: "nonsense" }, /^invalid_cursor/],
      ["browse_catalog", { category: "Lawnmowers" }, /^unknown_category.*Tea/],
      ["check_availability", { items: [{ quantity: 1 }] }, /items\[0\]: give an id or a sku/],
      ["check_availability", { items: [{ id: "1", quantity: 1.5 }] }, /items\[0\]\.quantity/],
      ["check_availability", { items: Array(51).fill({ id: "1" }) }, /items: .*50/],
      ["get_product", {}, /give an id or a sku/],
    ]
  ) assert.match((await s.call(name, args)).error, message);
});

Deno.test("paging gives every product once, in replies of at most 10 KB", async () => {
  await using s = await shop(null);
  const seen = [];
  let page = {};
  do {
    page = await s.call("browse_catalog", { cursor: page.next_cursor });
    assert.ok(page.bytes <= 10_000, `${page.bytes} bytes`);
    seen.push(...skus(page));
  } while (page.next_cursor);
  assert.deepEqual([seen.length, new Set(seen).size], [page.total, page.total]);
});

Deno.test("a failed import leaves the old catalog, and a good one leaves only the new", async () => {
  await using s = await shop();
  const replace = (csv) => importExport(s.edge, s.key, new TextEncoder().encode(csv), "USD");
  await assert.rejects(replace(SHOP.replace("Apron,12", "Apron,twelve")), /twelve/);
  assert.equal((await s.call("browse_catalog", {})).total, 7);
  await replace("Type,SKU,Name,Regular price\nsimple,NEW,New,1\n");
  assert.deepEqual(skus(await s.call("browse_catalog", {})), ["NEW"]);
  assert.equal((await s.edge.blobs.list(s.key)).length, 1);
});

Deno.test("a variation that is named gives its own price and stock", async () => {
  await using s = await shop();
  const { price, price_max, in_stock, sku } = await s.call("get_product", { sku: "TRAY-30" });
  assert.deepEqual([price.amount, price_max, in_stock, sku], [1000, undefined, false, "TRAY-30"]);
});
