import Big from "big.js";
import { z } from "zod";
import type { RefundRequest } from "../../shared/after-sale.ts";
import { SECOND } from "../../shared/clock.ts";
import { digestOf, Mandate } from "../../shared/mandate.ts";
import {
  type CurrencyFormat,
  LARGEST_DECIMAL,
  minorUnitExponent,
  toMoney,
} from "../../shared/money.ts";
import { explainShopError } from "../basket/shop-errors.ts";
import { ShopError } from "../connector/link.ts";
import { outcomeUnknown, requireSameMandate } from "../mandates/outcome.ts";
import { referenceOf, requireCover, verifyMandate } from "../mandates/verify.ts";
import { openOrders, orderNotFound } from "../oauth/orders.ts";
import { MinorUnits, signedText } from "../skills/fields.ts";
import { type SkillContext, SkillError } from "../skills/skill.ts";
import { plainName } from "../text/plain.ts";
import { intentsOf } from "./intents.ts";

/** The mandate's digest is of these arguments as sent, so none is trimmed, coerced or defaulted. */
export const RefundArguments = z.strictObject({
  order: signedText(64).min(1).describe("Its number"),
  order_token: signedText(512).optional().describe("From place_order"),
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

function inMajorUnits(minorUnits: number, currency: CurrencyFormat): Big {
  return new Big(minorUnits).times(`1e-${minorUnitExponent(currency)}`);
}

/** What the shop is asked for, in amounts that it can read. No order's total is beyond those. */
function askOf({ lines, amount: minorUnits, mandate }: RefundArguments, currency: CurrencyFormat) {
  const amount = minorUnits === undefined ? undefined : inMajorUnits(minorUnits, currency);
  requireCover(mandate.signed, amount?.toFixed() ?? "0", currency);
  if (amount?.gt(LARGEST_DECIMAL)) {
    const { display } = toMoney(amount.toFixed(), currency);
    throw new SkillError("more_than_paid", `The refund is ${display}, more than any order costs.`);
  }
  // Only the shop knows what lines come to, so it is given the mandate's limit as well.
  const limit = inMajorUnits(mandate.signed.intent.max_amount, currency);
  const ceiling = limit.gt(LARGEST_DECIMAL) ? LARGEST_DECIMAL : limit.toFixed();
  return { lines, amount: amount?.toFixed(), ceiling };
}

/** Only a refusal that the shop makes before it begins says that no money has moved. */
function explainFailure(error: unknown): never {
  if (!(error instanceof ShopError) || error.isClosed) return explainShopError(error);
  if (error.code !== "bad_input") throw outcomeUnknown();
  throw new SkillError(error.code, `The shop cannot read this refund. ${plainName(error.message)}`);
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
  const ask = askOf(request, currency);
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
    ask,
    reason: terms.reason,
    lapses_at: Math.floor(Date.parse(signed.expires_at) / SECOND),
  }).catch(explainFailure);
  await shop.once(() => intents.settle(reference, refund));

  if (!("fingerprint" in refund)) throw outcomeUnknown();
  requireSameMandate(refund.fingerprint, fingerprint);
  return { refund, currency };
}
