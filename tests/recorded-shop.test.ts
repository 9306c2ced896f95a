// Covers the connector's mapping where no WooCommerce is installed. To record the shop's reply
// again, run tests/awkward-shop.test.ts with RECORD=1.
import { storeSegment, updateCatalog } from "../edge/catalog/update.ts";
import { toCategory, toProduct } from "../edge/catalog/product.ts";
import { readResult } from "../edge/connector/messages.ts";
import { buildIndex } from "../edge/search/mod.ts";
import recording from "./fixtures/recorded/awkward-shop.json" with { type: "json" };
import { assertTruth } from "./support/awkward-truth.ts";
import { inProcessEdge } from "./support/in-process.ts";

Deno.test("a real shop's recorded reply gives the answers that a shopper saw", async () => {
  await using app = await inProcessEdge({ env: { LINTEL_RATE_LIMITS: "off" } });
  const key = await app.addSite();
  const { listings, pricing, categories, fingerprint } = readResult(
    "scan",
    JSON.stringify({ result: recording.scan }),
  );
  const [index] = await buildIndex(
    listings.map((listing) => toProduct(listing, pricing)),
    categories.map(toCategory),
  );
  const segments = [await storeSegment(app.edge, key, index)];
  await updateCatalog(app.edge, key, () => ({ snapshot: { segments, revision: 0, fingerprint } }));

  async function call(name, args) {
    const { json, text } = await app.post(`/v1/mcp/${key}`, {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: args },
    });
    if (!json.result?.structuredContent) throw new Error(text);
    return json.result.structuredContent;
  }
  await assertTruth(call, recording.ids, "eur_incl");
});
