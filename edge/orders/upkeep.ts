import { MINUTE } from "../../shared/clock.ts";
import { ShopError } from "../connector/link.ts";
import type { Edge } from "../edge.ts";
import { hasShop, type Site } from "../sites/site.ts";
import { ledgerOf } from "./ledger.ts";
import { settle } from "./settle.ts";

/** How long an order that never reached the shop keeps its claim, for the agent to send it again. */
export const RETRY_WINDOW = 10 * MINUTE;

/** Asks the shop about every hold, so that none depends on a reply or a nudge having arrived. */
export async function tendOrders(edge: Edge, site: Site): Promise<void> {
  if (!hasShop(site)) return;
  const holds = await ledgerOf(edge, site.key).holds();
  if (holds.length === 0) return;
  const stale = holds.filter(({ at }) => edge.clock() - at > RETRY_WINDOW);
  try {
    const { mandates } = await edge.connector.ask(site, "mandates", {
      references: holds.map(({ reference }) => reference),
      close: stale.map(({ reference }) => reference),
    });
    await settle(edge, site.key, holds, mandates);
  } catch (error) {
    if (!(error instanceof ShopError)) throw error;
    edge.log("warn", "orders_not_settled", { site: site.key, error: error.code });
  }
}
