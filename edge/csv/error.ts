import { shorten } from "../text/shorten.ts";
import { visibleText } from "../text/visible.ts";

export type CsvErrorCode =
  | "ambiguous_value"
  | "duplicate_product"
  | "invalid_value"
  | "malformed_csv"
  | "missing_columns"
  | "missing_parent"
  | "no_products"
  | "not_utf8"
  | "too_large"
  | "unknown_currency";

/** A product export that cannot be read. The message says where, why and what to do. */
export class CsvError extends Error {
  override readonly name = "CsvError";

  constructor(readonly code: CsvErrorCode, message: string) {
    super(message);
  }
}

/** A value from the file, made short and safe to print in a terminal. */
export function quoted(value: string): string {
  return JSON.stringify(shorten(visibleText(value), 80));
}
