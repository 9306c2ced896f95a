import { Hono } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { z } from "zod";
import type { Edge } from "../edge.ts";
import type { Env } from "../gateway/caller.ts";
import { parseOrRefuse, Refusal } from "../refusal.ts";
import { createInvite, INVITE_DAYS } from "../sites/invites.ts";
import { siteName } from "../sites/naming.ts";
import type { Site } from "../sites/site.ts";
import { setupRoutes } from "./setup.ts";

const InviteRequest = z.object({ days: z.int().min(1).max(90).default(INVITE_DAYS) });

function summarise(site: Site): object {
  return {
    key: site.key,
    state: site.state,
    name: siteName(site),
    url: site.shop?.home,
    plugin_version: site.shop && site.profile.plugin_version,
    problem: site.shop?.problem?.code,
    created_at: new Date(site.createdAt).toISOString(),
  };
}

/** What the holder of the operator's secret can do. */
export function operatorRoutes(edge: Edge): Hono<Env> {
  return setupRoutes(edge).route("/v1/operator", operatorApi(edge));
}

function operatorApi(edge: Edge): Hono {
  const { sites, lifecycle, keyring, config } = edge;
  return new Hono()
    .use(async (c, next) => {
      const given = c.req.header("authorization") ?? "";
      if (!await timingSafeEqual(given, `Bearer ${config.operatorSecret}`)) {
        throw new Refusal(401, "not_operator", "The operator's secret is missing or wrong.");
      }
      await next();
    })
    .post("/invites", async (c) => {
      const { days } = parseOrRefuse(InviteRequest, await c.req.text() || "{}");
      return c.json(await createInvite(edge, days), 201);
    })
    .get("/sites", async (c) => c.json({ sites: await Array.fromAsync(sites.all(), summarise) }))
    .post("/sites/:key/revoke", async (c) => {
      const site = await sites.read(c.req.param("key"));
      if (!site) throw new Refusal(404, "no_such_site", "No site has that key.");
      await lifecycle.retire(site.key, "revoked");
      return c.json({ revoked: site.key });
    })
    .post("/keys/rotate", async (c) => c.json({ kid: await keyring.rotate() }));
}
