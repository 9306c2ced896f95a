import { type Offer, type Product, skuKey, type Variation } from "../../shared/product.ts";

/** Finds the product that is, or owns the variation with, an id or a SKU. */
export interface ProductLookup {
  byId(id: string): Product | undefined;
  bySku(sku: string): Product | undefined;
}

export interface Reference {
  id?: string;
  sku?: string;
}

export interface Found {
  product: Product;
  /** Set when the reference named a variation. */
  variation?: Variation;
}

export function lookupAmong(products: Product[]): ProductLookup {
  const ids = new Map<string, Product>();
  const skus = new Map<string, Product>();
  for (const product of products) {
    for (const { id, sku } of [product, ...product.variations]) {
      ids.set(id, product);
      if (sku) skus.set(skuKey(sku), product);
    }
  }
  return { byId: (id) => ids.get(id), bySku: (sku) => skus.get(skuKey(sku)) };
}

/** Given both an id and a SKU, they must name the same product; the more exact one is taken. */
export function find(lookup: ProductLookup, { id, sku }: Reference): Found | undefined {
  const product = id !== undefined ? lookup.byId(id) : lookup.bySku(sku ?? "");
  if (!product) return undefined;
  const hasSku = (offer: Offer) =>
    offer.sku !== undefined && skuKey(offer.sku) === skuKey(sku ?? "");
  const byId = product.variations.find((variation) => variation.id === id);
  if (sku === undefined || hasSku(product)) return { product, variation: byId };
  const variation = (byId ? [byId] : product.variations).find(hasSku);
  return variation && { product, variation };
}
