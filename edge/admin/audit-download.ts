import { Hono } from "hono";
import type { AuditDownload, AuditFormat } from "../../shared/audit.ts";
import { MINUTE } from "../../shared/clock.ts";
import type { Edge } from "../edge.ts";
import { Refusal } from "../refusal.ts";
import { isRetired } from "../sites/site.ts";

const LIFETIME = 5 * MINUTE;
const CONTEXT = "audit-download";

const FILES = {
  bundle: { method: "exportBundle", type: "application/jsonl", extension: "jsonl" },
  csv: { method: "exportCsv", type: "text/csv; charset=utf-8", extension: "csv" },
} as const;

type Ticket = { site: string; format: AuditFormat; expires: number };

/** The owner's browser takes the export from the edge, as no PHP host would relay a large one. */
export function downloadLink(
  { vault, config, clock }: Edge,
  site: string,
  format: AuditFormat,
): AuditDownload {
  const ticket: Ticket = { site, format, expires: clock() + LIFETIME };
  return {
    url: `${config.url}/v1/audit-export/${vault.seal(CONTEXT, JSON.stringify(ticket))}`,
    expires_at: new Date(ticket.expires).toISOString(),
  };
}

export function auditDownloadRoutes({ vault, sites, audit, clock }: Edge): Hono {
  return new Hono().get("/v1/audit-export/:ticket", async (c) => {
    const opened = vault.open(CONTEXT, c.req.param("ticket"));
    const ticket: Ticket | undefined = opened && JSON.parse(opened);
    const site = ticket && clock() < ticket.expires && await sites.read(ticket.site);
    if (!ticket || !site || isRetired(site)) {
      throw new Refusal(404, "bad_link", "This link is wrong or has expired. Export again.");
    }
    const { method, type, extension } = FILES[ticket.format];
    const day = new Date(clock()).toISOString().slice(0, 10);
    return c.body(audit[method](site.key), 200, {
      "content-type": type,
      "content-disposition": `attachment; filename="lintel-audit-${day}.${extension}"`,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
    });
  });
}
