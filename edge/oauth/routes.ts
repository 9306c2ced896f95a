import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import type { Edge } from "../edge.ts";
import { createCallerFinder, type Env } from "../gateway/caller.ts";
import { hasShop, type ShopSite } from "../sites/site.ts";
import { authorize } from "./authorize.ts";
import { OAuthError, TOO_MANY } from "./error.ts";
import { issueTokens, revokeToken } from "./issue.ts";

const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

/** Each site's authorization server. Its metadata is among the discovery documents. */
export function oauthRoutes(edge: Edge): Hono<Env> {
  const findCaller = createCallerFinder(edge.config.trustedProxies);
  const routes = new Hono<Env>();

  async function admit(c: Context<Env>): Promise<ShopSite> {
    const site = await edge.sites.served(c.req.param("key") ?? "");
    if (!site || !hasShop(site)) throw new OAuthError("invalid_request", "site not found", 404);
    if (!edge.limits.admitDiscovery(site.key, `oauth ${findCaller(c)}`)) throw TOO_MANY;
    return site;
  }

  routes.get("/v1/oauth/:key/authorize", async (c) => {
    try {
      const location = await authorize(edge, await admit(c), new URL(c.req.url).searchParams);
      return c.body(null, 303, { ...HEADERS, location });
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error;
      // Anyone can be a client, so redirecting errors would make an open redirector (RFC 9700, 4.11).
      const page =
        `This request to see your orders cannot go on.\n\n${error.code}: ${error.message}`;
      return c.text(page, error.status, HEADERS);
    }
  });

  for (const [name, answer] of Object.entries({ token: issueTokens, revoke: revokeToken })) {
    const path = `/v1/oauth/:key/${name}`;
    routes.use(path, cors({ allowMethods: ["POST"] })).post(path, async (c) => {
      try {
        const site = await admit(c);
        return c.json(
          await answer(edge, site, new URLSearchParams(await c.req.text())),
          200,
          HEADERS,
        );
      } catch (error) {
        if (!(error instanceof OAuthError)) throw error;
        return c.json(
          { error: error.code, error_description: error.message },
          error.status,
          HEADERS,
        );
      }
    });
  }
  return routes;
}
