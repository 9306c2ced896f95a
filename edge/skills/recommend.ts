import { z } from "zod";
import { type Product, ProductCard } from "../../shared/product.ts";
import { type ProductIndex, toCard } from "../search/mod.ts";
import { MinorUnits, ProductId } from "./fields.ts";
import { searchCatalog } from "./search-catalog.ts";
import { defineSkill, READS_THE_SHOP, SkillError } from "./skill.ts";

/** Enough candidates of each kind to fill a reply after the budget has ruled some out. */
const CANDIDATES = 50;

type Candidate = { product: Product | undefined; reason: string };

function* related(index: ProductIndex, seeds: Product[]): Generator<Candidate> {
  for (const { name, upsells, cross_sells } of seeds) {
    for (const id of upsells) {
      yield { product: index.byId(id), reason: `The shop suggests it instead of ${name}` };
    }
    for (const id of cross_sells) {
      yield { product: index.byId(id), reason: `The shop suggests it along with ${name}` };
    }
  }
  const similar = seeds.map((seed) => ({ seed, products: index.similar(seed, CANDIDATES) }));
  for (let rank = 0; rank < CANDIDATES; rank++) {
    for (const { seed, products } of similar) {
      yield { product: products[rank], reason: `Similar to ${seed.name}` };
    }
  }
}

function* popular(index: ProductIndex, maxPrice: number | undefined): Generator<Candidate> {
  const { products } = index.search({
    sort: "popular",
    inStock: true,
    maxPrice,
    limit: CANDIDATES,
  });
  for (const { id } of products) {
    const product = index.byId(id);
    yield { product, reason: product?.sales ? "Popular in this shop" : "Also in this shop" };
  }
}

/** Whether some form of it can be had now, within the budget. */
function isAffordable(product: Product, budget = Infinity): boolean {
  const offers = product.kind === "variable" ? product.variations : [product];
  return offers.some(({ price, stock, purchasable }) =>
    (purchasable || product.kind === "on_site") && stock.status !== "out_of_stock" &&
    price !== null && price.amount <= budget
  );
}

export const recommend = defineSkill({
  id: "recommend",
  title: "Recommend products",
  description: "Suggest in-stock products, each with a reason: related to given products, for a " +
    "described need and budget, or else popular ones. To list every match use browse_catalog.",
  annotations: READS_THE_SHOP,
  backing: "catalog",
  input: z.strictObject({
    product_ids: z.array(ProductId).max(10).default([]).describe("What the shopper has or likes"),
    need: z.string().min(1).max(256).optional().describe("A few words on what is wanted"),
    budget: MinorUnits.optional().describe("The most for one item, in minor units"),
    limit: z.int().min(1).max(20).default(5),
  }),
  output: z.object({ products: z.array(ProductCard.extend({ reason: z.string() })) }),

  async run({ product_ids, need, budget, limit }, context) {
    const index = await context.catalog();
    const seeds = product_ids.map((id) => {
      const seed = index.byId(id);
      if (seed) return seed;
      throw new SkillError(
        "not_found",
        `No product has the id ${id}. Use browse_catalog to find it.`,
      );
    });
    const search = {
      query: need,
      isDescription: true,
      inStock: true,
      maxPrice: budget,
      limit: CANDIDATES,
    };
    const matches = need === undefined ? [] : (await searchCatalog(context, search)).products;

    function* candidates(): Generator<Candidate> {
      for (const { id } of matches) yield { product: index.byId(id), reason: "Matches the need" };
      yield* related(index, seeds);
      // Best sellers are no answer to a stated need.
      if (need === undefined) yield* popular(index, budget);
    }

    const seen = new Set(seeds.map(({ id }) => id));
    const products = [];
    for (const { product, reason } of candidates()) {
      if (!product || seen.has(product.id) || !isAffordable(product, budget)) continue;
      seen.add(product.id);
      if (products.push({ ...toCard(product), reason }) === limit) break;
    }
    return { products };
  },
});
