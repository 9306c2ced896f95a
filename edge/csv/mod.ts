import type { CurrencyFormat } from "../../shared/money.ts";
import type { Category, Listing } from "../../shared/product.ts";
import { currencyFormat } from "./currency.ts";
import { readEntries } from "./entries.ts";
import { CsvError } from "./error.ts";
import { readListings } from "./listings.ts";
import { offerReader } from "./offers.ts";
import { readRows } from "./table.ts";

export { CsvError };

export interface ExportOptions {
  /** The ISO 4217 code of the prices, which an export does not state. */
  currency: string;
  /** The moment, in milliseconds, that decides which sales are running. */
  now?: number;
}

export interface ProductExport {
  listings: Listing[];
  categories: Category[];
  currency: CurrencyFormat;
}

/** Reads a WooCommerce product export whole, or throws a `CsvError` that says what to mend. */
export function readProductExport(
  bytes: Uint8Array,
  { currency: code, now = Date.now() }: ExportOptions,
): ProductExport {
  const currency = currencyFormat(code);
  const rows = readRows(bytes);
  const catalog = readListings(readEntries(rows), offerReader(rows, currency.code, now));
  if (catalog.listings.length === 0) {
    throw new CsvError(
      "no_products",
      'The file has no product that a shopper could find. A product needs 1 under "Published", ' +
        'and must not be "hidden" under "Visibility in catalog".',
    );
  }
  return { ...catalog, currency };
}
