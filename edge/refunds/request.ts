import Big from "big.js";
import { z } from "zod";
import type { RefundRequest } from "../../shared/after-sale.ts";
import { SECOND } from "../../shared/clock.ts";
import { digestOf, Mandate } from "../../shared/mandate.ts";
import { type CurrencyFormat, minorUnitExponent } from "../../shared/money.ts";
import { explainShopError } from "../basket/shop-errors.ts";
import { ShopError } from "../connector/link.ts";
import { outcomeUnknown, requireSameMandate } from "../mandates/outcome.ts";
import { referenceOf, requireCover, verifyMandate } from "../mandates/verify.ts";
import { openOrders, orderNotFound, OrderQuery } from "../oauth/orders.ts";
import { MinorUnits, signedText } from "../skills/fields.ts";
import type { SkillContext } from "../skills/skill.ts";
import { intentsOf } from "./intents.ts";

/** The mandate's digest is of these arguments as sent, so none is trimmed, coerced or defaulted. */
export const RefundArguments = z.strictObject({
  order: signedText(64).min(1).describe("Its number"),
  order_token: OrderQuery.shape.order_token,
  lines: z.array(z.strictObject({ id: signedText(20), quantity: z.int().min(1).max(1_000_000) }))
    .min(1).max(50).optional().describe("Ids from order_status")
    .refine(
      (lines = []) => new Set(lines.map(({ id }) => id)).size === lines.length,
      "name each line once",
    ),
  amount: MinorUnits.min(1).optional().describe("ISO 4217 minor units, in place of lines"),
  reason: signedText(500).min(1),
  mandate: Mandate,
}).refine(({ lines, amount }) => !lines !== !amount, "give either lines or an amount");
type RefundArguments = z.infer<typeof RefundArguments>;

function toDecimal(minorUnits: number, currency: CurrencyFormat): string {
  return new Big(minorUnits).times(`1e-${minorUnitExponent(currency)}`).toFixed();
}

/** Takes a request to the shop, which acts on each mandate once, and gives its standing there. */
export async function requestRefund(
  request: RefundArguments,
  context: SkillContext,
): Promise<{ refund: RefundRequest; currency: CurrencyFormat }> {
  const { site, shop, services, caller, clock, notes } = context;
  const { mandate, ...terms } = request;
  const { signed } = mandate;
  // The ending keeps it apart from an order's mandate with the same id.
  const reference = notes.reference = `${referenceOf(signed)}/refund`;
  const fingerprint = digestOf(signed);
  const intents = intentsOf({ ...services, clock }, site.key);

  const agent = await shop.once(() =>
    verifyMandate(mandate, { site, action: "request_refund", request: terms, now: clock() })
  );
  const { access, orders: [order] } = await openOrders(context, "request_refund", terms);
  if (!order) throw orderNotFound();
  const { currency } = order;
  const amount = terms.amount === undefined ? undefined : toDecimal(terms.amount, currency);
  // Only the shop knows what lines come to, so it is given the mandate's limit as well.
  requireCover(signed, amount ?? "0", currency);
  notes.reference += ` #${order.id}`;

  await shop.once(async () => {
    if (!await intents.isKnown(reference)) {
      const call = { protocol: caller.protocol, caller: caller.name, arguments: request, ...notes };
      const intent = { skill: "request_refund", outcome: "intent", durationMs: 0 } as const;
      await services.audit.record(site.key, { ...call, ...intent });
    }
    await intents.open(reference);
  });
  const { refund } = await shop.ask("refund", {
    access,
    order: order.id,
    reference,
    fingerprint,
    mandate,
    agent,
    ask: { lines: terms.lines, amount, ceiling: toDecimal(signed.intent.max_amount, currency) },
    reason: terms.reason,
    lapses_at: Math.floor(Date.parse(signed.expires_at) / SECOND),
  }).catch((error) => {
    throw error instanceof ShopError && !error.isClosed
      ? outcomeUnknown()
      : explainShopError(error);
  });
  await shop.once(() => intents.settle(reference, refund));

  if (!("fingerprint" in refund)) throw outcomeUnknown();
  requireSameMandate(refund.fingerprint, fingerprint);
  return { refund, currency };
}
