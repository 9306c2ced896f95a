import { z } from "zod";
import { Price } from "../../shared/money.ts";
import { Attribute, type Product, ProductCard, type Variation } from "../../shared/product.ts";
import { offeredOptions } from "../basket/options.ts";
import { find } from "../catalog/lookup.ts";
import { toCard } from "../search/mod.ts";
import { NAMES_ONE_PRODUCT, reference } from "./fields.ts";
import { defineSkill, READS_THE_SHOP, SkillError } from "./skill.ts";

const MAX_VARIATIONS = 250;

const VariationGroup = z.object({
  price: Price.nullable(),
  regular_price: Price.optional(),
  in_stock: z.boolean(),
  items: z.array(z.object({
    id: z.string(),
    sku: z.string().optional(),
    values: z.array(z.string().nullable()).describe("In the order of options; null is any"),
  })),
});
type VariationGroup = z.infer<typeof VariationGroup>;

/** Most variations share a price, and stating it once keeps a long list short. */
function group(variations: Variation[]): VariationGroup[] {
  const groups = new Map<string, VariationGroup>();
  for (const { id, sku, choices, price, regular_price, stock } of variations) {
    const in_stock = stock.status !== "out_of_stock";
    const key = [price?.display, regular_price?.display, in_stock].join("|");
    const alike = groups.get(key) ?? { price, regular_price, in_stock, items: [] };
    alike.items.push({ id, sku, values: choices });
    groups.set(key, alike);
  }
  return [...groups.values()];
}

function describeVariations(product: Product, named: Variation | undefined) {
  if (product.kind !== "variable") return {};
  const offered = named ? [named] : product.variations.filter((variation) => variation.offered);
  return {
    options: offeredOptions(product),
    variations: group(offered.slice(0, MAX_VARIATIONS)),
    variations_omitted: offered.length > MAX_VARIATIONS
      ? offered.length - MAX_VARIATIONS
      : undefined,
  };
}

function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

export const getProduct = defineSkill({
  id: "get_product",
  title: "Read a product",
  description: "Get one product's description, options and variations, by id or SKU. To find " +
    "products use browse_catalog; to confirm live stock and price use check_availability.",
  annotations: READS_THE_SHOP,
  backing: "catalog",
  input: z.strictObject(reference).check(NAMES_ONE_PRODUCT),
  output: ProductCard.extend({
    description: z.string().optional(),
    gtin: z.string().optional(),
    regular_price: Price.optional().describe("Before a sale"),
    buy_on_site: z.boolean().optional().describe("It can be bought only through its url"),
    categories: z.array(z.string()).optional(),
    brands: z.array(z.string()).optional(),
    attributes: z.array(Attribute).optional(),
    options: z.array(Attribute).optional(),
    variations: z.array(VariationGroup).optional()
      .describe(
        "Grouped by price and stock. If one was named, only it, and the fields above are its",
      ),
    variations_omitted: z.int().optional(),
  }),

  async run(wanted, { catalog }) {
    const index = await catalog();
    const found = find(index, wanted);
    if (!found) {
      throw new SkillError("not_found", "No such product. Use browse_catalog to find its id.");
    }
    const { product, variation } = found;
    const categories = index.categories().filter(({ id }) => product.categories.includes(id));
    const { sku = product.sku, gtin = product.gtin, price, regular_price, stock } = variation ??
      product;
    const price_max = variation ? undefined : product.price_max;
    return {
      ...toCard({ ...product, sku, price, price_max, stock }),
      summary: product.summary,
      description: product.description,
      gtin,
      regular_price,
      buy_on_site: product.kind === "on_site" || undefined,
      categories: unlessEmpty(categories.map(({ path }) => path)),
      brands: unlessEmpty(product.brands),
      attributes: unlessEmpty(product.attributes),
      ...describeVariations(product, variation),
    };
  },
});
