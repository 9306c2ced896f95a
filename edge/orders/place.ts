import { HOUR, SECOND } from "../../shared/clock.ts";
import type { OperationInput } from "../../shared/connector.ts";
import { digestOf } from "../../shared/mandate.ts";
import type { CurrencyFormat } from "../../shared/money.ts";
import type { MandateState, TrustedAgent } from "../../shared/orders.ts";
import { toShopAddresses } from "../basket/addresses.ts";
import { takeCouponTry } from "../basket/coupon-tries.ts";
import { resolveBasket } from "../basket/resolve.ts";
import { explainShopError } from "../basket/shop-errors.ts";
import { ShopError } from "../connector/link.ts";
import { outcomeUnknown } from "../mandates/outcome.ts";
import { mandateExpired, referenceOf, requireCover, verifyMandate } from "../mandates/verify.ts";
import { type SkillContext, SkillError } from "../skills/skill.ts";
import { plainName } from "../text/plain.ts";
import { describeRules, rulesWith } from "./guardrails.ts";
import { type Hold, ledgerOf } from "./ledger.ts";
import type { OrderRequest } from "./request.ts";
import { settle } from "./settle.ts";

/** The longest that an order waits for the owner. It lapses sooner if its mandate expires. */
const APPROVAL_WAIT = 48 * HOUR;

export interface Standing {
  currency: CurrencyFormat;
  mandate: MandateState;
}

function asUnknown(error: unknown): never {
  throw error instanceof ShopError ? outcomeUnknown() : error;
}

/** The shop does nothing with what it cannot read, and sending it again would not help. */
function refuseUnreadable(error: unknown): never {
  if (!(error instanceof ShopError) || error.code !== "bad_input") throw error;
  throw new SkillError(error.code, `The shop cannot read this order. ${plainName(error.message)}`);
}

/**
 * Takes a mandate as far as it can go, and gives its standing at the shop. A proxied call runs this
 * from the top after each shop operation, so every reading of KV or the clock is inside `once`.
 */
export async function placeOrder(request: OrderRequest, context: SkillContext): Promise<Standing> {
  const { site, shop, services, caller, clock, notes } = context;
  const { mandate, ...terms } = request;
  const reference = notes.reference = referenceOf(mandate.signed);
  const books = { ...services, clock };
  const ledger = ledgerOf(books, site.key);
  const now = await shop.once(clock);
  const expiresAt = Date.parse(mandate.signed.expires_at);

  const ownHolds = () =>
    shop.once(async () => (await ledger.holds()).filter((hold) => hold.reference === reference));

  async function lookUp(holds: Hold[], close: string[]): Promise<Standing> {
    const { currency, mandates } = await shop.ask("mandates", { references: [reference], close })
      .catch(refuseUnreadable).catch(asUnknown);
    await shop.once(() => settle(books, site.key, holds, mandates));
    return { currency, mandate: mandates[0] ?? { state: "busy" } };
  }

  /** "No order" can be said only once the shop has barred every other try with this mandate. */
  async function refuseUnlessOrdered(refusal: SkillError, holds: Hold[]): Promise<Standing> {
    const final = await lookUp(holds, [reference]);
    if (final.mandate.state === "closed") throw refusal;
    return final;
  }

  /** Prices the order, judges it, claims its amount and records the intent. */
  async function prepare(agent: TrustedAgent): Promise<[OperationInput<"order">, Hold]> {
    if (now >= expiresAt) throw mandateExpired();
    const { basket, facts, currency, guardrails } = await appraise(terms, agent, context);
    requireCover(mandate.signed, facts.total, currency);

    const { verdict, hold } = await shop.once(() =>
      ledger.claim(reference, facts, guardrails, ({ outcome }) => outcome !== "reject")
    );
    notes.rules = describeRules(verdict);
    if (!hold) {
      throw new SkillError(
        "guardrail_rejected",
        `The shop's limits for agents reject this order (${rulesWith("reject", verdict)}). ` +
          "The shopper can still buy through quote_cart's checkout link.",
      );
    }
    await shop.once(() =>
      services.audit.record(site.key, {
        skill: "place_order",
        protocol: caller.protocol,
        caller: caller.name,
        outcome: "intent",
        durationMs: clock() - now,
        arguments: request,
        ...notes,
      })
    );
    const reasons = rulesWith("ask", verdict);
    const lapses_at = Math.floor(Math.min(expiresAt, now + APPROVAL_WAIT) / SECOND);
    return [{
      reference,
      fingerprint: digestOf(mandate.signed),
      mandate,
      agent,
      basket,
      ceiling: { total: facts.total, currency: facts.currency },
      referral: reasons.length > 0 ? { reasons, lapses_at } : undefined,
    }, hold];
  }

  const agent = await shop.once(() =>
    verifyMandate(mandate, { site, action: "place_order", request: terms, now })
  );
  const earlier = await lookUp(await ownHolds(), []);
  if (earlier.mandate.state !== "unknown") return earlier;

  let order: OperationInput<"order">, hold: Hold;
  try {
    [order, hold] = await prepare(agent).catch(refuseUnreadable).catch(explainShopError);
  } catch (error) {
    if (!(error instanceof SkillError)) throw error;
    const holds = await ownHolds();
    if (holds.length === 0) throw error;
    // Another try with this mandate got further, and may be why this one failed: it took the last
    // unit, say.
    if (error.code === "shop_unreachable") throw outcomeUnknown();
    return await refuseUnlessOrdered(error, holds);
  }
  let standing: Standing;
  try {
    standing = await shop.ask("order", order).catch(refuseUnreadable);
  } catch (error) {
    if (error instanceof SkillError) return await refuseUnlessOrdered(error, [hold]);
    if (error instanceof ShopError && error.isClosed) return await lookUp([hold], [reference]);
    return asUnknown(error);
  }
  await shop.once(() => settle(books, site.key, [hold], [standing.mandate]));
  return standing;
}

/** Has the shop price the order and check that it could be made. */
async function appraise(
  terms: Omit<OrderRequest, "mandate">,
  agent: TrustedAgent,
  context: SkillContext,
) {
  const { items, billing_address: billing, shipping_address: shipping, ...rest } = terms;
  const wanted = items.map((item) => ({ quantity: 1, ...item }));
  const lines = await resolveBasket(context, "place_order", wanted);
  const couponTry = terms.coupon ? await takeCouponTry(context, "trusted", agent.id) : undefined;
  if (terms.coupon && !couponTry) {
    throw new SkillError("coupon_not_checked", "Too many coupon codes were refused this hour.");
  }
  const basket = { lines, addresses: toShopAddresses(billing, shipping), ...rest };
  const appraisal = await context.shop.ask("appraise", { basket }).catch(couponTry?.failed);
  await couponTry?.giveBack();
  return { basket, ...appraisal };
}
