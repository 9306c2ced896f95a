import type { Site } from "../sites/site.ts";
import { SERVER_CARD_TYPE, serverCard, wellKnownServerCard } from "./server-card.ts";

export interface Document {
  type: string;
  body: string;
}

/** What the plugin serves on the shop's domain, by path under the home URL. */
export function shopDocuments(site: Site, edgeUrl: string): Record<string, Document> {
  return {
    ".well-known/mcp/server-card.json": {
      type: "application/json",
      body: JSON.stringify(wellKnownServerCard(site, edgeUrl)),
    },
    "mcp/server-card": { type: SERVER_CARD_TYPE, body: JSON.stringify(serverCard(site, edgeUrl)) },
  };
}
