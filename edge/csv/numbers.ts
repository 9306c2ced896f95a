import Big from "big.js";
import { Decimal } from "../../shared/money.ts";
import type { Notation } from "./convention.ts";

// Groups of two are for Indian lakhs: 1,23,456.
const WITH_POINT = /^(-?)([1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3}|\d*)(?:\.(\d+))?$/;
const WITH_COMMA = /^(-?)([1-9]\d{0,2}(?:[. '’]\d{3})+|\d*)(?:,(\d+))?$/;

/** A spreadsheet's own noise, as in 19.989999999999998, begins past this many decimals. */
const DECIMALS_KEPT = 8;
const LONGEST_NUMBER = 48;

/** Numbers with a decimal point or a decimal comma, bare or beside one of the currency's signs. */
export function numbers(code: string, signs: string[]): Notation<string> {
  return {
    readings(text) {
      if (text.length > LONGEST_NUMBER) return [undefined, undefined];
      const bare = signs.reduce(withoutSign, text.normalize("NFKC").replace("−", "-"));
      return [toDecimal(WITH_POINT.exec(bare)), toDecimal(WITH_COMMA.exec(bare))];
    },
    invalid: `is not a plain number or an amount in ${code}. Write it as 1234.50 or 1234,50.`,
    ambiguous: "could have three decimals or be in the thousands, and the file's other prices do " +
      "not settle which. Leave out a thousands separator (1234), or add a fourth decimal (1.2340).",
  };
}

function withoutSign(text: string, sign: string): string {
  if (text.startsWith(sign)) return text.slice(sign.length).trim();
  return text.endsWith(sign) ? text.slice(0, -sign.length).trim() : text;
}

function toDecimal(match: RegExpExecArray | null): string | undefined {
  const [, minus = "", whole = "", fraction = ""] = match ?? [];
  if (whole === "" && fraction === "") return undefined;
  const exact = new Big(`${minus}0${whole.replace(/\D/g, "")}.${fraction}0`);
  return Decimal.safeParse(exact.round(DECIMALS_KEPT).toFixed()).data;
}
