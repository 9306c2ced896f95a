import { Hono } from "hono";
import { cors } from "hono/cors";
import { etag } from "hono/etag";
import type { Edge } from "../edge.ts";
import { HANDSHAKE_POLICY, HANDSHAKE_POLICY_PATH } from "../mcp/handshake-policy.ts";
import { SITE_NOT_FOUND } from "../pipeline/json-rpc.ts";
import { SERVER_CARD_TYPE, serverCard } from "./server-card.ts";

const CACHE = { "cache-control": "public, max-age=300" };

const readableAnywhere = cors({
  allowMethods: ["GET"],
  allowHeaders: ["Content-Type", "If-None-Match"],
  exposeHeaders: ["ETag"],
});

/** The documents that the edge serves to anyone. */
export function discoveryRoutes({ sites, keyring, config }: Edge): Hono {
  return new Hono()
    .get(HANDSHAKE_POLICY_PATH, (c) => c.text(HANDSHAKE_POLICY, 200, CACHE))
    .use("/.well-known/jwks.json", readableAnywhere, etag())
    .get(
      "/.well-known/jwks.json",
      async (c) => c.json(await keyring.jwks({ fresh: true }), 200, CACHE),
    )
    .use("/v1/mcp/:key/server-card", readableAnywhere, etag())
    .get("/v1/mcp/:key/server-card", async (c) => {
      const site = await sites.served(c.req.param("key"));
      if (!site) return Response.json(SITE_NOT_FOUND.reply().body, { status: 404 });
      const card = JSON.stringify(serverCard(site, config.url));
      return c.body(card, 200, { ...CACHE, "content-type": SERVER_CARD_TYPE });
    });
}
