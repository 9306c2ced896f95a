import type { Edge } from "../edge.ts";
import { eventsOf } from "../mandates/events.ts";
import { tendOrders } from "../orders/upkeep.ts";
import { tendCustomSkills } from "../relay/upkeep.ts";
import { isRetired, type Site } from "../sites/site.ts";

const SITES_AT_ONCE = 8;

/** Runs `task` for every site. One site's failure is logged, and does not stop the others. */
async function forEachSite(edge: Edge, task: (site: Site) => Promise<unknown>): Promise<void> {
  const sites = edge.sites.all();
  async function work(): Promise<void> {
    for await (const site of sites) {
      await task(site).catch((error) =>
        edge.log("error", "round_failed", { site: site.key, error })
      );
    }
  }
  await Promise.all(Array.from({ length: SITES_AT_ONCE }, work));
}

/** A pending site is tried only while its owner watches, so an invite cannot be used to poll. */
async function tend(edge: Edge, site: Site): Promise<void> {
  if (site.state !== "verified") return;
  await Promise.all([edge.upkeep.tend(site), tendCustomSkills(edge, site), tendOrders(edge, site)]);
}

async function tidy(edge: Edge, site: Site): Promise<void> {
  if (isRetired(site)) {
    // Nothing else visits a site that has left, and an instance may have died at work on it.
    await eventsOf(edge, site.key).recover();
    await edge.blobs.removeWhere(site.key, () => true);
  }
  while (!(await edge.audit.prune(site.key)).done);
}

/** The edge's scheduled work, for `Deno.cron`. */
export const rounds = [
  {
    name: "tend sites",
    schedule: "* * * * *",
    run: (edge: Edge): Promise<void> => forEachSite(edge, (site) => tend(edge, site)),
  },
  {
    name: "prune audit logs",
    schedule: "17 * * * *",
    run: (edge: Edge): Promise<void> => forEachSite(edge, (site) => tidy(edge, site)),
  },
];
