import type { Edge } from "../edge.ts";
import { Refusal } from "../refusal.ts";
import type { ShopSite } from "../sites/site.ts";

/** Something that a site's plugin can ask of the edge. None of them waits for the shop. */
export type AdminOperation = (edge: Edge, site: ShopSite, body: string) => object | Promise<object>;

export function unverified(): Refusal {
  return new Refusal(403, "unverified", "This site has not proved its address.");
}
