import { documentsForShop } from "../discovery/shop-documents.ts";
import { hasShop, isServed } from "../sites/site.ts";
import { type AdminOperation, unverified } from "./operation.ts";

export const discoveryOperations: Record<string, AdminOperation> = {
  async documents(edge, { key }) {
    // Read afresh: the plugin asks right after a change, which another instance may have stored.
    const site = await edge.sites.read(key);
    if (!site || !hasShop(site) || !isServed(site, edge.clock())) throw unverified();
    return await documentsForShop(edge, site);
  },
};
