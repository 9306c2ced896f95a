import { join } from "node:path";
import { call } from "../support/agents.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { exportOf } from "./export.ts";
import { load, timed } from "./load.ts";
import { type Options, type Row, startRig } from "./rig.ts";

const SITES = 1000;
const PRODUCTS_A_SITE = 200;

async function measureCatalog(options: Options) {
  await using rig = await startRig(options);
  let endpoint;
  const sync = await timed(async () => endpoint = (await rig.connect()).edge);
  const syncing = await rig.peakMemory();
  const cold = await rig.coldSearch(endpoint);
  const search = await load(rig.ask.search(endpoint), 1, options.seconds);
  await load(rig.ask.search(endpoint), options.callers, options.seconds);
  return { sync, cold, search, syncing, serving: await rig.peakMemory() };
}

/** A catalog ten times the size, beside the usual one. */
export async function* largeCatalog(options: Options): AsyncGenerator<Row> {
  const small = await measureCatalog(options);
  const large = await measureCatalog({ ...options, products: options.products * 10 });
  const { median, wrong } = large.search;
  yield {
    work: "10× the products: median search",
    unit: "ms",
    lintel: median,
    beside: small.search.median,
    wrong,
  };
  yield {
    work: "10× the products: first sync",
    unit: "ms",
    lintel: large.sync,
    beside: small.sync,
  };
  yield {
    work: "10× the products: cold search",
    unit: "ms",
    lintel: large.cold,
    beside: small.cold,
  };
  yield {
    work: "10× the products: peak memory, syncing",
    unit: "MB",
    lintel: large.syncing,
    beside: small.syncing,
  };
  yield {
    work: "10× the products: peak memory, serving",
    unit: "MB",
    lintel: large.serving,
    beside: small.serving,
  };
}

/** Many small sites on one edge, and what one site's work does to another's calls. */
export async function* manySites(options: Options): AsyncGenerator<Row> {
  await using rig = await startRig(options);
  const { edge, ask } = rig;
  const { callers, seconds } = options;
  const endpoints = [];
  {
    using kv = await Deno.openKv(join(edge.data, "lintel.sqlite3"));
    await using seeder = await inProcessEdge({ kv });
    const file = exportOf(rig.products.slice(0, PRODUCTS_A_SITE));
    while (endpoints.length < SITES) {
      endpoints.push(`${edge.url}/v1/mcp/${await seeder.addSite(file)}`);
    }
  }
  const searchAmong = (sites) => async (n) => {
    const { sku, name } = rig.products[n % PRODUCTS_A_SITE];
    const { products } = await call(endpoints[n % sites], "browse_catalog", { query: name });
    return products.some((product) => product.sku === sku);
  };

  const one = await load(searchAmong(1), callers, seconds);
  const all = await load(searchAmong(SITES), callers, seconds);
  yield {
    work: `${SITES} sites: searches`,
    unit: "/s",
    lintel: all.rate,
    beside: one.rate,
    wrong: all.wrong,
  };
  yield { work: `${SITES} sites: peak memory`, unit: "MB", lintel: await rig.peakMemory() };

  const quiet = await load(searchAmong(1), 1, seconds);
  const [synced, { edge: shop }] = await Promise.all([
    load(searchAmong(1), 1, seconds),
    rig.connect(),
  ]);
  const [flooded] = await Promise.all([
    load(searchAmong(1), 1, seconds),
    load(ask.search(shop), 64, seconds),
  ]);
  for (
    const [what, { median, slowest, wrong }] of Object.entries({ sync: synced, flood: flooded })
  ) {
    const work = `during another site's ${what}`;
    yield {
      work: `median search ${work}`,
      unit: "ms",
      lintel: median,
      beside: quiet.median,
      wrong,
    };
    yield { work: `slowest search ${work}`, unit: "ms", lintel: slowest, beside: quiet.slowest };
  }
}
