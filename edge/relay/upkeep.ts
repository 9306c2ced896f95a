import type { Edge } from "../edge.ts";
import { hasShop, isServed, type Site } from "../sites/site.ts";

/** Brings a skill back by itself once its endpoint answers. */
export async function tendCustomSkills({ relay, clock }: Edge, site: Site): Promise<void> {
  if (hasShop(site) && isServed(site, clock())) await relay.tend(site);
}
