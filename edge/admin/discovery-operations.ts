import { documentsForShop } from "../discovery/shop-documents.ts";
import { Refusal } from "../refusal.ts";
import { hasShop, isServed } from "../sites/site.ts";
import type { AdminOperation } from "./operation.ts";

export const discoveryOperations: Record<string, AdminOperation> = {
  async documents(edge, { key }) {
    // Read afresh: the plugin asks right after a change, which another instance may have stored.
    const site = await edge.sites.read(key);
    if (!site || !hasShop(site) || !isServed(site, edge.clock())) {
      throw new Refusal(403, "unverified", "This site has not proved its address.");
    }
    return await documentsForShop(edge, site);
  },
};
