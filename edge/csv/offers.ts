import Big from "big.js";
import { DEFAULT_MAX_PER_ORDER, type ListedVariation, type Stock } from "../../shared/product.ts";
import { type CellReader, cellReader } from "./convention.ts";
import { currencySigns } from "./currency.ts";
import { dates } from "./dates.ts";
import type { Entry } from "./entries.ts";
import { numbers } from "./numbers.ts";
import { FLAG, type Row, words } from "./row.ts";

export type ListedOffer = Omit<ListedVariation, "choices" | "offered">;
export type OfferReader = (entry: Entry) => ListedOffer;

const BACKORDERS = words({ "1": true, "0": false, notify: true });
const STOCK_STATUSES = words({
  "1": "in_stock",
  "0": "out_of_stock",
  backorder: "backorder",
  instock: "in_stock",
  outofstock: "out_of_stock",
  onbackorder: "backorder",
});

/** Reads a row's price at the moment `now`, and its stock. */
export function offerReader(rows: Row[], currency: string, now: number): OfferReader {
  const notation = numbers(currency, currencySigns(currency));
  const readNumber = cellReader(notation, rows, ["regularPrice", "salePrice"]);
  const readDate = cellReader(dates, rows, ["saleStarts", "saleEnds"]);

  function readPrice(row: Row, column: "regularPrice" | "salePrice"): string | undefined {
    const price = readNumber(row, column);
    if (price?.startsWith("-")) throw row.error(column, "is below zero. Write 0 if it is free.");
    return price;
  }

  function prices(row: Row): Pick<ListedOffer, "price" | "regular_price"> {
    const regular = readPrice(row, "regularPrice");
    const sale = readPrice(row, "salePrice");
    const onSale = regular !== undefined && sale !== undefined && new Big(sale).lt(regular) &&
      (readDate(row, "saleStarts") ?? now) <= now && now <= (readDate(row, "saleEnds") ?? now);
    return onSale ? { price: sale, regular_price: regular } : { price: regular ?? null };
  }

  return (entry) => {
    const { row, id, parent } = entry;
    const priced = prices(row);
    const onePerOrder = (parent ?? entry).row.word("soldIndividually", FLAG, "1 or 0");
    return {
      id,
      sku: row.code("sku") || undefined,
      gtin: row.digits("gtin") || undefined,
      ...priced,
      purchasable: priced.price !== null,
      stock: {
        ...shelf(parent && !isCounted(row) && isCounted(parent.row) ? parent : entry, readNumber),
        max_per_order: onePerOrder ? 1 : DEFAULT_MAX_PER_ORDER,
      },
    };
  };
}

function isCounted(row: Row): boolean {
  return !["", "parent"].includes(row.text("stock").toLowerCase());
}

function shelf({ row, id }: Entry, readNumber: CellReader<string>): Omit<Stock, "max_per_order"> {
  const stated = row.word("inStock", STOCK_STATUSES, "1, 0 or backorder") ?? "in_stock";
  if (!isCounted(row)) return { status: stated };
  const quantity = Math.trunc(Number(readNumber(row, "stock")));
  const backorders = row.word("backorders", BACKORDERS, "1, 0 or notify") ?? false;
  // A shop may call an item sold out while a few are left, so the count alone cannot say it is in.
  const onShelf = quantity > 0 && stated !== "out_of_stock";
  return {
    status: onShelf ? "in_stock" : backorders ? "backorder" : "out_of_stock",
    count: { quantity, pool: id, backorders, shown: true },
  };
}
