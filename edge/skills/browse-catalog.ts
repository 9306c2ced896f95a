import { z } from "zod";
import { ProductCard } from "../../shared/product.ts";
import { SORTS } from "../search/mod.ts";
import { MinorUnits } from "./fields.ts";
import { searchCatalog } from "./search-catalog.ts";
import { defineSkill, READS_THE_SHOP } from "./skill.ts";

export const browseCatalog = defineSkill({
  id: "browse_catalog",
  title: "Search the catalog",
  description: "Search or browse this shop's products. For options and full details use " +
    "get_product; to confirm live stock and price use check_availability.",
  annotations: READS_THE_SHOP,
  backing: "catalog",
  input: z.strictObject({
    query: z.string().min(1).max(256).optional().describe("Words, a SKU or a GTIN"),
    category: z.string().min(1).max(128).optional().describe("Name, path or slug"),
    min_price: MinorUnits.optional().describe("Minor units, as 1999 for 19.99"),
    max_price: MinorUnits.optional().describe("Minor units"),
    in_stock: z.boolean().optional().describe("True leaves out what is sold out"),
    sort: z.enum(SORTS).optional(),
    limit: z.int().min(1).max(50).default(10),
    cursor: z.string().min(1).max(512).optional()
      .describe("The previous page's next_cursor, with the same search"),
  }).refine(
    ({ min_price = 0, max_price = Infinity }) => min_price <= max_price,
    { path: ["min_price"], error: "is above max_price" },
  ),
  output: z.object({
    products: z.array(ProductCard),
    total: z.int(),
    next_cursor: z.string().optional(),
    categories_to_try: z.array(z.string()).optional().describe("When nothing matched"),
  }),

  async run({ min_price, max_price, in_stock, ...rest }, context) {
    const filters = { minPrice: min_price, maxPrice: max_price, inStock: in_stock };
    const found = await searchCatalog(context, { ...rest, ...filters });
    return {
      products: found.products,
      total: found.total,
      next_cursor: found.nextCursor,
      categories_to_try: found.suggestedCategories,
    };
  },
});
