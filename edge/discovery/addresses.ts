import { shopUrl } from "../sites/endpoints.ts";
import type { Site } from "../sites/site.ts";

/** Under the shop's home URL. Its `/.well-known/jwks.json` is left to sign-in plugins. */
export const SHOP_PATHS = {
  agentCard: ".well-known/agent-card.json",
  serverCard: "mcp/server-card",
  catalog: ".well-known/ai-catalog.json",
  llms: "llms.txt",
  keys: ".well-known/lintel/jwks.json",
};

export type Addresses = Record<keyof typeof SHOP_PATHS, string>;

export function edgeAddresses({ key }: Site, edgeUrl: string): Addresses {
  return {
    agentCard: `${edgeUrl}/v1/agent-card/${key}.json`,
    serverCard: `${edgeUrl}/v1/mcp/${key}/server-card`,
    catalog: `${edgeUrl}/v1/catalog/${key}.json`,
    llms: `${edgeUrl}/v1/llms/${key}.txt`,
    keys: `${edgeUrl}/.well-known/jwks.json`,
  };
}

/** Where documents say that the others are: on the shop's domain, if the site has one. */
export function publicAddresses(site: Site, edgeUrl: string): Addresses {
  const { shop } = site;
  if (!shop) return edgeAddresses(site, edgeUrl);
  const at = (path: string) => shopUrl(shop.home, site, path);
  return {
    agentCard: at(SHOP_PATHS.agentCard),
    serverCard: at(SHOP_PATHS.serverCard),
    catalog: at(SHOP_PATHS.catalog),
    llms: at(SHOP_PATHS.llms),
    keys: at(SHOP_PATHS.keys),
  };
}

/** The edge's copy of the page, since the shop's `/agent` may be a page of the owner's. */
export function agentPageUrl({ key }: Site, edgeUrl: string): string {
  return `${edgeUrl}/v1/agent/${key}`;
}

export function a2aEndpoint({ key }: Site, edgeUrl: string): string {
  return `${edgeUrl}/v1/a2a/${key}`;
}
