import { z } from "zod";
import type { Repayment } from "./after-sale.ts";
import { Decimal } from "./money.ts";

export const AgentId = z.string().regex(/^[a-z0-9][a-z0-9._-]{0,31}$/);
export const KeyId = z.string().regex(/^[\w.-]{1,64}$/);

/** One key of an agent that may place orders. An agent that is changing keys is listed twice. */
export const TrustedAgent = z.object({
  id: AgentId,
  name: z.string().max(160),
  key_id: KeyId,
  /** Ed25519, in base64url. */
  public_key: z.base64url().length(43),
});
export type TrustedAgent = z.infer<typeof TrustedAgent>;

/** What becomes of an order that is outside a limit. */
const otherwise = z.enum(["reject", "ask"]);

/** The owner's limits on agents' orders. One that is null is not applied. */
export const Guardrails = z.object({
  format: z.literal(1),
  /** The shop's currency when they were saved. The plugin sets it. */
  currency: z.string(),
  order_amount: z.object({ max: Decimal, otherwise }).nullable(),
  /** All agents together, over the last 24 hours. */
  daily_amount: z.object({ max: Decimal, otherwise }).nullable(),
  /** Units in one order. */
  quantity: z.object({ max: z.int(), otherwise }).nullable(),
  /** A category stands for all below it, and a product for its variations. */
  products: z.object({
    mode: z.enum(["only", "except"]),
    products: z.array(z.string()),
    categories: z.array(z.string()),
    otherwise,
  }).nullable(),
  destination: z.object({ countries: z.array(z.string()), otherwise }).nullable(),
  /** Orders that are unpaid or await approval, of all agents together. */
  open_orders: z.object({ max: z.int(), otherwise }).nullable(),
});
export type Guardrails = z.infer<typeof Guardrails>;
export type RuleName = Exclude<keyof Guardrails, "format" | "currency">;

/** WooCommerce's own methods that take no payment online. */
export const OfflineMethod = z.enum(["bacs", "cheque", "cod"]);
export type OfflineMethod = z.infer<typeof OfflineMethod>;

/** All that the guardrails know of an order. */
export const OrderFacts = z.object({
  total: Decimal,
  currency: z.string(),
  country: z.string(),
  lines: z.array(z.object({
    /** The product's id, and the variation's. */
    ids: z.array(z.string()),
    /** With their ancestors. */
    categories: z.array(z.string()),
    quantity: z.int(),
  })),
});
export type OrderFacts = z.infer<typeof OrderFacts>;

export type RuleOutcome = "allow" | "ask" | "reject";

/** How an order fares. `error` is the rule when the guardrails could not be applied. */
export interface Verdict {
  outcome: RuleOutcome;
  rules: { rule: RuleName | "error"; outcome: RuleOutcome }[];
}

/** What has become of a mandate at the shop. */
export const MandateState = z.discriminatedUnion("state", [
  /** `busy`: another request is at work on it. */
  z.object({ state: z.enum(["unknown", "busy"]) }),
  z.object({
    state: z.literal("waiting"),
    fingerprint: z.string(),
    total: Decimal,
    /** Unix seconds. */
    lapses_at: z.int(),
  }),
  z.object({
    state: z.literal("ordered"),
    fingerprint: z.string(),
    total: Decimal,
    order: z.object({
      id: z.string(),
      number: z.string(),
      /** As in `OrderView`. */
      status: z.string(),
      standing: z.enum(["unpaid", "paid", "cancelled"]),
      pay_url: z.string().nullable(),
      payment_instructions: z.string().nullable(),
    }),
  }),
  /** Final: this mandate will never make an order. */
  z.object({ state: z.literal("closed"), code: z.string(), message: z.string() }),
]);
export type MandateState = z.infer<typeof MandateState>;

// The plugin's admin routes, under /lintel/v1/admin/.

/** `POST guardrails/dry-run`. It orders nothing and reserves nothing. */
export interface DryRunRequest {
  /** Unsaved limits to try. By default, the saved ones. */
  guardrails?: Guardrails;
  /** In major units of the shop's currency, as "19.99". */
  total: string;
  country: string;
  items: { id: string; quantity: number }[];
}

/** `spent` and `open_orders` are what agents have used of those limits so far. */
export type DryRun = Verdict & { spent: string; open_orders: number };

/** Its text is plain, and the agent's: never show it as HTML. */
interface WaitingRequest {
  id: number;
  agent: string;
  /** The guardrails that referred it. */
  reasons: RuleName[];
  total: string;
  currency: string;
  lines: { name: string; quantity: number }[];
  customer: { name: string; email: string; address: string };
  payment_method: OfflineMethod | null;
  /** ISO 8601. */
  created_at: string;
  lapses_at: string;
}

export interface OrderLink {
  id: number;
  number: string;
  edit_url: string;
}

export interface OrderApproval extends WaitingRequest {
  kind: "order";
  action: "place_order";
}

/** `total` is the refund's. It has no `reasons` or address, and no `lines` if it names an amount. */
export interface RefundApproval extends WaitingRequest {
  kind: "refund";
  action: "request_refund";
  /** Why the shopper wants it. */
  reason: string;
  /** The gateway's errors on any request for this order. Each may have been paid all the same. */
  failures: { at: string; amount: string; message: string }[];
  /** With what is left to refund, and how the money would go back. Null if it has been deleted. */
  order: OrderLink & { refundable: string; repayment: "gateway" | "manual" } | null;
}

/** A request that waits for the owner. */
export type Approval = OrderApproval | RefundApproval;

/** `GET approvals`, oldest first. */
export interface Approvals {
  approvals: Approval[];
}

/** The body of `POST approvals/<id>/approve`. */
export interface ApprovalRequest {
  /** The owner's word that they have looked up this many `failures`. It must be all of them. */
  checked_failures?: number;
}

/** `POST approvals/<id>/approve` and `POST approvals/<id>/decline`: the queue that is left. */
export type Decision = Approvals & {
  order?: OrderLink;
  /** After a refund. With "manual", the owner must now pay it back. */
  repayment?: Repayment;
};

export interface SalesFigures {
  /** Without cancelled and failed ones. */
  orders: number;
  /** What has been paid, less refunds, in major units. */
  revenue: string;
}

/** `GET sales?days=30`: oldest first, in the shop's time zone, days without orders included. */
export interface Sales {
  /** Orders in any other currency are counted, and add no revenue. */
  currency: string;
  days: { day: string; link: SalesFigures; mandate: SalesFigures }[];
}
