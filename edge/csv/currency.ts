import { type CurrencyFormat, isIsoCurrency, minorUnitExponent } from "../../shared/money.ts";
import { CsvError, quoted } from "./error.ts";

/** An export says nothing of how its shop writes amounts, so they are written as in English. */
export function currencyFormat(currency: string): CurrencyFormat {
  const code = currency.trim().toUpperCase();
  if (!isIsoCurrency(code)) {
    throw new CsvError(
      "unknown_currency",
      `${quoted(currency)} is not an ISO 4217 currency. Give its three-letter code, such as EUR.`,
    );
  }
  const symbol = sign(code, "symbol");
  return {
    code,
    decimals: minorUnitExponent({ code, decimals: 2 }),
    decimal_separator: ".",
    thousand_separator: ",",
    prefix: /\p{L}$/u.test(symbol) ? `${symbol} ` : symbol,
    suffix: "",
  };
}

/** What a spreadsheet may write beside an amount: CAD, CA$ or $. */
export function currencySigns(code: string): string[] {
  return [code, sign(code, "symbol"), sign(code, "narrowSymbol")];
}

function sign(currency: string, currencyDisplay: "symbol" | "narrowSymbol"): string {
  const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay });
  return format.formatToParts(0).find(({ type }) => type === "currency")?.value ?? currency;
}
