import { z } from "zod";
import type { AdminOperation } from "../admin/operation.ts";
import { recordEvent } from "../orders/settle.ts";
import { parseOrRefuse } from "../refusal.ts";
import { intentsOf } from "./intents.ts";

export const refundOperations: Record<string, AdminOperation> = {
  /** The plugin makes an approved refund only once this is on record. */
  async "refunds/approve"(edge, { key }, body) {
    const { reference } = parseOrRefuse(z.object({ reference: z.string().max(96) }), body);
    await intentsOf(edge, key).open(reference);
    const event = { skill: "request_refund", outcome: "intent", code: "approved" } as const;
    await recordEvent(edge.audit, key, { ...event, reference });
    return {};
  },
};
