import { z } from "zod";
import { Mandate } from "../../shared/mandate.ts";
import { OfflineMethod } from "../../shared/orders.ts";
import { NAMES_ONE_PRODUCT } from "../skills/fields.ts";

export const text = (maxLength: number) =>
  z.string().max(maxLength).refine((value) => value.isWellFormed(), "expected valid Unicode");

const Address = z.strictObject({
  first_name: text(100),
  last_name: text(100),
  company: text(100).optional(),
  address_1: text(200),
  address_2: text(200).optional(),
  city: text(100),
  state: text(100).optional(),
  postcode: text(20).optional(),
  country: z.string().regex(/^[A-Za-z]{2}$/, "expected a two-letter code, such as DE"),
  phone: text(40).optional(),
});

/** The mandate's digest is of these arguments as sent, so none is trimmed, coerced or defaulted. */
export const OrderRequest = z.strictObject({
  items: z.array(
    z.strictObject({
      id: text(256).min(1).optional(),
      sku: text(256).min(1).optional(),
      options: z.record(text(200), text(200)).optional(),
      quantity: z.int().min(1).max(1_000_000).optional(),
    }).check(NAMES_ONE_PRODUCT),
  ).min(1).max(50),
  billing_address: Address.extend({ email: text(100) }),
  shipping_address: Address.optional().describe("By default, the billing address"),
  shipping_rate: text(200).min(1).optional().describe("An id from quote_cart"),
  coupon: text(100).min(1).optional(),
  payment_method: OfflineMethod.optional()
    .describe("An offline method that the shop allows. By default the shopper gets a pay link"),
  mandate: Mandate,
});
export type OrderRequest = z.infer<typeof OrderRequest>;
