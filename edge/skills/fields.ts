import { z } from "zod";

/** PHP cannot read JSON that holds half a character, and no canonical form has one. */
const WELL_FORMED = z.refine<string>((text) => text.isWellFormed(), "expected valid Unicode");

/** Text that is often all digits, such as an id or a size, which models then send as a number. */
export function label(maxLength: number, minLength = 1): z.ZodType<string> {
  return z.preprocess(
    (value) => typeof value === "number" ? String(value) : value,
    z.string().trim().min(minLength).max(maxLength).check(WELL_FORMED),
  );
}

/** Text under a mandate's digest, which must be kept as sent and have a canonical form. */
export function signedText(maxLength: number): z.ZodString {
  return z.string().max(maxLength).check(WELL_FORMED);
}

export const ProductId = label(256);

/** An amount that an agent gives. */
export const MinorUnits = z.int({ error: "expected a whole number of minor units: 1999 for 19.99" })
  .min(0);

/** The fields that name a product or a variation. They are apart as a SKU can equal another's id. */
export const reference = { id: ProductId.optional(), sku: label(256).optional() };

export const NAMES_ONE_PRODUCT = z.refine<{ id?: string; sku?: string }>(
  ({ id, sku }) => id !== undefined || sku !== undefined,
  "give an id or a sku",
);

export const BasketItem = z.strictObject({
  ...reference,
  options: z.record(z.string().max(200), label(200)).optional()
    .describe('Option name to value, as {"Size": "M"}'),
  quantity: z.int().min(1).max(1_000_000).default(1),
}).check(NAMES_ONE_PRODUCT);
