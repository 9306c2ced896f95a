import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { product, usd } from "./fixtures.ts";
import { toCard } from "./mod.ts";

const summaryOf = (description: string, summary?: string) =>
  toCard(product("1", "Mug", { description, summary })).summary;

Deno.test("a card has the summary, or else the start of the description", () => {
  assert.equal(summaryOf("Long.", "Short."), "Short.");
  assert.equal(summaryOf("One.\n\nTwo."), "One. Two.");
  assert.equal(summaryOf(""), undefined);
});

Deno.test("a long summary is cut at a word, or at a whole character", () => {
  assert.equal(summaryOf("stoneware, ".repeat(50)), `${"stoneware, ".repeat(13)}stoneware…`);
  assert.match(summaryOf("𠮷".repeat(200))!, /^𠮷{40,80}…$/u);
});

Deno.test("ten cards sent twice fit 10 KB in any script", () => {
  for (const sentence of ["A sturdy mug. ", "丈夫なマグカップ。"]) {
    const card = toCard(product("12345", "Harlow Blue Stoneware Coffee Mug", {
      sku: "MUG-012345",
      price: usd(2499),
      url: "https://shop.example.com/product/harlow-blue-stoneware-coffee-mug/",
      image: "https://shop.example.com/wp-content/uploads/2026/01/harlow-blue-stoneware-mug.jpg",
      description: sentence.repeat(50),
    }));
    const data = { products: Array(10).fill(card), total: 100, next_cursor: "x".repeat(80) };
    const reply = {
      structuredContent: data,
      content: [{ type: "text", text: JSON.stringify(data) }],
    };
    assert.ok(Buffer.byteLength(JSON.stringify(reply)) <= 10_000);
  }
});
