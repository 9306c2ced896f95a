import type { Connector } from "../connector/connector.ts";
import type { Books } from "../mandates/events.ts";
import type { ShopSite } from "../sites/site.ts";
import { intentsOf } from "./intents.ts";

/** Asks the shop about every open request, which also has it tidy up after a killed worker. */
export async function tendRefunds(
  edge: Books & { connector: Connector },
  site: ShopSite,
  retryWindow: number,
): Promise<void> {
  const intents = intentsOf(edge, site.key);
  const open = await intents.all();
  if (open.length === 0) return;
  const references = open.map(({ value }) => value.reference);
  const { refunds } = await edge.connector.ask(site, "refunds", { references });
  for (const [n, entry] of open.entries()) {
    const news = refunds[n] ?? { state: "busy" };
    const isLost = news.state === "unknown" && edge.clock() - entry.value.at > retryWindow;
    await (isLost ? intents.abandon(entry) : intents.settle(entry.value.reference, news));
  }
}
