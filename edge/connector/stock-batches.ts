import { setTimeout as sleep } from "node:timers/promises";
import type { OperationInput, OperationOutput } from "../../shared/connector.ts";
import type { ShopSite } from "../sites/site.ts";
import type { Connector } from "./connector.ts";

/** PHP workers that stock checks may take from one shop's storefront, per instance. */
const MAX_IN_FLIGHT = 2;
const MAX_REFERENCES = 200;
/** After a shared request. Otherwise the first of a burst takes the free worker for itself alone. */
const GATHER_MS = 5;

type Question = OperationInput<"stock">;
type Answer = OperationOutput<"stock">;
type Batch = PromiseWithResolvers<Answer> & {
  callers: number;
  ids: Set<string>;
  skus: Set<string>;
};
type Lane = { inFlight: number; waiting: Batch[] };

/**
 * Reads stock for concurrent callers in one request, since starting WordPress costs far more than
 * reading a product. A caller joins only a batch not yet sent, so no answer predates its question.
 */
export function batchStockReads(
  connector: Connector,
): (site: ShopSite, question: Question) => Promise<Answer> {
  const lanes = new Map<string, Lane>();

  async function drain(site: ShopSite, lane: Lane): Promise<void> {
    lane.inFlight++;
    for (let batch; (batch = lane.waiting.shift());) {
      try {
        const question = { ids: [...batch.ids], skus: [...batch.skus] };
        batch.resolve(await connector.ask(site, "stock", question));
        if (batch.callers > 1) await sleep(GATHER_MS);
      } catch (error) {
        // Those behind it have waited out one failure already.
        for (const failed of [batch, ...lane.waiting.splice(0)]) failed.reject(error);
      }
    }
    if (--lane.inFlight === 0) lanes.delete(site.key);
  }

  return (site, { ids, skus }) => {
    const lane = lanes.get(site.key) ?? { inFlight: 0, waiting: [] };
    lanes.set(site.key, lane);
    let batch = lane.waiting.at(-1);
    if (!batch || batch.ids.size + batch.skus.size + ids.length + skus.length > MAX_REFERENCES) {
      batch = { ...Promise.withResolvers<Answer>(), callers: 0, ids: new Set(), skus: new Set() };
      lane.waiting.push(batch);
    }
    batch.callers++;
    for (const id of ids) batch.ids.add(id);
    for (const sku of skus) batch.skus.add(sku);
    if (lane.inFlight < MAX_IN_FLIGHT) void drain(site, lane);
    return batch.promise;
  };
}
