import { Hono } from "hono";
import { authenticate, spendNonce } from "../admin/authenticate.ts";
import type { Edge } from "../edge.ts";
import { consentOperations } from "../oauth/consent-operations.ts";
import { oauthRoutes } from "../oauth/routes.ts";
import { refundOperations } from "../refunds/operations.ts";
import type { Env } from "./routes.ts";

/** OAuth's endpoints, and what the plugin asks of the edge about consents and refunds. */
export function afterSaleRoutes(edge: Edge): Hono<Env> {
  const routes = new Hono<Env>().route("/", oauthRoutes(edge));
  for (const [name, operation] of Object.entries({ ...consentOperations, ...refundOperations })) {
    routes.post(`/v1/plugin/:key/${name}`, async (c) => {
      const { site, body, nonce } = await authenticate(edge, c.req, name);
      await spendNonce(edge.kv, site.key, nonce);
      return c.json(await operation(edge, site, body));
    });
  }
  return routes;
}
