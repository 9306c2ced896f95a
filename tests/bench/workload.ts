import assert from "node:assert/strict";
import type { GeneratedProduct } from "../shop/generate.ts";
import { call } from "../support/agents.ts";
import type { Attempt } from "./load.ts";

/** The same questions, put to WooCommerce's Store API and to Lintel. */
export function workload(products: GeneratedProduct[], ids: number[]) {
  // Stepping by a prime visits every product, in no order that a cache could follow.
  const pick = <T>(items: T[], n: number) => items[n * 7919 % items.length]!;
  const simple = products.map((product, n) => ({ ...product, id: ids[n]! }))
    .filter(({ variations }) => variations.length === 0);
  const stocked = simple.filter(({ stock }) => stock > 0);

  /** One to three neighbouring words of a name, since the Store API matches only whole phrases. */
  function phrase(n: number): string {
    const words = pick(products, n).name.toLowerCase().split(" ");
    const length = 1 + n % 3;
    const start = Math.floor(n / 3) % (words.length - length + 1);
    return words.slice(start, start + length).join(" ");
  }

  /** A page of results is right if a product on it has every word in its name. */
  const fits = (page: { name: string }[], query: string) =>
    page.some(({ name }) => query.split(" ").every((word) => name.toLowerCase().includes(word)));
  const cents = (price: string) => Number(price.replace(".", ""));
  const storeApi = async (shop: string, path: string) =>
    await (await fetch(`${shop}/wp-json/wc/store/v1/products${path}`)).json();

  return {
    phrase,
    /** A simple product that is in stock. */
    buyable: (n: number) => pick(stocked, n),
    storeSearch: (shop: string): Attempt => async (n) => {
      const found = await storeApi(shop, `?per_page=10&search=${encodeURIComponent(phrase(n))}`);
      return fits(found, phrase(n));
    },
    search: (endpoint: string): Attempt => async (n) => {
      const found = await call(endpoint, "browse_catalog", { query: phrase(n) });
      return fits(found.products, phrase(n));
    },
    storeRead: (shop: string): Attempt => async (n) => {
      const { id, price, stock } = pick(simple, n);
      const read = await storeApi(shop, `/${id}`);
      return Number(read.prices.price) === cents(price) && read.is_in_stock === stock > 0;
    },
    check: (endpoint: string): Attempt => async (n) => {
      const { id, price, stock } = pick(simple, n);
      const { items: [item], live } = await call(endpoint, "check_availability", {
        items: [{ id }],
      });
      return live && item.price.amount === cents(price) && item.quantity_available === stock;
    },
    async storePaging(shop: string): Promise<void> {
      let count = 0;
      for (let page = 1; page <= Math.ceil(products.length / 100); page++) {
        count += (await storeApi(shop, `?per_page=100&page=${page}`)).length;
      }
      assert.equal(count, products.length);
    },
  };
}
