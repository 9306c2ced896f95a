import { decodeHTMLStrict } from "entities";
import type { Pricing } from "../../shared/connector.ts";
import { type Price, toMoney } from "../../shared/money.ts";
import type {
  Attribute,
  Category,
  ListedVariation,
  Listing,
  Offer,
  Product,
  Stock,
  Variation,
} from "../../shared/product.ts";
import { plainName, plainText } from "../text/plain.ts";
import { shorten } from "../text/shorten.ts";
import { visibleText } from "../text/visible.ts";

const MAX_DESCRIPTION = 4000;
const MAX_SUMMARY = 500;

/** Makes what a backing lists fit for agents: plain text, safe links, and prices as money. */
export function toProduct(listing: Listing, pricing: Pricing): Product {
  const offer = toOffer(listing, pricing);
  const variations = listing.variations.map((variation) => toVariation(variation, pricing));
  return withoutAbsent({
    ...offer,
    price_max: priceAbove(offer.price, listing.price_max, pricing),
    ...(listing.kind === "variable" && summarise(variations, listing.stock)),
    kind: listing.kind,
    name: plainName(listing.name),
    url: webAddress(listing.url),
    image: webAddress(listing.image),
    summary: prose(listing.summary, MAX_SUMMARY),
    description: prose(listing.description, MAX_DESCRIPTION),
    in_search: listing.in_search,
    in_catalog: listing.in_catalog,
    categories: listing.categories,
    brands: labels(listing.brands),
    tags: labels(listing.tags),
    attributes: listing.attributes.map(toAttribute).filter(({ values }) => values.length > 0),
    options: listing.options.map(toAttribute),
    variations,
    upsells: listing.upsells,
    cross_sells: listing.cross_sells,
    sales: listing.sales,
    created: listing.created,
  });
}

export function toCategory(category: Category): Category {
  return { ...category, slug: visibleText(category.slug), name: plainName(category.name) };
}

function toOffer(listed: Listing | ListedVariation, pricing: Pricing): Offer {
  const price = listed.price === null ? null : toPrice(listed.price, pricing);
  return {
    id: listed.id,
    sku: identifier(listed.sku),
    gtin: identifier(listed.gtin),
    price,
    regular_price: priceAbove(price, listed.regular_price, pricing),
    purchasable: listed.purchasable,
    stock: listed.stock,
  };
}

function toVariation(listed: ListedVariation, pricing: Pricing): Variation {
  return withoutAbsent({
    ...toOffer(listed, pricing),
    choices: listed.choices.map((choice) => choice === null ? null : plainName(choice)),
    offered: listed.offered,
  });
}

/** A variable product's own price and status can be those of a variation that nobody is shown. */
function summarise(
  variations: Variation[],
  stock: Stock,
): Pick<Product, "price" | "price_max" | "regular_price" | "stock"> {
  const shown = variations.filter(({ offered, price }) => offered && price !== null);
  const prices = shown.flatMap(({ price }) => price ?? []).sort((a, b) => a.amount - b.amount);
  const lowest = prices[0] ?? null;
  const status = (["in_stock", "backorder"] as const)
    .find((best) => shown.some((variation) => variation.stock.status === best));
  return {
    price: lowest,
    price_max: ifAbove(lowest, prices.at(-1)),
    regular_price: undefined,
    stock: { ...stock, status: status ?? "out_of_stock" },
  };
}

function toPrice(decimal: string, { currency, includes_tax }: Pricing): Price {
  const money = toMoney(decimal, currency);
  return includes_tax === undefined ? money : { ...money, includes_tax };
}

function priceAbove(
  floor: Price | null,
  decimal: string | undefined,
  pricing: Pricing,
): Price | undefined {
  return decimal === undefined ? undefined : ifAbove(floor, toPrice(decimal, pricing));
}

function ifAbove(floor: Price | null, price: Price | undefined): Price | undefined {
  return floor && price && price.amount > floor.amount ? price : undefined;
}

/** A SKU is matched, not read, so what looks like markup in it stays. */
function identifier(stored = ""): string | undefined {
  return visibleText(decodeHTMLStrict(stored)).trim() || undefined;
}

function prose(html: string | undefined, limit: number): string | undefined {
  return shorten(plainText(html ?? ""), limit) || undefined;
}

function labels(stored: string[]): string[] {
  return [...new Set(stored.map(plainName))].filter((label) => label !== "");
}

function toAttribute({ name, values }: Attribute): Attribute {
  return { name: plainName(name), values: labels(values) };
}

function webAddress(address: string | undefined): string | undefined {
  const url = address ? URL.parse(address) : null;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url.href : undefined;
}

/** So that a product equals itself after a trip through JSON. */
function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  const present: Partial<Fields> = {};
  for (const key in fields) if (fields[key] !== undefined) present[key] = fields[key];
  // Only keys that held undefined are missing, and those are optional.
  return present as Fields;
}
