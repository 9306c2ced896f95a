import { Buffer } from "node:buffer";
import type { Offer, Product, ProductCard } from "../../shared/product.ts";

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
  if (text) card.summary = shorten(text, Math.max(room, LEAST_SUMMARY_BYTES));
  return card;
}

function shorten(text: string, bytes: number): string {
  const line = text.slice(0, 2 * SUMMARY_CHARACTERS).replace(/\s+/g, " ");
  const { read } = encoder.encodeInto(line, scratch.subarray(0, bytes));
  if (read === line.length && read <= SUMMARY_CHARACTERS) return line;
  const end = Math.min(read, SUMMARY_CHARACTERS - 1);
  const space = line.lastIndexOf(" ", end);
  // Text without spaces, such as Chinese, is cut between any two whole characters.
  const kept = line.slice(0, space > end / 2 ? space : end);
  return `${kept.replace(/[,;:.\ud800-\udbff]$/, "")}…`;
}
