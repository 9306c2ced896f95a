import type { ShopBasket } from "../../shared/connector.ts";
import type { Listing } from "../../shared/product.ts";
import { find, type ProductLookup } from "../catalog/lookup.ts";
import { type SkillContext, SkillError } from "../skills/skill.ts";
import { plainName } from "../text/plain.ts";
import { type Availability, type BasketLine, judgeBasket } from "./availability.ts";
import { readLive } from "./live.ts";
import { select } from "./options.ts";

type ShopLine = ShopBasket["lines"][number];

/**
 * Turns an agent's items into lines for the shop's cart, from a live reading. A cart would shrink
 * or drop a line without a word, so anything short of the whole basket is refused here.
 */
export async function resolveBasket(
  context: SkillContext,
  skill: "quote_cart" | "place_order",
  items: BasketLine[],
): Promise<ShopLine[]> {
  const { lookup, listings } = await readLive(
    context,
    items,
    (references) => context.shop.ask("basket", { skill, ...references }),
  );
  const faults = judgeBasket(lookup, items)
    .flatMap((line, n) => line.available ? [] : `items[${n}]: ${describeFault(line)}`);
  if (faults.length > 0) throw new SkillError("items_unavailable", faults.join(" "));
  return items.map((item) => toShopLine(lookup, listings, item));
}

function describeFault(line: Availability): string {
  const { status, name, options, max_per_order, quantity_available, url } = line;
  const details = [
    name,
    max_per_order !== undefined && `at most ${max_per_order} per order`,
    line.min_per_order !== undefined && `at least ${line.min_per_order} per order`,
    line.quantity_step !== undefined && `in multiples of ${line.quantity_step}`,
    quantity_available !== undefined && `${quantity_available} available`,
    ...(options ?? []).map(({ name, values }) => `choose ${name} from ${values.join(", ")}`),
    url && `sold only at ${url}`,
  ].filter(Boolean);
  return details.length > 0 ? `${status} (${details.join("; ")}).` : `${status}.`;
}

function toShopLine(lookup: ProductLookup, listings: Listing[], item: BasketLine): ShopLine {
  const found = find(lookup, item);
  if (!found) throw new Error("Cannot resolve a line that was judged available");
  const { product, variation } = found;
  const selection = select(product, variation, item.options);
  if (selection.kind !== "chosen") return { id: product.id, choices: [], quantity: item.quantity };
  // The agent chose among labels made plain; the shop knows them as it stores them.
  const stored = listings.find(({ id }) => id === product.id)?.options ?? [];
  const choices = selection.values.map((value, n) =>
    stored[n]?.values.find((label) => plainName(label) === value) ?? value
  );
  return { id: selection.variation.id, choices, quantity: item.quantity };
}
