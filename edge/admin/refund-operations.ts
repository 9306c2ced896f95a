import { z } from "zod";
import { eventsOf } from "../mandates/events.ts";
import { intentsOf } from "../refunds/intents.ts";
import { parseOrRefuse } from "../refusal.ts";
import type { AdminOperation } from "./operation.ts";

export const refundOperations: Record<string, AdminOperation> = {
  /** The plugin makes an approved refund only once this is on record. */
  async "refunds/approve"(edge, { key }, body) {
    const { reference } = parseOrRefuse(z.object({ reference: z.string().max(96) }), body);
    await intentsOf(edge, key).open(reference);
    const event = { skill: "request_refund", outcome: "intent", code: "approved" } as const;
    await eventsOf(edge, key).record({ ...event, reference });
    return {};
  },
};
