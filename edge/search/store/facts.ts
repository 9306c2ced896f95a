/** What filters, sorts and result lists need of each product, kept so that none is unpacked. */
import { Buffer } from "node:buffer";
import type { Product, ProductCard } from "../../../shared/product.ts";
import { isInStock, toCard } from "../card.ts";
import { Column, Lists } from "./column.ts";
import { hash } from "./hash.ts";
import { type Arrays, textAt } from "./layout.ts";

export const IN_SEARCH = 1;
export const IN_CATALOG = 2;
export const IN_STOCK = 4;

export function factsWriter() {
  const cards = new Lists(Uint8Array);
  const prices = new Lists(Float64Array);
  const columns = {
    cards: cards.values,
    cardStarts: cards.starts,
    prices: prices.values,
    priceStarts: prices.starts,
    flags: new Column(Uint8Array),
    places: new Column(Float64Array),
    price: new Column(Float64Array),
    created: new Column(Float64Array),
    sales: new Column(Float64Array),
  };

  function add(product: Product): void {
    cards.add(Buffer.from(JSON.stringify(toCard(product))));
    prices.add(Float64Array.from(offeredPrices(product)));
    columns.flags.push(
      (product.in_search ? IN_SEARCH : 0) | (product.in_catalog ? IN_CATALOG : 0) |
        (isInStock(product) ? IN_STOCK : 0),
    );
    columns.places.push(placeOf(product.id));
    columns.price.push(product.price?.amount ?? NaN);
    columns.created.push(product.created);
    columns.sales.push(product.sales);
  }

  return { add, columns };
}

export function cardAt({ cards, cardStarts }: Arrays, doc: number): ProductCard {
  return JSON.parse(textAt(cards, cardStarts, doc));
}

export function hasPriceWithin(arrays: Arrays, doc: number, min: number, max: number): boolean {
  const { prices, priceStarts } = arrays;
  for (let at = priceStarts[doc]!; at < priceStarts[doc + 1]!; at++) {
    if (prices[at]! >= min && prices[at]! <= max) return true;
  }
  return false;
}

function offeredPrices({ price, price_max, variations }: Product): Set<number> {
  const offered = variations.filter((variation) => variation.offered);
  const prices = offered.length > 0 ? offered.map(({ price }) => price) : [price, price_max];
  return new Set(prices.flatMap((price) => price?.amount ?? []));
}

/**
 * A product's place among those that rank the same. It comes from the id alone, so no edit moves
 * it, and it fits a cursor however long the id is. Numeric ids keep their order and come first.
 */
function placeOf(id: string): number {
  return /^[1-9]\d{0,14}$/.test(id) ? Number(id) : 2 ** 52 + hash(id);
}
