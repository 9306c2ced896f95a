import { MINUTE } from "../../shared/clock.ts";
import { ShopError } from "../connector/link.ts";
import type { Edge } from "../edge.ts";
import { eventsOf } from "../mandates/events.ts";
import { tendRefunds } from "../refunds/upkeep.ts";
import { hasShop, type ShopSite, type Site } from "../sites/site.ts";
import { ledgerOf } from "./ledger.ts";
import { settle } from "./settle.ts";

/** How long an order that never reached the shop keeps its claim, for the agent to send it again. */
export const RETRY_WINDOW = 10 * MINUTE;

async function tendHolds(edge: Edge, site: ShopSite): Promise<void> {
  const holds = await ledgerOf(edge, site.key).holds();
  if (holds.length === 0) return;
  const stale = holds.filter(({ at }) => edge.clock() - at > RETRY_WINDOW);
  const { mandates } = await edge.connector.ask(site, "mandates", {
    references: holds.map(({ reference }) => reference),
    close: stale.map(({ reference }) => reference),
  });
  await settle(edge, site.key, holds, mandates);
}

/** Asks the shop about all that is open, so that nothing depends on a reply or a nudge arriving. */
export async function tendOrders(edge: Edge, site: Site): Promise<void> {
  if (!hasShop(site)) return;
  await eventsOf(edge, site.key).recover();
  try {
    await Promise.all([tendHolds(edge, site), tendRefunds(edge, site, RETRY_WINDOW)]);
  } catch (error) {
    if (!(error instanceof ShopError)) throw error;
    edge.log("warn", "orders_not_settled", { site: site.key, error: error.code });
  }
}
