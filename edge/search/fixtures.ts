/** Small catalogs for the tests in this folder. */
import type { Price } from "../../shared/money.ts";
import type { Category, Product, Stock, Variation } from "../../shared/product.ts";
import { buildIndex, openIndex, type ProductIndex, type SearchRequest } from "./mod.ts";

const IN_STOCK: Stock = { status: "in_stock", max_per_order: 9999 };
export const SOLD_OUT: Stock = { ...IN_STOCK, status: "out_of_stock" };

export function usd(amount: number): Price {
  return { amount, currency: "USD", display: `$${(amount / 100).toFixed(2)}`, includes_tax: false };
}

export function product(id: string, name: string, rest: Partial<Product> = {}): Product {
  return {
    id,
    name,
    kind: "simple",
    price: usd(1000),
    purchasable: true,
    stock: IN_STOCK,
    in_search: true,
    in_catalog: true,
    categories: [],
    brands: [],
    tags: [],
    attributes: [],
    options: [],
    variations: [],
    upsells: [],
    cross_sells: [],
    sales: 0,
    created: 0,
    ...rest,
  };
}

export function variation(
  id: string,
  choice: string | null,
  rest: Partial<Variation> = {},
): Variation {
  const offer = { id, price: usd(1000), purchasable: true, stock: IN_STOCK };
  return { ...offer, choices: [choice], offered: true, ...rest };
}

export async function indexOf(
  products: Product[],
  categories: Category[] = [],
): Promise<ProductIndex> {
  return openIndex(await buildIndex(products, categories));
}

export function idsFound(index: ProductIndex, request: Partial<SearchRequest>): string[] {
  return index.search({ limit: 50, ...request }).products.map(({ id }) => id);
}
