import { CsvError, quoted } from "./error.ts";
import { type Field, HEADERS } from "./headers.ts";

/** A field, or one of an attribute's three: "attributeName:2". */
export type Column = Field | `${Field}:${number}`;

export interface Columns {
  titles: string[];
  positions: Map<Column, number>;
  attributeNumbers: number[];
}

const REQUIRED: Field[] = ["name", "regularPrice"];

/** Were one of these missed under an unknown translation, agents would be told something false. */
const DECISIVE: Field[] = [
  "published",
  "visibility",
  "salePrice",
  "saleStarts",
  "saleEnds",
  "inStock",
  "stock",
];

/** The fewest columns that an export has when none is left out. */
const FULL_EXPORT_WIDTH = 38;

const FIELDS = new Map(
  // Object.keys forgets that the keys are fields.
  (Object.keys(HEADERS) as Field[]).flatMap((field) =>
    HEADERS[field].split("|").map((title) => [titleKey(title), field] as const)
  ),
);

function titleKey(title: string): string {
  return title.normalize("NFKD").toLowerCase().replace(/\d+/g, "#").replace(/&nbsp;|[^a-z#]/g, "");
}

export function columnTitled(title: string): Column | undefined {
  const field = FIELDS.get(titleKey(title));
  return field?.startsWith("attribute") ? `${field}:${numberIn(title)}` : field;
}

function numberIn(text: string): number {
  return Number(/\d+/.exec(text)?.[0]);
}

function englishTitle(field: Field): string {
  return HEADERS[field].replace(/ \|.*/s, "");
}

export function readColumns(titles: string[], rowNumber: number): Columns {
  const positions = new Map<Column, number>();
  titles.forEach((title, position) => {
    const column = columnTitled(title);
    // Extensions add their columns after WooCommerce's own, at times under the same header.
    if (column && !positions.has(column)) positions.set(column, position);
  });

  const priceTitle = titles[positions.get("regularPrice") ?? -1] ?? "";
  const translated = titleKey(priceTitle) !== titleKey(englishTitle("regularPrice"));
  const full = translated && titles.length >= FULL_EXPORT_WIDTH;
  const missing = [...REQUIRED, ...(full ? DECISIVE : [])].filter((field) => !positions.has(field));
  if (missing.length > 0) {
    throw new CsvError(
      "missing_columns",
      `Row ${rowNumber}: the header ${quoted(titles.join(", "))} has no column for ` +
        `${missing.map((field) => quoted(englishTitle(field))).join(", ")}. Headers are read in ` +
        "English, French, German, Spanish, Italian and Dutch. Give those columns these names, " +
        "or set your WordPress profile's language to English and export again.",
    );
  }

  const attributeNames = [...positions.keys()].filter((name) => name.startsWith("attributeName"));
  const attributeNumbers = attributeNames.map(numberIn).sort((a, b) => a - b);
  return { titles, positions, attributeNumbers };
}
