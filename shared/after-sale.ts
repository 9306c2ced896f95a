import { z } from "zod";
import { CurrencyFormat, Decimal } from "./money.ts";

/**
 * How a refund's money goes back. `manual`: the gateway cannot refund, so the owner must.
 * `unconfirmed`: PHP stopped while the gateway was being asked, so the owner must look.
 */
export const Repayment = z.enum(["gateway", "manual", "unconfirmed"]);
export type Repayment = z.infer<typeof Repayment>;

const known = {
  id: z.string(),
  fingerprint: z.string(),
  amount: Decimal,
  /** How often the gateway was asked and gave an error. Each time, it may have paid all the same. */
  failures: z.int().min(0).max(1000),
};

/** A refund request that the shop has seen. */
export const RefundRequest = z.discriminatedUnion("state", [
  /** `lapses_at` is in Unix seconds. */
  z.object({ ...known, state: z.literal("waiting"), lapses_at: z.int() }),
  z.object({ ...known, state: z.literal("refunded"), repayment: Repayment }),
  z.object({ ...known, state: z.literal("closed"), code: z.string(), message: z.string() }),
]);
export type RefundRequest = z.infer<typeof RefundRequest>;

/** `busy`: another request is at work on that order's refunds. */
export const RefundState = z.union([
  RefundRequest,
  z.object({ state: z.enum(["unknown", "busy"]) }),
]);
export type RefundState = z.infer<typeof RefundState>;

/** All that an agent may learn of an order. It has no address and nothing of the payment's. */
export const OrderView = z.object({
  id: z.string(),
  number: z.string(),
  /** WooCommerce's own, but `refund_approved` for a `refunded` whose money is not known to be sent. */
  status: z.string(),
  created_at: z.string().nullable(),
  paid: z.boolean(),
  currency: CurrencyFormat,
  total: Decimal,
  lines: z.array(z.object({ id: z.string(), name: z.string(), quantity: z.int(), total: Decimal })),
  /** Only for `order_status`. */
  refund_requests: z.array(RefundRequest).default([]),
  /** Only for `track_shipment`. An empty text means that it is not known. */
  shipments: z.array(z.object({ carrier: z.string(), number: z.string(), url: z.string() }))
    .default([]),
});
export type OrderView = z.infer<typeof OrderView>;
