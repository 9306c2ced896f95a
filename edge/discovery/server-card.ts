import { CAPABILITIES, serverInfo } from "../mcp/identity.ts";
import { MODERN, REVISIONS } from "../mcp/revisions.ts";
import { mcpEndpoints } from "../sites/endpoints.ts";
import { siteName, siteTagline } from "../sites/naming.ts";
import type { Site } from "../sites/site.ts";
import { liveSkills } from "../skills/registry.ts";

export const SERVER_CARD_TYPE = "application/mcp-server-card+json";

const SCHEMA = "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json";
const MAX_DESCRIPTION = 100;

/** The card as the MCP server card extension defines it. */
export function serverCard(site: Site, edgeUrl: string): object {
  const { advertised, edge } = mcpEndpoints(site, edgeUrl);
  const description = siteTagline(site) ?? `The online shop of ${siteName(site)}`;
  return {
    $schema: SCHEMA,
    ...serverInfo(site),
    description: [...description].slice(0, MAX_DESCRIPTION).join(""),
    websiteUrl: site.shop?.home,
    remotes: [...new Set([advertised, edge])].map((url) => ({
      type: "streamable-http",
      url,
      supportedProtocolVersions: REVISIONS,
    })),
  };
}

/** The same card, with what readers of the `.well-known` address look for as well. */
export function wellKnownServerCard(site: Site, edgeUrl: string): object {
  return {
    ...serverCard(site, edgeUrl),
    serverInfo: serverInfo(site),
    protocolVersion: MODERN,
    transport: "streamable-http",
    endpoint: mcpEndpoints(site, edgeUrl).advertised,
    capabilities: CAPABILITIES,
    tools: liveSkills(site).map(({ id, title, description }) => ({ name: id, title, description })),
    prompts: [],
  };
}
