import { z } from "zod";
import { Profile, type SiteStatus } from "../../shared/admin.ts";
import { updateCatalog } from "../catalog/update.ts";
import type { Edge } from "../edge.ts";
import { parseOrRefuse } from "../refusal.ts";
import { mcpEndpoints } from "../sites/endpoints.ts";
import { isServed, type Site, withProfile } from "../sites/site.ts";
import { skillStatuses } from "../skills/registry.ts";
import type { AdminOperation } from "./operation.ts";

const WithProfile = z.object({ profile: Profile });

async function storeProfile({ sites }: Edge, site: Site, body: string): Promise<Site> {
  const { profile } = parseOrRefuse(WithProfile, body);
  return await sites.update(site.key, (current) => withProfile(current, profile)) ?? site;
}

async function statusOf({ copies, config, clock }: Edge, site: Site): Promise<SiteStatus> {
  const { snapshot, scan, nextScanAt } = site.catalog;
  const requested = snapshot && site.shop && nextScanAt === 0 ? { done: 0, total: 0 } : undefined;
  using holds = new DisposableStack();
  return {
    verified: isServed(site, clock()),
    problem: site.shop?.problem,
    endpoints: mcpEndpoints(site, config.url),
    catalog: {
      products: snapshot && (await copies.open(site, holds)).size,
      scan: scan ? { done: scan.done, total: scan.total } : requested,
    },
    skills: skillStatuses(site),
  };
}

export const siteOperations: Record<string, AdminOperation> = {
  /** Polling this also carries the work on, where the instance that was doing it has stopped. */
  async status(edge, site, body) {
    const current = await storeProfile(edge, site, body);
    void edge.upkeep.tend(current);
    return await statusOf(edge, current);
  },

  /** The shop's settings have changed, or its outbox has something in it. */
  changed({ upkeep }, { key }) {
    void upkeep.refresh(key);
    return {};
  },

  async resync(edge, { key }) {
    await updateCatalog(edge, key, () => ({ nextScanAt: 0 }));
    void edge.upkeep.refresh(key);
    return {};
  },

  async disconnect({ lifecycle }, { key }) {
    await lifecycle.retire(key, "disconnected");
    return {};
  },
};
