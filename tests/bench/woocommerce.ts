import { setTimeout as sleep } from "node:timers/promises";
import { rpc } from "../support/agents.ts";
import { load, median, sideBySide, timed } from "./load.ts";
import { type Options, type Row, startRig } from "./rig.ts";

/** The jobs that WooCommerce's Store API also does, beside it. */
export async function* besideWooCommerce(options: Options): AsyncGenerator<Row> {
  await using rig = await startRig(options);
  const { shop, ask } = rig;
  const { callers, seconds } = options;

  let reads = 0;
  const read = () => timed(() => ask.storeRead(shop.url)(reads++));
  const paging = await timed(() => ask.storePaging(shop.url));
  const idle = median(await Array.fromAsync({ length: 9 }, read));
  const during = [];
  let endpoints;
  const sync = timed(async () => endpoints = await rig.connect());
  while (await Promise.race([sync.then(() => false), sleep(1000, true)])) during.push(await read());
  yield { work: "first sync", unit: "ms", lintel: await sync, beside: paging };
  yield {
    work: "a shopper's product read during it",
    unit: "ms",
    lintel: median(during),
    beside: idle,
  };

  const jobs = {
    browse_catalog: [ask.search, ask.storeSearch],
    check_availability: [ask.check, ask.storeRead],
  };
  for (const [skill, [ours, theirs]] of Object.entries(jobs)) {
    const attempts = [theirs(shop.url), ours(endpoints.edge), ours(endpoints.shop)];
    const busy = await sideBySide(attempts, callers, seconds);
    const alone = await sideBySide(attempts, 1, seconds / 2);
    for (const [n, way] of [[1, "at the edge"], [2, "through the proxy"]]) {
      const row = (results, figure) => ({
        lintel: results[n][figure],
        beside: results[0][figure],
        wrong: results[n].wrong + results[0].wrong,
      });
      yield { work: `${skill} ${way}`, unit: "/s", ...row(busy, "rate") };
      yield { work: `${skill} ${way}, one caller`, unit: "ms", ...row(alone, "median") };
    }
  }

  const cold = await rig.coldSearch(endpoints.edge);
  const { median: beside } = await load(ask.storeSearch(shop.url), 1, seconds / 5);
  yield { work: "first search on a cold instance", unit: "ms", lintel: cold, beside };

  const skills = { place_order: true, request_refund: true };
  await shop.admin("POST", "/lintel/v1/admin/settings", { skills });
  const { text, result } = await rpc(endpoints.edge, "tools/list");
  yield {
    work: `tools/list with ${result.tools.length} tools`,
    unit: "KB",
    lintel: text.length / 1000,
  };
}
