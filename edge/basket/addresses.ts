import type { ShopBasket } from "../../shared/connector.ts";

type Address = Record<string, string>;

/** Japanese and Chinese keyboards type digits at full width, which no shop's validation takes. */
function narrowed(address: Address): Address {
  const { postcode, phone } = address;
  return {
    ...address,
    ...postcode &&
      { postcode: postcode.normalize("NFKC").replace(/^〒\s*/, "").replace(/[ー−]/g, "-") },
    ...phone && { phone: phone.normalize("NFKC") },
  };
}

export function toShopAddresses(billing: Address, shipping = billing): ShopBasket["addresses"] {
  return { billing: narrowed(billing), shipping: narrowed(shipping) };
}
