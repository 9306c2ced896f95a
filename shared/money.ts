import Big from "big.js";
import currencies from "currency-codes";
import { z } from "zod";

/** An amount written in major units, as "19.99". Amounts never pass through floating point. */
export const Decimal = z.string().regex(/^-?\d{1,12}(\.\d{1,12})?$/);
export const LARGEST_DECIMAL = "999999999999.999999999999";

export const Money = z.object({
  amount: z.int().describe("ISO 4217 minor units"),
  currency: z.string(),
  display: z.string(),
}).meta({ title: "Money" });
export type Money = z.infer<typeof Money>;

export const Price = Money.extend({
  includes_tax: z.boolean().optional().describe("False if tax is added at checkout"),
}).meta({ title: "Price" });
export type Price = z.infer<typeof Price>;

/** How a shop writes amounts. Its `decimals` need not be the currency's own. */
export const CurrencyFormat = z.object({
  code: z.string().regex(/^[A-Z0-9]{3,8}$/),
  decimals: z.int().min(0).max(12),
  decimal_separator: z.string().max(8),
  thousand_separator: z.string().max(8),
  prefix: z.string().max(64),
  suffix: z.string().max(64),
});
export type CurrencyFormat = z.infer<typeof CurrencyFormat>;

const ISO_EXPONENTS = new Map(currencies.data.map(({ code, digits }) => [code, digits]));

export function isIsoCurrency(code: string): boolean {
  return ISO_EXPONENTS.has(code);
}

/** The power of ten between major and minor units. Outside ISO 4217, the shop's own decimals. */
export function minorUnitExponent(format: Pick<CurrencyFormat, "code" | "decimals">): number {
  return ISO_EXPONENTS.get(format.code) ?? format.decimals;
}

/**
 * Rounds as the shop does for display. Where the shop shows more decimals than the currency has
 * (¥19.99), `amount` is rounded up, so that a budget checked against it is never exceeded.
 */
export function toMoney(decimal: string, format: CurrencyFormat): Money {
  const shown = new Big(decimal).round(format.decimals, Big.roundHalfUp);
  const minorUnits = shown.times(`1e${minorUnitExponent(format)}`).round(0, Big.roundUp);
  const [whole = "", fraction] = shown.abs().toFixed(format.decimals).split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, () => format.thousand_separator);
  const digits = fraction === undefined ? grouped : grouped + format.decimal_separator + fraction;
  return {
    amount: Number(minorUnits.toFixed(0)),
    currency: format.code,
    display: `${shown.lt(0) ? "-" : ""}${format.prefix}${digits}${format.suffix}`,
  };
}
