import { Hono } from "hono";
import { Registration } from "../../shared/admin.ts";
import type { Edge } from "../edge.ts";
import { parseOrRefuse } from "../refusal.ts";
import { auditOperations } from "./audit-operations.ts";
import { authenticate, spendNonce } from "./authenticate.ts";
import { consentOperations } from "./consent-operations.ts";
import { customSkillOperations } from "./custom-skill-operations.ts";
import { discoveryOperations } from "./discovery-operations.ts";
import { healthOperations } from "./health-operations.ts";
import { moveOperations } from "./move-operations.ts";
import { orderOperations } from "./order-operations.ts";
import { refundOperations } from "./refund-operations.ts";
import { siteOperations } from "./site-operations.ts";

const OPERATIONS = {
  ...siteOperations,
  ...healthOperations,
  ...moveOperations,
  ...discoveryOperations,
  ...auditOperations,
  ...customSkillOperations,
  ...orderOperations,
  ...consentOperations,
  ...refundOperations,
};

const INVITE_PAGE = `This is an invite to a Lintel edge.

Install the Lintel plugin on your WooCommerce shop, open Lintel in the
WordPress admin, and paste this page's whole address there.
`;

/** The routes that a shop's plugin calls. */
export function adminRoutes(edge: Edge): Hono {
  const routes = new Hono()
    .get("/invite/:token", (c) => c.text(INVITE_PAGE, 200, { "x-robots-tag": "noindex" }))
    .post("/v1/sites", async (c) => {
      const registration = parseOrRefuse(Registration, await c.req.text());
      return c.json(await edge.lifecycle.register(registration), 201);
    });

  for (const [name, operation] of Object.entries(OPERATIONS)) {
    routes.post(`/v1/plugin/:key/${name}`, async (c) => {
      const { site, body, nonce } = await authenticate(edge, c.req, name);
      await spendNonce(edge.kv, site.key, nonce);
      return c.json(await operation(edge, site, body));
    });
  }
  return routes;
}
