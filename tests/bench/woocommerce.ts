import { setTimeout as sleep } from "node:timers/promises";
import { rpc } from "../support/agents.ts";
import { load, median, timed } from "./load.ts";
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

  let storeLatency;
  for (
    const [skill, ours, theirs] of [
      ["browse_catalog", ask.search, ask.storeSearch],
      ["check_availability", ask.check, ask.storeRead],
    ]
  ) {
    const busy = await load(theirs(shop.url), callers, seconds);
    const alone = await load(theirs(shop.url), 1, seconds / 2);
    storeLatency ??= alone.median;
    for (
      const [way, endpoint] of [["at the edge", endpoints.edge], [
        "through the proxy",
        endpoints.shop,
      ]]
    ) {
      const work = `${skill} ${way}`;
      const many = await load(ours(endpoint), callers, seconds);
      yield {
        work,
        unit: "/s",
        lintel: many.rate,
        beside: busy.rate,
        wrong: many.wrong + busy.wrong,
      };
      const one = await load(ours(endpoint), 1, seconds / 2);
      const wrong = one.wrong + alone.wrong;
      yield {
        work: `${work}, one caller`,
        unit: "ms",
        lintel: one.median,
        beside: alone.median,
        wrong,
      };
    }
  }

  const cold = await rig.coldSearch(endpoints.edge);
  yield { work: "first search on a cold instance", unit: "ms", lintel: cold, beside: storeLatency };

  const skills = { place_order: true, request_refund: true };
  await shop.admin("POST", "/lintel/v1/admin/settings", { skills });
  const { text, result } = await rpc(endpoints.edge, "tools/list");
  yield {
    work: `tools/list with ${result.tools.length} tools`,
    unit: "KB",
    lintel: text.length / 1000,
  };
}
