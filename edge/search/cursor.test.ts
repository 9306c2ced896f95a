import assert from "node:assert/strict";
import fc from "fast-check";
import { idsFound, indexOf, product, SOLD_OUT, usd } from "./fixtures.ts";
import { type SearchRequest, SORTS } from "./mod.ts";

const categories = [
  { id: "home", name: "Home", slug: "home" },
  { id: "lamps", name: "Lamps", slug: "lamps", parent: "home" },
];
const phrase = (words: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength }).map((some) => some.join(" "));
const WORDS = ["oak", "table", "lamp", "blue", "for", "book", "shelf", "bookshelf", "cable"];

const anyId = fc.integer({ min: 1, max: 60 }).map((n) => n % 3 ? `${n}` : `sku-${n}`.repeat(40));
const anyProduct = (words: string[]) =>
  fc.record({
    id: anyId,
    name: phrase(words, 4),
    description: phrase(words, 6),
    price: fc.option(fc.nat(4).map(usd)),
    categories: fc.subarray(["home", "lamps"]),
    created: fc.nat(3),
    sales: fc.nat(3),
    soldOut: fc.boolean(),
  }).map(({ id, name, soldOut, ...rest }) =>
    product(id, name, { ...rest, ...(soldOut && { stock: SOLD_OUT }) })
  );

/** Edits bring in the words that queries misspell, so a fresh search would read them otherwise. */
const TYPOS = ["tabel", "shelff", "walnut"];
const anyEdit = fc.record({
  written: fc.array(anyProduct([...WORDS, ...TYPOS]), { maxLength: 4 }),
  removed: fc.array(anyId, { maxLength: 2 }),
  rebuild: fc.boolean(),
});
const anyRequest = fc.record({
  query: phrase([...WORDS, ...TYPOS], 3),
  category: fc.constantFrom("Home", "Lamps"),
  maxPrice: fc.nat(4),
  inStock: fc.boolean(),
  sort: fc.constantFrom("relevance", "relevance", ...SORTS),
  limit: fc.integer({ min: 1, max: 5 }),
}, { requiredKeys: ["limit"] });

Deno.test("paging gives each unchanged product once, in order, while the catalog changes", async () => {
  const anyCatalog = fc.uniqueArray(anyProduct(WORDS), {
    minLength: 20,
    maxLength: 50,
    size: "max",
    selector: ({ id }) => id,
  });
  const anyEdits = fc.array(anyEdit, { minLength: 2, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(anyCatalog, anyRequest, anyEdits, async (products, request, edits) => {
      let snapshot = await indexOf(products, categories);
      let index = snapshot;
      let pending: Parameters<typeof snapshot.withChanges>[0] = [];
      const expected = index.search({ ...request, limit: 100 }).products.map(({ id }) => id);
      const changed = new Set<string>();
      const seen: string[] = [];
      let cursor: string | undefined;
      do {
        const page = index.search({ ...request, cursor });
        seen.push(...page.products.map(({ id }) => id));
        cursor = page.nextCursor;
        const edit = edits.shift();
        if (!edit) continue;
        pending.push(...edit.written.map((product) => ({ id: product.id, product })));
        pending.push(...edit.removed.map((id) => ({ id, product: null })));
        for (const { id } of pending) changed.add(id);
        index = await snapshot.withChanges(pending);
        if (!edit.rebuild) continue;
        index = snapshot = await indexOf([...index.products()].reverse(), categories);
        pending = [];
      } while (cursor);
      const unchanged = (id: string) => !changed.has(id);
      assert.deepEqual(seen.filter(unchanged), expected.filter(unchanged));
    }),
    { seed: 3, numRuns: 150 },
  );
});

Deno.test("partial matches stay in a search that began with them", async () => {
  const index = await indexOf([product("1", "Oak Lamp"), product("2", "Lamp")]);
  const request = { query: "oak lamp", limit: 1 };
  const cursor = index.search(request).nextCursor;
  const added = [..."abcdefghij"].map((id) => ({ id, product: product(id, "Oak Lamp") }));
  const later = await index.withChanges(added);
  assert.ok(!idsFound(later, { query: "oak lamp" }).includes("2"));
  assert.ok(idsFound(later, { query: "oak lamp", cursor }).includes("2"));
});

Deno.test("without a query or a sort, an edit does not move a product", async () => {
  const index = await indexOf(["b", "7", "a", "12"].map((id) => product(id, id)));
  const edited = product("a", "Zebra", { price: usd(1), created: 9, sales: 9, stock: SOLD_OUT });
  const later = await index.withChanges([{ id: "a", product: edited }]);
  const [before, after] = [index, later].map((at) =>
    at.search({ limit: 9 }).products.map(({ id }) => id)
  );
  assert.deepEqual(after, before);
});

Deno.test("a cursor works only unchanged and with its own search", async () => {
  const index = await indexOf(["1", "2", "3"].map((id) => product(id, "Lamp")), categories);
  const request = { query: "lamp", limit: 1 };
  const cursor = index.search(request).nextCursor!;
  assert.equal(index.search({ ...request, cursor, limit: 5 }).products.length, 2);
  const misuses: Partial<SearchRequest>[] = [
    { query: "lamps" },
    { sort: "newest" },
    { category: "Home" },
    { minPrice: 0 },
    { inStock: true },
    { cursor: "nonsense" },
    { cursor: cursor.slice(1) },
    { cursor: cursor.repeat(100) },
  ];
  for (const misuse of misuses) {
    assert.throws(() => index.search({ ...request, cursor, ...misuse }), {
      code: "invalid_cursor",
    });
  }
});

Deno.test("a cursor fits 512 characters with the most words and corrections", async () => {
  const long = [..."абвгде"].map((letter) => letter.repeat(24));
  const short = [..."bcdfghjklmnpqrstvw"].map((letter) => `${letter}z`);
  const name = [...long.flatMap((word) => [`${word}ж`, `${word}з`]), ...short].join(" ");
  const index = await indexOf(["x", "y"].map((id) => product(id.repeat(600), name)));
  const { nextCursor } = index.search({ query: [...long, ...short].join(" "), limit: 1 });
  assert.ok(nextCursor && nextCursor.length > 256 && nextCursor.length <= 512, nextCursor);
});
