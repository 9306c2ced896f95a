import { z } from "zod";
import { Decimal, Price } from "./money.ts";

export const Category = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  parent: z.string().optional(),
});
export type Category = z.infer<typeof Category>;

export const Stock = z.object({
  status: z.enum(["in_stock", "backorder", "out_of_stock"]),
  /** Present where the shop counts this item's stock. */
  count: z.object({
    /** What is on the shelf. A live reading has taken off what unpaid orders hold. */
    quantity: z.int(),
    /** The product that keeps the count. Variations that share their parent's stock name it. */
    pool: z.string(),
    backorders: z.boolean(),
    /** Whether the shop tells shoppers the quantity. */
    shown: z.boolean(),
  }).optional(),
  max_per_order: z.int(),
  /** These two are present where they are above one. */
  min_per_order: z.int().optional(),
  quantity_step: z.int().optional(),
});
export type Stock = z.infer<typeof Stock>;

/** The most of one item that WooCommerce's cart takes, unless a product sets its own limit. */
export const DEFAULT_MAX_PER_ORDER = 9999;

export const Attribute = z.object({ name: z.string(), values: z.array(z.string()) }).meta({
  title: "Attribute",
});
export type Attribute = z.infer<typeof Attribute>;

const ListedOffer = z.object({
  id: z.string().min(1),
  /** Its own SKU, never one inherited from a parent. */
  sku: z.string().optional(),
  gtin: z.string().optional(),
  /** What a shopper is shown; null where there is no price. */
  price: Decimal.nullable(),
  /** The struck-out price, during a sale. */
  regular_price: Decimal.optional(),
  purchasable: z.boolean(),
  stock: Stock,
});

const ListedVariation = ListedOffer.extend({
  /** One value for each of the product's `options`, in order; null where any value will do. */
  choices: z.array(z.string().nullable()),
  /** False for a sold-out variation in a shop that hides those. */
  offered: z.boolean(),
});
export type ListedVariation = z.infer<typeof ListedVariation>;

/**
 * A product as a backing (the plugin, or a CSV export) lists it: text as the shop stores it, with
 * markup and entities, and prices as decimals. Only products that agents may see are ever listed.
 */
export const Listing = ListedOffer.extend({
  /** `on_site` is bought on its own page: external and grouped products, bundles and the like. */
  kind: z.enum(["simple", "variable", "on_site"]),
  name: z.string(),
  url: z.string().optional(),
  image: z.string().optional(),
  summary: z.string().optional(),
  description: z.string().optional(),
  /** The top of a grouped product's range. A variable product's range comes from its variations. */
  price_max: Decimal.optional(),
  in_search: z.boolean(),
  in_catalog: z.boolean(),
  /** Ids of the categories it is filed in, without their ancestors. */
  categories: z.array(z.string()),
  brands: z.array(z.string()),
  tags: z.array(z.string()),
  /** Facts shown on its page, such as material. */
  attributes: z.array(Attribute),
  /** What a shopper must choose, such as size. */
  options: z.array(Attribute),
  variations: z.array(ListedVariation),
  upsells: z.array(z.string()),
  cross_sells: z.array(z.string()),
  /** Units sold. It orders results and is never shown. */
  sales: z.number(),
  /** Unix seconds. */
  created: z.number(),
});
export type Listing = z.infer<typeof Listing>;

type Priced<Listed> = Omit<Listed, "price" | "regular_price"> & {
  price: Price | null;
  regular_price?: Price;
};

/** Something with a price and stock of its own: a simple product or a variation. */
export type Offer = Priced<z.infer<typeof ListedOffer>>;
export type Variation = Priced<ListedVariation>;

/** A listing made fit for agents: plain text, and prices as money. */
export type Product = Omit<Priced<Listing>, "price_max" | "variations"> & {
  price_max?: Price;
  variations: Variation[];
};

/** A product in a list of results. */
export const ProductCard = z.object({
  id: z.string(),
  name: z.string(),
  sku: z.string().optional(),
  url: z.string().optional(),
  price: Price.nullable(),
  price_max: Price.optional(),
  in_stock: z.boolean(),
  summary: z.string().optional(),
  image: z.string().optional(),
});
export type ProductCard = z.infer<typeof ProductCard>;

/** SKUs compare as WooCommerce's do: without regard to case or surrounding space. */
export function skuKey(sku: string): string {
  return sku.trim().normalize("NFC").toLowerCase();
}
