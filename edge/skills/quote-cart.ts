import { z } from "zod";
import type { Totals } from "../../shared/connector.ts";
import { Money, toMoney } from "../../shared/money.ts";
import { toShopAddresses } from "../basket/addresses.ts";
import { takeCouponTry } from "../basket/coupon-tries.ts";
import { resolveBasket } from "../basket/resolve.ts";
import { explainShopError } from "../basket/shop-errors.ts";
import { plainName } from "../text/plain.ts";
import { BasketItem, label } from "./fields.ts";
import { defineSkill, READS_THE_SHOP, type SkillContext } from "./skill.ts";

const Input = z.strictObject({
  items: z.array(BasketItem).min(1).max(50),
  destination: z.strictObject({
    country: z.string().trim().regex(/^[A-Za-z]{2}$/, "expected a two-letter code, such as DE"),
    state: z.string().trim().max(100).optional(),
    postcode: label(20, 0).optional(),
    city: z.string().trim().max(100).optional(),
  }).optional().describe("Without it, shipping is left out and tax is the shop's own country's"),
  coupon: label(100).optional(),
  shipping_rate: label(200).optional().describe("The id of a rate from an earlier quote"),
}).refine(
  ({ destination, shipping_rate }) => destination !== undefined || shipping_rate === undefined,
  "a shipping_rate needs a destination",
);

const Output = z.object({
  lines: z.array(
    z.object({ id: z.string(), name: z.string(), quantity: z.int(), subtotal: Money }),
  ),
  subtotal: Money,
  discount: Money.optional(),
  fees: Money.optional(),
  shipping: Money.optional(),
  tax: Money,
  includes_tax: z.boolean().describe("Whether tax is already in the other amounts"),
  total: Money.describe("What is paid, with tax"),
  final: z.boolean().describe("False until the destination settles shipping and tax"),
  shipping_rates: z.array(z.object({
    id: z.string(),
    name: z.string(),
    cost: Money,
    selected: z.boolean(),
    package: z.int().optional().describe("Where the basket ships in several parts"),
  })),
  coupon: z.object({
    status: z.enum(["applied", "refused", "not_checked"]),
    message: z.string().optional(),
  }).optional(),
  checkout_url: z.string().describe("Give this to the shopper: it opens the basket at checkout"),
  mandate_terms: z.object({ site_id: z.string(), merchant: z.string() }).optional()
    .describe("What a mandate for place_order must name"),
});
type Output = z.infer<typeof Output>;

/** A code that is unknown, expired, used up or for another basket gets the same answer. */
const COUPON = {
  applied: { status: "applied" },
  refused: {
    status: "refused",
    message: "The totals are without this code. A personal one can still be entered at checkout.",
  },
  not_checked: {
    status: "not_checked",
    message: "Too many codes were refused this hour. The shopper can enter it at checkout.",
  },
} as const;

function present(totals: Totals): Omit<Output, "final" | "checkout_url"> {
  const money = (decimal: string) => toMoney(decimal, totals.currency);
  const unlessZero = (decimal: string) => money(decimal).amount === 0 ? undefined : money(decimal);
  const inParts = totals.rates.some((rate) => rate.package > 0);
  return {
    lines: totals.lines.map((line) => ({
      ...line,
      name: plainName(line.name),
      subtotal: money(line.subtotal),
    })),
    subtotal: money(totals.subtotal),
    discount: unlessZero(totals.discount),
    fees: unlessZero(totals.fees),
    shipping: totals.rates.length > 0 ? money(totals.shipping) : undefined,
    tax: money(totals.tax),
    includes_tax: totals.includes_tax,
    total: money(totals.total),
    shipping_rates: totals.rates.map((rate) => ({
      ...rate,
      name: plainName(rate.name),
      cost: money(rate.cost),
      package: inParts ? rate.package : undefined,
    })),
  };
}

async function quote(input: z.infer<typeof Input>, context: SkillContext): Promise<Output> {
  const { items, destination, coupon, shipping_rate } = input;
  const { shop, site, caller } = context;
  const lines = await resolveBasket(context, "quote_cart", items);
  const couponTry = coupon ? await takeCouponTry(context, "anyone", caller.address) : undefined;
  const { totals, checkout_url } = await shop.ask("quote", {
    agent: caller.name.slice(0, 80).toWellFormed(),
    basket: {
      lines,
      addresses: destination && toShopAddresses(destination),
      coupon: couponTry && coupon,
      shipping_rate,
    },
  }).catch(couponTry?.failed);
  if (totals.coupon_applied) await couponTry?.giveBack();
  const tried = totals.coupon_applied ? COUPON.applied : COUPON.refused;
  const takesOrders = site.profile.settings.skills.place_order;
  return {
    ...present(totals),
    final: totals.final,
    coupon: coupon ? (couponTry ? tried : COUPON.not_checked) : undefined,
    checkout_url,
    mandate_terms: takesOrders && site.shop
      ? { site_id: site.key, merchant: site.shop.home }
      : undefined,
  };
}

export const quoteCart = defineSkill({
  id: "quote_cart",
  title: "Quote a basket",
  description: "Get the shop's own total for a basket, with tax, a coupon and every shipping " +
    "rate, and a checkout link where the shopper pays. It reserves nothing and orders nothing. " +
    "To find ids use browse_catalog; for options use get_product.",
  annotations: READS_THE_SHOP,
  backing: "shop",
  input: Input,
  output: Output,
  run: (input, context) => quote(input, context).catch(explainShopError),
});
