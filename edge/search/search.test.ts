import assert from "node:assert/strict";
import fc from "fast-check";
import { idsFound, indexOf, product, SOLD_OUT, usd, variation } from "./fixtures.ts";

const index = await indexOf([
  product("1", "Steel Pan", { categories: ["kitchen"], price: usd(3000), created: 3, sales: 1 }),
  product("2", "Pan Lid", {
    categories: ["k-extras"],
    price: usd(500),
    created: 5,
    stock: SOLD_OUT,
  }),
  product("3", "Wool Scarf", {
    categories: ["c-extras"],
    price: usd(1000),
    price_max: usd(5000),
    sales: 9,
    variations: [
      variation("31", "S"),
      variation("32", "M", { price: usd(2000), offered: false }),
      variation("33", "L", { price: usd(5000) }),
    ],
  }),
  product("4", "Steel Pot", { categories: ["kitchen", "tea"], price: null, created: 4 }),
  product("5", "Searchable Pan", { categories: ["empty"], in_catalog: false }),
  product("10", "Browsable Pan", { in_search: false, sku: "B-10", price: usd(0) }),
], [
  { id: "kitchen", name: "Kitchen", slug: "kitchen" },
  { id: "k-extras", name: "Accessories", slug: "accessories-kitchen", parent: "kitchen" },
  { id: "clothing", name: "Clothing", slug: "clothing" },
  { id: "c-extras", name: "Accessories", slug: "wearables", parent: "clothing" },
  { id: "tea", name: "Thés", slug: "%e8%8c%b6", parent: "tea" },
  { id: "empty", name: "Empty", slug: "empty" },
]);

Deno.test("a query finds searchable products, and browsing lists the catalog by id", () => {
  assert.deepEqual(idsFound(index, { query: "pan" }).sort(), ["1", "2", "5"]);
  assert.deepEqual(idsFound(index, { query: "B-10" }), []);
  assert.deepEqual(idsFound(index, { query: " " }), ["1", "2", "3", "4", "10"]);
});

Deno.test("a category matches by name, path or slug, with its children", () => {
  const cases = {
    "KITCHEN": ["1", "2", "4"],
    "Accessories": ["2", "3"],
    "accessory": ["2", "3"],
    "Kitchen > Accessories": ["2"],
    "clothing/accessories": ["3"],
    "wearables": ["3"],
    "茶": ["4"],
    "thes": ["4"],
    "c-extras": ["3"],
    "Empty": [],
  };
  for (const [category, ids] of Object.entries(cases)) {
    assert.deepEqual(idsFound(index, { category }), ids, category);
  }
  assert.deepEqual(idsFound(index, { query: "pan", category: "Accessories" }), ["2"]);
});

Deno.test("an unknown category is refused with the likeliest to try", () => {
  assert.throws(() => idsFound(index, { category: "Clothes pegs" }), {
    code: "unknown_category",
    message: /"Clothes pegs"\. Try one of "Clothing", "Kitchen"/,
  });
});

Deno.test("categories are counted with their children, and empty ones left out", () => {
  assert.deepEqual(index.categories().map(({ path, products }) => [path, products]), [
    ["Clothing", 1],
    ["Clothing > Accessories", 1],
    ["Kitchen", 3],
    ["Kitchen > Accessories", 1],
    ["Thés", 1],
  ]);
});

Deno.test("a search that finds nothing suggests categories", () => {
  const { total, suggestedCategories } = index.search({ query: "helicopter", limit: 10 });
  assert.deepEqual([total, suggestedCategories?.[0]], [0, "Kitchen"]);
});

Deno.test("a price filter needs an offered price in range", () => {
  assert.deepEqual(idsFound(index, { minPrice: 1500, maxPrice: 3000 }), ["1"]);
  assert.deepEqual(idsFound(index, { minPrice: 5000 }), ["3"]);
  assert.deepEqual(idsFound(index, { maxPrice: 0 }), ["10"]);
});

Deno.test("only inStock: true filters by stock", () => {
  assert.deepEqual(idsFound(index, { category: "Accessories", inStock: true }), ["3"]);
  assert.deepEqual(idsFound(index, { category: "Accessories", inStock: false }), ["2", "3"]);
});

Deno.test("with inStock, a variation's code finds its product only if that one can be had", async () => {
  const variations = [
    variation("2", "S", { sku: "TEE-100-S" }),
    variation("3", "M", { sku: "TEE-100-M", gtin: "4006381333931", stock: SOLD_OUT }),
    variation("4", "L", { sku: "TEE-100", stock: SOLD_OUT }),
  ];
  const index = await indexOf([product("1", "Tee", { sku: "TEE-100", variations })]);
  const queries = [
    "TEE-100-M",
    "tee100m",
    "4006381333931",
    "buy TEE-100-M",
    "TEE-100-S",
    "TEE-100",
  ];
  const totals = (inStock) => queries.map((query) => idsFound(index, { query, inStock }).length);
  assert.deepEqual(totals(true), [0, 0, 0, 0, 1, 1]);
  assert.deepEqual(totals(false), [1, 1, 1, 1, 1, 1]);
});

Deno.test("sorts put priceless products last and break ties by id", () => {
  assert.deepEqual(idsFound(index, { sort: "price_asc" }), ["10", "2", "3", "1", "4"]);
  assert.deepEqual(idsFound(index, { sort: "price_desc" }), ["1", "3", "2", "10", "4"]);
  assert.deepEqual(idsFound(index, { sort: "newest" }), ["2", "4", "1", "3", "10"]);
  assert.deepEqual(idsFound(index, { sort: "popular" }), ["3", "1", "2", "4", "10"]);
});

Deno.test("a sort or a filter does not bring partial matches to the front", () => {
  assert.deepEqual(idsFound(index, { query: "steel pan" }), ["1", "5"]);
  assert.deepEqual(idsFound(index, { query: "steel pan", sort: "price_asc" }), ["1"]);
  assert.deepEqual(idsFound(index, { query: "steel pan", sort: "price_asc", maxPrice: 1000 }), []);
});

Deno.test("a query may have 256 characters and no more", () => {
  assert.equal(index.search({ query: "𠮷".repeat(256), limit: 1 }).total, 0);
  assert.throws(() => idsFound(index, { query: "a".repeat(257) }), { code: "query_too_long" });
});

Deno.test("any text is a query, and finds a product named with it if it has a word", async () => {
  const texts = fc.oneof(
    fc.string({ maxLength: 60 }),
    fc.string({ unit: "binary", maxLength: 30 }),
  );
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const name = `${text} lamp`;
      assert.deepEqual(idsFound(await indexOf([product("1", name)]), { query: name }), ["1"]);
    }),
    { seed: 3, numRuns: 200 },
  );
});
