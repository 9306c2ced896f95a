import { Buffer } from "node:buffer";
import type { Offer, Product, ProductCard } from "../../shared/product.ts";
import { shorten } from "../text/shorten.ts";

const SUMMARY_CHARACTERS = 160;
/** Ten cards of this size, sent as data and again as escaped text, fit a reply of 10 KB. */
const CARD_BYTES = 450;
/** What a summary keeps even when long links have used up the card. */
const LEAST_SUMMARY_BYTES = 48;
const SUMMARY_FRAME_BYTES = Buffer.byteLength(',"summary":"…"');

const encoder = new TextEncoder();
const scratch = new Uint8Array(CARD_BYTES);

export function isInStock({ stock }: Offer): boolean {
  return stock.status !== "out_of_stock";
}

export function toCard(product: Product): ProductCard {
  const { id, name, sku, url, price, price_max, image } = product;
  const card: ProductCard = {
    id,
    name,
    ...(sku && { sku }),
    ...(url && { url }),
    price,
    ...(price_max && { price_max }),
    in_stock: isInStock(product),
    ...(image && { image }),
  };
  const room = CARD_BYTES - SUMMARY_FRAME_BYTES - Buffer.byteLength(JSON.stringify(card));
  const text = product.summary || product.description;
  if (text) card.summary = summaryOf(text, Math.max(room, LEAST_SUMMARY_BYTES));
  return card;
}

function summaryOf(text: string, bytes: number): string {
  const line = text.slice(0, 2 * SUMMARY_CHARACTERS).replace(/\s+/g, " ");
  const { read } = encoder.encodeInto(line, scratch.subarray(0, bytes));
  return shorten(line, Math.min(read, SUMMARY_CHARACTERS));
}
