import { z } from "zod";
import { Availability, judgeBasket } from "../basket/availability.ts";
import { readLive } from "../basket/live.ts";
import { explainShopError } from "../basket/shop-errors.ts";
import { ShopError } from "../connector/link.ts";
import { BasketItem } from "./fields.ts";
import { defineSkill, READS_THE_SHOP } from "./skill.ts";

/** Where the shop cannot say, the copy must. Where it will not, nor may the copy. */
function unlessClosed(error: unknown): undefined {
  if (!(error instanceof ShopError)) throw error;
  return error.isClosed ? explainShopError(error) : undefined;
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

  async run({ items }, context) {
    const { shop, catalog, site, clock } = context;
    const live = await readLive(context, items, (references) => shop.ask("stock", references))
      .catch(unlessClosed);
    return {
      items: judgeBasket(live?.lookup ?? await catalog(), items),
      live: live !== undefined,
      as_of: new Date(live ? clock() : site.catalog.asOf).toISOString(),
    };
  },
});
