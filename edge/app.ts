import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { except } from "hono/combine";
import { VERSION, VERSION_HEADER } from "../shared/version.ts";
import { createA2aDoor } from "./a2a/door.ts";
import { auditDownloadRoutes } from "./admin/audit-download.ts";
import { adminRoutes } from "./admin/routes.ts";
import { backupRoutes, RESTORE_PATH } from "./backup/routes.ts";
import { discoveryRoutes } from "./discovery/routes.ts";
import type { Edge } from "./edge.ts";
import type { Env } from "./gateway/caller.ts";
import { gatewayRoutes } from "./gateway/routes.ts";
import { createMcpDoor } from "./mcp/door.ts";
import { oauthRoutes } from "./oauth/routes.ts";
import { operatorRoutes } from "./operator/routes.ts";
import { Refusal } from "./refusal.ts";

const MAX_ADMIN_BYTES = 256 * 1024;

const limitAdminBody = bodyLimit({
  maxSize: MAX_ADMIN_BYTES,
  onError() {
    throw new Refusal(413, "too_large", `The body is over ${MAX_ADMIN_BYTES / 1024} KB.`);
  },
});

export function createApp(edge: Edge): Hono<Env> {
  return new Hono<Env>()
    .route("/", gatewayRoutes(edge, "mcp", createMcpDoor(edge, edge.config.url)))
    .route("/", gatewayRoutes(edge, "a2a", createA2aDoor(edge)))
    .route("/", discoveryRoutes(edge))
    .route("/", auditDownloadRoutes(edge))
    .get("/healthz", async (c) => {
      await edge.kv.get(["healthz"]);
      return c.json({ status: "ok", version: VERSION });
    })
    .use(async (c, next) => {
      await next();
      c.header(VERSION_HEADER, VERSION);
    }, except(RESTORE_PATH, limitAdminBody))
    .route("/", adminRoutes(edge))
    .route("/", oauthRoutes(edge))
    .route("/", operatorRoutes(edge))
    // After the operator's routes, whose check of the secret covers all of /v1/operator.
    .route("/", backupRoutes(edge))
    .notFound((c) =>
      c.json({ code: "not_found", message: "There is nothing at this address." }, 404)
    )
    .onError((error, c) => {
      if (error instanceof Refusal) {
        return c.json({ code: error.code, message: error.message }, error.status);
      }
      edge.log("error", "request_failed", { error });
      return c.json({ code: "unavailable", message: "The edge had a fault. Try again." }, 503);
    });
}
