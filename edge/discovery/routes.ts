import { Hono } from "hono";
import { cors } from "hono/cors";
import { etag, RETAINED_304_HEADERS } from "hono/etag";
import type { Edge } from "../edge.ts";
import { HANDSHAKE_POLICY, HANDSHAKE_POLICY_PATH } from "../mcp/handshake-policy.ts";
import { resourceMetadata, serverMetadata } from "../oauth/metadata.ts";
import { SITE_NOT_FOUND } from "../pipeline/json-rpc.ts";
import type { Site } from "../sites/site.ts";
import { edgeAddresses } from "./addresses.ts";
import { agentCard } from "./agent-card.ts";
import { agentPage } from "./agent-page.ts";
import { ardCatalog } from "./catalogs.ts";
import { llmsTxt } from "./llms.ts";
import { SERVER_CARD_TYPE, serverCard } from "./server-card.ts";

const HEADERS = {
  "cache-control": "public, max-age=300",
  "x-content-type-options": "nosniff",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'; sandbox",
};

const readableAnywhere = cors({
  allowMethods: ["GET"],
  allowHeaders: ["Content-Type", "If-None-Match", "MCP-Protocol-Version"],
  exposeHeaders: ["ETag"],
});

const revalidated = etag({
  retainedHeaders: [
    ...RETAINED_304_HEADERS,
    "access-control-allow-origin",
    "access-control-expose-headers",
  ],
});

/** The documents that the edge serves to anyone. */
export function discoveryRoutes({ sites, keyring, config: { url }, clock }: Edge): Hono {
  const routes = new Hono()
    .get(HANDSHAKE_POLICY_PATH, (c) => c.text(HANDSHAKE_POLICY, 200, HEADERS))
    .use("/.well-known/jwks.json", readableAnywhere, revalidated)
    .get(
      "/.well-known/jwks.json",
      async (c) => c.json(await keyring.jwks({ fresh: true }), 200, HEADERS),
    );

  /** `write` gives text, or a value to send as JSON. */
  function publish(path: string, type: string, write: (site: Site) => unknown): void {
    routes.use(path, readableAnywhere, revalidated).get(path, async (c) => {
      const site = await sites.served(c.req.param("key")?.replace(/\.(json|txt)$/, "") ?? "");
      if (!site) return c.json(SITE_NOT_FOUND.reply().body, 404);
      const document = await write(site);
      const body = typeof document === "string" ? document : JSON.stringify(document);
      return c.body(body, 200, { ...HEADERS, "content-type": type });
    });
  }

  publish("/v1/mcp/:key/server-card", SERVER_CARD_TYPE, (site) => serverCard(site, url));
  publish("/v1/agent-card/:key", "application/json", async (site) => {
    const keysUrl = edgeAddresses(site, url).keys;
    return agentCard(site, url, { signer: await keyring.signer(), keysUrl, now: clock() });
  });
  publish("/v1/catalog/:key", "application/json", async (site) => {
    return ardCatalog(site, url, await keyring.signer());
  });
  publish("/v1/llms/:key", "text/plain; charset=utf-8", (site) => llmsTxt(site, url));
  publish("/v1/agent/:key", "text/html; charset=utf-8", (site) => agentPage(site, url));
  publish("/.well-known/oauth-protected-resource/v1/mcp/:key", "application/json", (site) => {
    return resourceMetadata(site, url, "edge");
  });
  publish("/.well-known/oauth-authorization-server/v1/oauth/:key", "application/json", (site) => {
    return serverMetadata(site, url);
  });
  return routes;
}
