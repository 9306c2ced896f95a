import { join } from "node:path";
import { call } from "../support/agents.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { exportOf } from "./export.ts";
import { load, timed } from "./load.ts";
import { type Options, type Row, startRig } from "./rig.ts";

const SITES = 1000;
const PRODUCTS_A_SITE = 200;

async function measureCatalog(options: Options): Promise<Row[]> {
  await using rig = await startRig(options);
  let endpoint;
  const sync = await timed(async () => endpoint = (await rig.connect()).edge);
  const syncing = await rig.peakMemory();
  const cold = await rig.coldSearch(endpoint);
  const search = await load(rig.ask.search(endpoint), 1, options.seconds);
  await load(rig.ask.search(endpoint), options.callers, options.seconds);
  const serving = await rig.peakMemory();

  await rig.shop.admin("POST", "/lintel/v1/admin/resync");
  while ((await rig.shop.admin("GET", "/lintel/v1/admin/state")).status.catalog.scan) {
    await load(rig.ask.search(endpoint), 1, 1);
  }
  await load(rig.ask.search(endpoint), 1, 1);
  return [
    { work: "median search", unit: "ms", lintel: search.median, wrong: search.wrong },
    { work: "first sync", unit: "ms", lintel: sync },
    { work: "cold search", unit: "ms", lintel: cold },
    { work: "peak memory, first sync", unit: "MB", lintel: syncing },
    { work: "peak memory, serving", unit: "MB", lintel: serving },
    { work: "peak memory, serving and rescanning", unit: "MB", lintel: await rig.peakMemory() },
  ];
}

/** A catalog ten times the size, beside the usual one. */
export async function* largeCatalog(options: Options): AsyncGenerator<Row> {
  const small = await measureCatalog(options);
  const large = await measureCatalog({ ...options, products: options.products * 10 });
  yield* large.map((row, n) => ({
    ...row,
    work: `10× the products: ${row.work}`,
    beside: small[n].lintel,
  }));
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
