import { z } from "zod";
import { AuditFormat, AuditHead, AuditQuery, type AuditSummary } from "../../shared/audit.ts";
import { parseOrRefuse } from "../refusal.ts";
import { downloadLink } from "./audit-download.ts";
import type { AdminOperation } from "./operation.ts";

const Period = z.object({ days: z.int().min(1).max(366).default(30) });
const Check = z.object({ seen: AuditHead.nullish() });
const Export = z.object({ format: AuditFormat });

export const auditOperations: Record<string, AdminOperation> = {
  "audit-page": ({ audit }, { key }, body) => audit.read(key, parseOrRefuse(AuditQuery, body)),

  async "audit-summary"({ audit, config }, { key }, body): Promise<AuditSummary> {
    const period = parseOrRefuse(Period, body);
    const [days, searches] = await Promise.all([
      audit.dailyTotals(key, period.days),
      audit.topSearches(key, period.days),
    ]);
    return { days, searches, retention_days: config.auditRetentionDays };
  },

  async "audit-erase-searches"({ audit }, { key }) {
    await audit.eraseSearches(key);
    return { erased: true };
  },

  async "audit-check"({ audit }, { key }, body) {
    const { seen } = parseOrRefuse(Check, body);
    // The head is read first, so one from a log that is rewritten meanwhile is never vouched for.
    const head = await audit.head(key) ?? null;
    return { head, status: seen ? await audit.confirms(key, seen) : "intact" };
  },

  "audit-export": (edge, { key }, body) =>
    downloadLink(edge, key, parseOrRefuse(Export, body).format),
};
