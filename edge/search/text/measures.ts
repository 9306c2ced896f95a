/** Numbers and their units, read from the pieces of a folded text. */
import { list } from "../../text/list.ts";
import { spellings } from "./lexicon.ts";

const UNITS = spellings(`
  in=inch,inches,",'' ft=foot,feet,' yd=yard,yards
  mm=millimeter,millimeters,millimetre,millimetres cm=centimeter,centimeters,centimetre,centimetres
  m=meter,meters,metre,metres oz=ounce,ounces lb=lbs,pound,pounds mg g=gr,gram,grams,gramm
  kg=kgs,kilo,kilos,kilogram,kilograms ml=milliliter,milliliters,millilitre,millilitres cl
  l=ltr,liter,liters,litre,litres gal=gallon,gallons qt=quart,quarts
  v=volt,volts w=watt,watts amp=amps mah gb tb
`);

const SMALLER_UNITS = new Map<string, [number, string]>([
  ["l", [1000, "ml"]],
  ["cl", [10, "ml"]],
  ["kg", [1000, "g"]],
  ["m", [1000, "mm"]],
  ["cm", [10, "mm"]],
]);

const LENGTH_UNITS = list("in ft mm cm m");

const FRACTION = /^(\d+)\/(2|4|8|16|32|64)$/;

/** The measure that begins at the number `pieces[start]`, and the position of its last piece. */
export function measureAt(pieces: string[], start: number) {
  const number = plainNumber(pieces[start]!);
  let last = pieces[start + 1] === "fl" ? start + 1 : start;
  const unit = UNITS.get(pieces[last + 1] ?? "");
  const meant = unit ?? sharedUnit(pieces, last);
  const term = measureOf(number, meant);
  const written = number + (unit ? pieces[last + 1] : meant);
  const unconverted = meant && SMALLER_UNITS.has(meant) && written !== term ? written : undefined;
  if (unit) last++;
  if (isTimes(pieces, last + 1)) last++;
  return { number, term, unconverted, last };
}

/** "1 l" and "1000 ml" are one term, and so are "1/2 in" and "0.5 in". */
function measureOf(number: string, unit: string | undefined): string {
  if (!unit) return number;
  const [, above, below] = FRACTION.exec(number) ?? [];
  const amount = below ? Number(above) / Number(below) : Number(number);
  if (Number.isNaN(amount)) return number + unit;
  const [factor, smaller] = SMALLER_UNITS.get(unit) ?? [1, unit];
  return `${Number((amount * factor).toFixed(6))}${smaller}`;
}

/** The unit that the number at `at` takes from the end of its dimensions, as in "60 x 90 cm". */
function sharedUnit(pieces: string[], at: number): string | undefined {
  let last = at;
  while (last < at + 4 && isTimes(pieces, last + 1)) last += 2;
  const unit = UNITS.get(pieces[last + 1] ?? "");
  return unit && LENGTH_UNITS.has(unit) ? unit : undefined;
}

/** Whether a piece is the "x" of "2 x 4". */
function isTimes(pieces: string[], at: number): boolean {
  return pieces[at] === "x" && isNumber(pieces[at + 1] ?? "");
}

export function isNumber(piece: string): boolean {
  return piece >= "0" && piece < ":";
}

/** "1,000" and "1.000" are 1000, while "1,5" and "1.50" are 1.5. */
function plainNumber(number: string): string {
  if (!/[.,]/.test(number)) return number;
  return number.replace(/(?<!^0)(?:,(?=\d{3}(?!\d))|\.(?=000))/g, "").replace(",", ".")
    .replace(/(\.\d{0,3}?)0{1,2}$/, "$1").replace(/\.$/, "");
}
