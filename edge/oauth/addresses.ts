import { mcpEndpoints, shopUrl } from "../sites/endpoints.ts";
import type { Site } from "../sites/site.ts";

/** Under the shop's home URL. The challenge names it, so it is found in a subdirectory too. */
export const SHOP_METADATA_PATH = ".well-known/oauth-protected-resource/mcp";

/** One of a site's MCP addresses, which is a token's audience, and where it is described. */
export interface Resource {
  url: string;
  metadataUrl: string;
}

export function issuerOf({ key }: Site, edgeUrl: string): string {
  return `${edgeUrl}/v1/oauth/${key}`;
}

export function resourceOf(site: Site, edgeUrl: string, side: "edge" | "shop"): Resource {
  const metadataUrl = side === "shop" && site.shop
    ? shopUrl(site.shop.home, site, SHOP_METADATA_PATH)
    : `${edgeUrl}/.well-known/oauth-protected-resource/v1/mcp/${site.key}`;
  return { url: mcpEndpoints(site, edgeUrl)[side], metadataUrl };
}

/** Compares as URLs, since MCP asks servers to take a scheme or host in capitals. */
export function isSameResource(named: string, resource: string): boolean {
  return URL.parse(named)?.href === new URL(resource).href;
}

/** The shop's consent page, at an address that works under every permalink setting. */
export function consentPageUrl(home: string, request: string): string {
  return `${home}/index.php?lintel_consent=${request}`;
}
