import { z } from "zod";
import { Availability, type BasketLine, judgeBasket } from "../basket/availability.ts";
import { lookupAmong, type ProductLookup } from "../catalog/lookup.ts";
import { toProduct } from "../catalog/product.ts";
import { ShopError, type ShopLink } from "../connector/link.ts";
import { BasketItem } from "./fields.ts";
import { defineSkill, READS_THE_SHOP, SkillError } from "./skill.ts";

/** Undefined when the shop cannot say, so that the copy must. */
async function readLive(shop: ShopLink, items: BasketLine[]): Promise<ProductLookup | undefined> {
  try {
    const { listings, pricing } = await shop.ask("stock", {
      ids: items.flatMap(({ id }) => id ?? []),
      skus: items.flatMap(({ sku }) => sku ?? []),
    });
    return lookupAmong(listings.map((listing) => toProduct(listing, pricing)));
  } catch (error) {
    if (!(error instanceof ShopError)) throw error;
    if (error.isClosed) throw new SkillError("closed", "This shop is closed to agents for now.");
    return undefined;
  }
}

export const checkAvailability = defineSkill({
  id: "check_availability",
  title: "Check stock and price",
  description: "Check whether a list of items can be bought together right now, and at what " +
    "price each. It reserves nothing. To find ids use browse_catalog; for options use get_product.",
  annotations: READS_THE_SHOP,
  backing: "catalog",
  input: z.strictObject({ items: z.array(BasketItem).min(1).max(50) }),
  output: z.object({
    items: z.array(Availability).describe("In the order asked"),
    live: z.boolean().describe("False when answered from a copy, last current at as_of"),
    as_of: z.string(),
  }),

  async run({ items }, { shop, catalog, site, clock }) {
    const live = await readLive(shop, items);
    return {
      items: judgeBasket(live ?? await catalog(), items),
      live: live !== undefined,
      as_of: new Date(live ? clock() : site.catalog.asOf).toISOString(),
    };
  },
});
