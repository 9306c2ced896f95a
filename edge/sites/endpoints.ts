import type { Site } from "./site.ts";

export interface Endpoints {
  /** The one that discovery documents name. */
  advertised: string;
  /** The shop's proxy. A site without a shop has only the edge's. */
  shop: string;
  edge: string;
}

/** A route of the plugin, at an address that works under every permalink setting. */
export function pluginRoute(home: string, route: string): string {
  return `${home}/index.php?rest_route=/lintel/v1/${route}`;
}

/** A path on the shop's domain, or the plugin's route for it under plain permalinks. */
export function shopUrl(home: string, site: Site, path: string): string {
  return site.profile.pretty_permalinks ? `${home}/${path}` : pluginRoute(home, path);
}

/** Whether the last checkup found that the shop's host breaks some agents' calls. */
function isProxyBroken({ shop }: Site): boolean {
  return shop?.checkup?.findings
    .some(({ id, code }) => (id === "proxy" || id === "authorization") && code !== "ok") ?? false;
}

/** A site's MCP addresses. The shop's is built here, so it is always under the proved address. */
export function mcpEndpoints(site: Site, edgeUrl: string): Endpoints {
  const edge = `${edgeUrl}/v1/mcp/${site.key}`;
  const shop = site.shop ? shopUrl(site.shop.home, site, "mcp") : edge;
  const direct = site.profile.settings.endpoint === "edge" || isProxyBroken(site);
  return { advertised: direct ? edge : shop, shop, edge };
}
