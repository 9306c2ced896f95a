import type { OperationInput, OperationOutput } from "../../shared/connector.ts";
import type { Listing } from "../../shared/product.ts";
import { find, lookupAmong, type ProductLookup, type Reference } from "../catalog/lookup.ts";
import { toProduct } from "../catalog/product.ts";
import type { SkillContext } from "../skills/skill.ts";

export interface LiveReading {
  lookup: ProductLookup;
  listings: Listing[];
}

/** Reads what some items name from the shop, through one of the operations that do so. */
export async function readLive(
  { shop, catalog }: SkillContext,
  items: Reference[],
  ask: (references: OperationInput<"stock">) => Promise<OperationOutput<"stock">>,
): Promise<LiveReading> {
  async function read(moreIds: string[]): Promise<LiveReading> {
    const { listings, pricing } = await ask({
      ids: [...items.flatMap(({ id }) => id ?? []), ...moreIds],
      skus: items.flatMap(({ sku }) => sku ?? []),
    });
    return { listings, lookup: lookupAmong(listings.map((one) => toProduct(one, pricing))) };
  }

  const reading = await read([]);
  const missed = items.filter((item) => item.id === undefined && !find(reading.lookup, item));
  if (missed.length === 0) return reading;
  // The shop finds SKUs in a table that imports leave stale, and as stored, stray spaces and all.
  const ids = await shop.once(async () => {
    const copy = await catalog();
    const found = missed.flatMap((item) => find(copy, item) ?? []);
    return found.map(({ product, variation }) => (variation ?? product).id);
  });
  return ids.length > 0 ? await read(ids) : reading;
}
