import { z } from "zod";
import { Mandate } from "../../shared/mandate.ts";
import { OfflineMethod } from "../../shared/orders.ts";
import { NAMES_ONE_PRODUCT, signedText } from "../skills/fields.ts";

const Address = z.strictObject({
  first_name: signedText(100),
  last_name: signedText(100),
  company: signedText(100).optional(),
  address_1: signedText(200),
  address_2: signedText(200).optional(),
  city: signedText(100),
  state: signedText(100).optional(),
  postcode: signedText(20).optional(),
  country: z.string().regex(/^[A-Za-z]{2}$/, "expected a two-letter code, such as DE"),
  phone: signedText(40).optional(),
});

/** The mandate's digest is of these arguments as sent, so none is trimmed, coerced or defaulted. */
export const OrderRequest = z.strictObject({
  items: z.array(
    z.strictObject({
      id: signedText(256).min(1).optional(),
      sku: signedText(256).min(1).optional(),
      options: z.record(signedText(200), signedText(200)).optional(),
      quantity: z.int().min(1).max(1_000_000).optional(),
    }).check(NAMES_ONE_PRODUCT),
  ).min(1).max(50),
  billing_address: Address.extend({ email: signedText(100) }),
  shipping_address: Address.optional().describe("By default, the billing address"),
  shipping_rate: signedText(200).min(1).optional().describe("An id from quote_cart"),
  coupon: signedText(100).min(1).optional(),
  payment_method: OfflineMethod.optional()
    .describe("An offline method that the shop allows. By default the shopper gets a pay link"),
  mandate: Mandate,
});
export type OrderRequest = z.infer<typeof OrderRequest>;
