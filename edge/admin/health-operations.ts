import { outsideView } from "../health/checkup.ts";
import { hasShop } from "../sites/site.ts";
import type { AdminOperation } from "./operation.ts";

export const healthOperations: Record<string, AdminOperation> = {
  /** Polling this carries on a checkup that was asked for. */
  async "health/read"({ sites, upkeep }, known) {
    const stored = await sites.read(known.key);
    const site = stored && hasShop(stored) ? stored : known;
    if (site.shop.checkupAskedAt) void upkeep.tend(site);
    return outsideView(site);
  },

  async "health/start"({ sites, upkeep, clock }, { key }) {
    const site = await sites.update(
      key,
      (site) => site.shop && { ...site, shop: { ...site.shop, checkupAskedAt: clock() } },
    );
    if (site) void upkeep.tend(site);
    return {};
  },
};
