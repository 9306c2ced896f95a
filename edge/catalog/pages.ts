import type { Clock } from "../../shared/clock.ts";
import type { OperationOutput } from "../../shared/connector.ts";
import type { Connector } from "../connector/connector.ts";
import type { ShopSite } from "../sites/site.ts";

type Dependencies = { connector: Connector; clock: Clock };

/** Some of a shop's products, with how long it took to give them. */
export type Page = OperationOutput<"scan"> & { shopTime: number };

export async function readPage(
  { connector, clock }: Dependencies,
  site: ShopSite,
  after: number,
  categories?: true,
): Promise<Page> {
  const askedAt = clock();
  const page = await connector.ask(site, "scan", { after, categories });
  return { ...page, shopTime: clock() - askedAt };
}

/** A page and all that follow it. The shop works on each while the one before is being used. */
export async function* pagesFrom(
  edge: Dependencies,
  site: ShopSite,
  page: Page,
): AsyncGenerator<Page> {
  while (page.remaining > 0) {
    const next = readPage(edge, site, page.last);
    // Its failure matters only if the page is wanted, but no request may outlive the scan.
    const settled = Promise.allSettled([next]);
    try {
      yield page;
    } finally {
      await settled;
    }
    page = await next;
  }
  yield page;
}
