import { z } from "zod";
import { Price } from "../../shared/money.ts";
import { Attribute, type Offer, type Product, type Stock } from "../../shared/product.ts";
import { find, type ProductLookup, type Reference } from "../catalog/lookup.ts";
import { select } from "./options.ts";

export const Availability = z.object({
  status: z.enum([
    "in_stock",
    "backorder",
    "insufficient_stock",
    "out_of_stock",
    "choose_options",
    "not_for_sale",
    "not_found",
  ]),
  available: z.boolean(),
  id: z.string().optional(),
  name: z.string().optional(),
  price: Price.optional().describe("For one"),
  quantity_available: z.int().optional()
    .describe("Left for this line after earlier lines, where the shop shows amounts"),
  max_per_order: z.int().optional().describe("When this limit is what the quantity exceeds"),
  min_per_order: z.int().optional(),
  quantity_step: z.int().optional().describe("It is sold only in multiples of this"),
  options: z.array(Attribute).optional().describe("What is still to choose, or all that can be"),
  url: z.string().optional().describe("For a product that is bought on its own page"),
});
export type Availability = z.infer<typeof Availability>;

export interface BasketLine extends Reference {
  options?: Record<string, string>;
  quantity: number;
}

type Verdict = Omit<Availability, "available">;

/** What the lines so far have taken, from each stock count and of each distinct item. */
interface Taken {
  pools: Map<string, number>;
  items: Map<string, number>;
}

/** Judges lines as a cart would take them: in order, each from what the earlier ones left. */
export function judgeBasket(lookup: ProductLookup, lines: BasketLine[]): Availability[] {
  const taken: Taken = { pools: new Map(), items: new Map() };
  return lines.map((line) => {
    const { status, ...details } = judgeLine(lookup, line, taken);
    return { status, available: status === "in_stock" || status === "backorder", ...details };
  });
}

function identify({ id, price }: Offer, name: string): Pick<Verdict, "id" | "name" | "price"> {
  return { id, name, price: price ?? undefined };
}

function judgeLine(lookup: ProductLookup, line: BasketLine, taken: Taken): Verdict {
  const found = find(lookup, line);
  if (!found) return { status: "not_found" };
  const { product, variation } = found;
  if (product.kind === "on_site") {
    return { status: "not_for_sale", ...identify(product, product.name), url: product.url };
  }
  if (product.kind === "simple" && Object.keys(line.options ?? {}).length === 0) {
    return judgeOffer(product, product.name, line.quantity, taken);
  }

  const selection = select(product, variation, line.options);
  if (selection.kind === "chosen") {
    const name = [product.name, selection.values.join(", ")].filter(Boolean).join(" - ");
    return judgeOffer(selection.variation, name, line.quantity, taken);
  }
  if (selection.kind === "no_such_combination") {
    return { status: "not_for_sale", id: product.id, name: product.name, options: product.options };
  }
  return judgeOpenChoice(variation ?? product, product, selection.options);
}

/** A range's lowest price is not this item's price, so none is given until the choice is made. */
function judgeOpenChoice(offer: Offer, { name }: Product, options: Attribute[]): Verdict {
  const soldOut = offer.stock.status === "out_of_stock" ||
    options.some(({ values }) => values.length === 0);
  const { id } = offer;
  return soldOut
    ? { status: "out_of_stock", id, name }
    : { status: "choose_options", id, name, options };
}

function judgeOffer(offer: Offer, name: string, quantity: number, taken: Taken): Verdict {
  const identity = identify(offer, name);
  if (!offer.purchasable || !offer.price) return { status: "not_for_sale", ...identity };

  const { count, max_per_order, min_per_order, quantity_step } = offer.stock;
  const fromPool = count ? taken.pools.get(count.pool) ?? 0 : 0;
  const left = count ? Math.max(count.quantity - fromPool, 0) : Infinity;
  const details = { ...identity, quantity_available: count?.shown ? left : undefined };
  if (isSoldOut(offer.stock)) {
    return {
      status: "out_of_stock",
      ...identity,
      quantity_available: count?.shown ? 0 : undefined,
    };
  }
  const item = `${offer.id} ${name}`;
  const inBasket = (taken.items.get(item) ?? 0) + quantity;
  if (quantity > left && !count?.backorders) return { status: "insufficient_stock", ...details };
  if (inBasket > max_per_order) return { status: "insufficient_stock", ...details, max_per_order };
  if (inBasket < (min_per_order ?? 1) || inBasket % (quantity_step ?? 1) !== 0) {
    return { status: "not_for_sale", ...details, min_per_order, quantity_step };
  }

  taken.items.set(item, inBasket);
  if (count) taken.pools.set(count.pool, fromPool + quantity);
  const delayed = quantity > left || offer.stock.status === "backorder";
  return { status: delayed ? "backorder" : "in_stock", ...details };
}

function isSoldOut({ status, count }: Stock): boolean {
  return status === "out_of_stock" ||
    (count !== undefined && count.quantity <= 0 && !count.backorders);
}
