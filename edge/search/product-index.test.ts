import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { idsFound, indexOf, product, SOLD_OUT, variation } from "./fixtures.ts";
import { buildIndex, openIndex } from "./mod.ts";
import { ANALYSER } from "./store/layout.ts";

const mug = product("1", "Mug", { sku: "2", description: "Two\nlines \ud83d" });
const shirt = product("2", "Shirt", { variations: [variation("21", "S", { sku: "Shirt-É" })] });
/** Long enough that a few thousand products fill more than one page of postings. */
const description = [..."bcdfghjklmnpqrstvwxz"].join(" ");
const many = (count: number) =>
  Array.from(
    { length: count },
    (_, at) => product(`${at + 1}`, `Lamp ${at + 1}`, { description }),
  );

/** The snapshot as another release would have written it, as far as the text replaced goes. */
function rewritten(bytes: Uint8Array, ...edits: [string, string][]): Uint8Array {
  const copy = Buffer.from(bytes);
  for (const [before, after] of edits) copy.write(after, copy.indexOf(before));
  return copy;
}

Deno.test("ids and SKUs find the product or the owner of the variation", async () => {
  const index = await indexOf([mug, shirt]);
  assert.deepEqual([index.byId("2"), index.byId("21"), index.byId("02")], [
    shirt,
    shirt,
    undefined,
  ]);
  assert.deepEqual([index.bySku("2"), index.bySku(" shirt-e\u0301 "), index.bySku("")], [
    mug,
    shirt,
    undefined,
  ]);
});

Deno.test("a catalog of several segments answers as one of a single segment does", async () => {
  const products = [...many(300), product("400", "Reading Lamp", { sku: "RL-1" })];
  const parts = [products.slice(0, 100), products.slice(100, 290), products.slice(290)];
  const stored = await Promise.all(parts.map((part) => buildIndex(part, [])));
  const changes = [{ id: "7", product: null }, { id: "295", product: product("295", "Mug") }];
  const answers = async (snapshot) => {
    const index = await snapshot.withChanges(changes);
    const found = ["lamp", "lamp 295", "raeding", "mug", "RL-1"].map((query) => {
      const page = index.search({ query, limit: 150 });
      return [page, index.search({ query, limit: 150, cursor: page.nextCursor })];
    });
    return [index.size, [...index.products()], index.bySku("rl-1"), index.similar(mug, 3), found];
  };
  assert.deepEqual(
    await answers(await openIndex(stored.flat())),
    await answers(await indexOf(products)),
  );
});

Deno.test("a catalog too large for one segment is built as several", async () => {
  const long = { url: `https://shop.example/${"x".repeat(1_000_000)}` };
  const products = many(20).map((lamp) => ({ ...lamp, ...long }));
  const stored = await buildIndex(products, []);
  assert.equal(stored.length, 2);
  assert.deepEqual([...(await openIndex(stored)).products()], products);
});

Deno.test("changes add, replace and remove, and leave the snapshot as it was", async () => {
  const snapshot = await indexOf([mug, shirt]);
  const [cup, hat] = [product("1", "Cup"), product("3", "Hat", { sku: "2" })];
  const index = await snapshot.withChanges([
    { id: "1", product: cup },
    { id: "2", product: shirt },
    { id: "2", product: null },
    { id: "3", product: hat },
    { id: "4", product: null },
  ]);
  assert.deepEqual([index.size, ...index.products()], [2, cup, hat]);
  assert.deepEqual([index.bySku("2"), index.byId("21")], [hat, undefined]);
  assert.deepEqual(["cup", "mug"].map((query) => idsFound(index, { query })), [["1"], []]);
  assert.deepEqual([...snapshot.products()], [mug, shirt]);
});

Deno.test("an empty catalog can be searched", async () => {
  const result = (await indexOf([])).search({ query: "blue mug", limit: 10 });
  assert.deepEqual(result, { products: [], total: 0, suggestedCategories: [] });
});

Deno.test("a build is repeatable, lets timers run, and opens at any alignment", async () => {
  const products = many(3000);
  let ticked = false;
  setTimeout(() => ticked = true);
  const [bytes] = await buildIndex(products, []);
  assert.ok(ticked);
  assert.ok(Buffer.from(bytes).equals((await buildIndex(products, []))[0]));
  const index = await openIndex([Buffer.concat([Buffer.of(0), bytes]).subarray(1)]);
  assert.deepEqual([...index.products()], products);
  assert.deepEqual(idsFound(index, { query: "lamp 2999", limit: 1 }), ["2999"]);
});

Deno.test("a snapshot from another analyser is indexed again from its products", async () => {
  const [bytes] = await buildIndex([mug, shirt], []);
  const older = rewritten(bytes, [`"analyser":${ANALYSER}`, '"analyser":0'], [
    "termSlots",
    "termOther",
  ]);
  const index = await openIndex([older]);
  assert.deepEqual([...index.products()], [mug, shirt]);
  assert.deepEqual(idsFound(index, { query: "shirts" }), ["2"]);
});

Deno.test("a snapshot that is cut short or in an unknown format is refused", async () => {
  const [bytes] = await buildIndex([mug], []);
  await assert.rejects(openIndex([bytes.subarray(0, -16)]), /cut short/);
  await assert.rejects(
    openIndex([rewritten(bytes, ['"format":1', '"format":9'])]),
    /not in format 1/,
  );
});

Deno.test("similar products are listed and in stock, closest first", async () => {
  const inKitchen = { categories: ["k"] };
  const blueMug = product("1", "Blue Mug", inKitchen);
  const index = await indexOf([
    blueMug,
    product("2", "Whisk", inKitchen),
    product("3", "Red Mug", inKitchen),
    product("4", "Green Mug", { ...inKitchen, stock: SOLD_OUT }),
    product("5", "Grey Mug", { ...inKitchen, in_catalog: false }),
    product("6", "Sock", { description: "Goes with a mug." }),
  ], [{ id: "k", name: "Kitchen", slug: "kitchen" }]);
  const similarIds = (limit: number) => index.similar(blueMug, limit).map(({ id }) => id);
  assert.deepEqual([similarIds(9), similarIds(1), similarIds(0)], [["3", "2"], ["3"], []]);
});
