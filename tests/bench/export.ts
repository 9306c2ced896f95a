import { stringify } from "csv-stringify/sync";
import type { GeneratedProduct } from "../shop/generate.ts";

/** Generated products as a WooCommerce export, without their variations. */
export function exportOf(products: GeneratedProduct[]): Uint8Array {
  const rows = products.map((product) => ({
    "Type": "simple",
    "SKU": product.sku,
    "Name": product.name,
    "Short description": product.summary,
    "Description": product.description,
    "Regular price": product.price,
    "Categories": product.category.join(" > "),
  }));
  return new TextEncoder().encode(stringify(rows, { header: true }));
}
