import { z } from "zod";
import { SECOND } from "../../shared/clock.ts";
import { digestOf } from "../../shared/mandate.ts";
import { Money, toMoney } from "../../shared/money.ts";
import { noteRefusal, outcomeUnknown, requireSameMandate } from "../mandates/outcome.ts";
import { sealOrderToken } from "../oauth/order-token.ts";
import { placeOrder, type Standing } from "../orders/place.ts";
import { OrderRequest } from "../orders/request.ts";
import { plainName, plainText } from "../text/plain.ts";
import { defineSkill, MOVES_MONEY, type SkillContext, SkillError } from "./skill.ts";

const Output = z.object({
  status: z.enum([
    "awaiting_payment",
    "paid",
    "cancelled",
    "refunded",
    "refund_approved",
    "awaiting_approval",
  ]),
  total: Money,
  order: z.object({ id: z.string(), number: z.string(), status: z.string() }).optional(),
  pay_url: z.string().optional().describe("Give this to the shopper"),
  order_token: z.string().optional().describe("Opens this one order. Keep it private"),
  lapses_at: z.string().optional().describe("When it lapses, unless the owner has approved it"),
  next: z.string().optional(),
});

const STATUS = { unpaid: "awaiting_payment", paid: "paid", cancelled: "cancelled" } as const;
const Refunded = Output.shape.status.extract(["refunded", "refund_approved"]);
const PAY_SOON = "The shopper should pay soon: stock is held for a limited time, and an unpaid " +
  "order is cancelled. The page may ask for the billing email.";

function present(
  { mandate, currency }: Standing,
  fingerprint: string,
  { site, services, clock, notes }: SkillContext,
): z.infer<typeof Output> {
  if (mandate.state === "closed") {
    const retry = mandate.code === "approval_declined" ? "" : " To try again, sign a new mandate.";
    throw new SkillError(mandate.code, plainName(mandate.message) + retry);
  }
  if (!("fingerprint" in mandate)) throw outcomeUnknown();
  requireSameMandate(mandate.fingerprint, fingerprint);
  const total = toMoney(mandate.total, currency);
  if (mandate.state === "waiting") {
    notes.outcome = "pending";
    return {
      status: "awaiting_approval",
      total,
      lapses_at: new Date(mandate.lapses_at * SECOND).toISOString(),
      next: "Nothing is ordered or held yet. Send the same arguments later for the owner's answer.",
    };
  }
  const { id, number, status, standing, pay_url, payment_instructions } = mandate.order;
  notes.reference += ` #${id}`;
  return {
    status: (standing === "paid" && Refunded.safeParse(status).data) || STATUS[standing],
    total,
    order: { id, number, status },
    pay_url: pay_url ?? undefined,
    order_token: sealOrderToken(services.vault, site.key, id, clock()),
    next: pay_url ? PAY_SOON : plainText(payment_instructions ?? "") || undefined,
  };
}

export const placeOrderSkill = defineSkill({
  id: "place_order",
  title: "Place an order",
  description: "Make a real order, under a mandate signed by an agent that the shop trusts. It " +
    "gives a pay link, or waits for the owner's approval. Sending the same mandate again gives " +
    "the same order. Without a mandate, use quote_cart's checkout link.",
  annotations: MOVES_MONEY,
  backing: "shop",
  offByDefault: true,
  input: OrderRequest,
  output: Output,

  run: (request, context) =>
    placeOrder(request, context)
      .then((standing) => present(standing, digestOf(request.mandate.signed), context))
      .catch((error) => noteRefusal(context.notes, error)),
});
