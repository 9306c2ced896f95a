import assert from "node:assert/strict";
import { toCategory, toProduct } from "./product.ts";

const currency = {
  code: "EUR",
  decimals: 2,
  decimal_separator: ",",
  thousand_separator: ".",
  prefix: "",
  suffix: " €",
};

function offer(price, status = "in_stock") {
  return { id: "1", price, purchasable: true, stock: { status, max_per_order: 9999 } };
}

function variation(price, status, offered = true) {
  return { ...offer(price, status), choices: [], offered };
}

function product(fields, pricing = {}) {
  const lists = "categories brands tags attributes options variations upsells cross_sells";
  return toProduct({
    ...offer("10"),
    ...Object.fromEntries(lists.split(" ").map((name) => [name, []])),
    kind: "simple",
    name: "Mug",
    in_search: true,
    in_catalog: true,
    sales: 0,
    created: 0,
    ...fields,
  }, { currency, ...pricing });
}

Deno.test("all text is made plain, and choices still match their options", () => {
  const stored = "<b>Black</b> &amp; White";
  const plain = "Black & White";
  const cleaned = product({
    name: stored,
    summary: stored,
    description: stored,
    brands: [stored],
    tags: [stored, plain, "<br>"],
    attributes: [{ name: stored, values: [stored] }, { name: "Empty", values: [""] }],
    options: [{ name: stored, values: [stored] }],
    variations: [{ ...variation("1"), choices: [stored, null] }],
  });
  assert.deepEqual([cleaned.name, cleaned.summary, cleaned.description], [plain, plain, plain]);
  assert.deepEqual([cleaned.brands, cleaned.tags], [[plain], [plain]]);
  assert.deepEqual(cleaned.attributes, [{ name: plain, values: [plain] }]);
  assert.deepEqual(cleaned.options, cleaned.attributes);
  assert.deepEqual(cleaned.variations[0].choices, [plain, null]);
  assert.equal(toCategory({ id: "1", slug: "bw", name: stored }).name, plain);
});

Deno.test("a SKU is only trimmed and decoded", () => {
  assert.equal(product({ sku: " S&amp;P  <b>&copy " }).sku, "S&P  <b>&copy");
});

Deno.test("empty fields are absent", () => {
  const empty = { sku: " ", gtin: "", url: "", image: "", summary: "<p></p>", description: "" };
  const cleaned = product(empty);
  assert.deepEqual(Object.keys(empty).filter((key) => key in cleaned), []);
});

Deno.test("long text is cut at a word", () => {
  const { summary, description } = product({
    summary: "word ".repeat(1000),
    description: "word ".repeat(1000),
  });
  assert.equal(summary, `${"word ".repeat(99)}word…`);
  assert.equal(description, `${"word ".repeat(799)}word…`);
});

Deno.test("only web addresses are kept", () => {
  assert.equal(product({ url: "https://shop.example/a b" }).url, "https://shop.example/a%20b");
  for (const address of ["javascript:alert(1)", "data:image/png,x", "mug.jpg"]) {
    const { url, image } = product({ url: address, image: address });
    assert.deepEqual([url, image], [undefined, undefined]);
  }
});

Deno.test("a price says whether it includes tax, where that is known", () => {
  const price = { amount: 1000, currency: "EUR", display: "10,00 €" };
  assert.deepEqual(product({}).price, price);
  assert.deepEqual(product({}, { includes_tax: false }).price, { ...price, includes_tax: false });
});

Deno.test("no price is null, and free is zero", () => {
  assert.equal(product({ price: null }).price, null);
  assert.equal(product({ price: "0" }).price.amount, 0);
});

Deno.test("a regular or highest price appears only above the price", () => {
  for (const field of ["regular_price", "price_max"]) {
    assert.equal(product({ [field]: "10.01" })[field].amount, 1001);
    assert.equal(product({ [field]: "10.001" })[field], undefined);
    assert.equal(product({ price: null, [field]: "12" })[field], undefined);
  }
});

Deno.test("a variable product takes price and stock from its offered, priced variations", () => {
  function summary(...variations) {
    const { price, price_max, stock } = product({ kind: "variable", price_max: "99", variations });
    return [price?.amount ?? null, price_max?.amount, stock.status];
  }
  const gone = variation("20", "out_of_stock");
  assert.deepEqual(summary(variation("100"), gone, variation("9")), [900, 10000, "in_stock"]);
  assert.deepEqual(summary(gone, variation("20", "backorder")), [2000, undefined, "backorder"]);
  assert.deepEqual(summary(gone, variation(null)), [2000, undefined, "out_of_stock"]);
  assert.deepEqual(summary(variation("5", "in_stock", false)), [null, undefined, "out_of_stock"]);
});
