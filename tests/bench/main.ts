// Lintel beside a real WooCommerce, on the same products, in one run. See docs/performance.md.
import { parseArgs } from "node:util";
import { z } from "zod";
import { startShop } from "../shop/native.ts";
import { generateProducts, seedProducts } from "../shop/seed.ts";
import { connect } from "../support/connect.ts";
import { startEdge } from "../support/edge.ts";
import { load, timed } from "./load.ts";
import { workload } from "./workload.ts";

const Count = z.coerce.number().int().positive();
const options = z.object({
  json: z.boolean().default(false),
  seed: Count.default(1),
  products: Count.default(10_000),
  callers: Count.default(16),
  seconds: Count.default(10),
}).parse(
  parseArgs({
    options: {
      json: { type: "boolean" },
      seed: { type: "string" },
      products: { type: "string" },
      callers: { type: "string" },
      seconds: { type: "string" },
    },
  }).values,
);

const rows: object[] = [];
function report(work: string, unit: "/s" | "ms", lintel: number, beside: number, wrong = 0): void {
  const round = (value: number) => Number(value.toPrecision(3));
  const ratio = round(unit === "/s" ? lintel / beside : beside / lintel);
  rows.push({ work, unit, lintel: round(lintel), woocommerce: round(beside), ratio, wrong });
  console.error(`${work}: ${ratio}×`);
}

await using shop = await startShop({ workers: 4 });
await using edge = await startEdge({ env: { LINTEL_RATE_LIMITS: "off" } });
const products = generateProducts(options.seed, options.products);
const ask = workload(products, await seedProducts(shop, products));

const paging = await timed(() => ask.storePaging(shop.url));
const start = performance.now();
const { endpoints } = await connect(shop, edge, { timeout: 3_600_000 });
report("first sync", "ms", performance.now() - start, paging);

const ways = Object.entries({ "at the edge": endpoints.edge, "through the proxy": endpoints.shop });
for (
  const [skill, ours, theirs] of [
    ["browse_catalog", ask.search, ask.storeSearch],
    ["check_availability", ask.check, ask.storeRead],
  ] as const
) {
  const busy = await load(theirs(shop.url), options.callers, options.seconds);
  const alone = await load(theirs(shop.url), 1, options.seconds / 2);
  for (const [way, endpoint] of ways) {
    const many = await load(ours(endpoint), options.callers, options.seconds);
    report(`${skill} ${way}`, "/s", many.rate, busy.rate, many.wrong + busy.wrong);
    const one = await load(ours(endpoint), 1, options.seconds / 2);
    report(`${skill} ${way}, one caller`, "ms", one.median, alone.median, one.wrong + alone.wrong);
  }
}

if (options.json) console.log(JSON.stringify({ options, rows }, null, 2));
else console.table(rows);
