import { decodeHTMLStrict } from "entities";
import { skuKey } from "../../shared/product.ts";
import { derivedId, nameKey, numberRepeats } from "./ids.ts";
import { type Row, words } from "./row.ts";

/** A row, placed among the others. */
export interface Entry {
  row: Row;
  id: string;
  type: string;
  status: "published" | "private" | "draft";
  parent?: Entry;
  variations: Entry[];
}

export interface Entries {
  /** Everything but variations, in the file's order. */
  products: Entry[];
  /** The rows that "id:12" or a SKU refers to. Shops do have products that share a SKU. */
  find(reference: string): Entry[];
}

const STATUSES = words({ "1": "published", "0": "private", "-1": "draft", "2": "draft" });

export function readEntries(rows: Row[]): Entries {
  const byId = new Map<string, Entry>();
  const bySku = new Map<string, Entry[]>();
  const unique = numberRepeats();

  for (const row of rows) {
    const sku = referenceKey(row.code("sku"));
    const ownId = row.digits("id");
    const id = ownId || (sku ? derivedId("sku", sku) : unique(idFromName(row)));
    const earlier = byId.get(id)?.row;
    if (earlier?.cells.join("\0") === row.cells.join("\0")) continue;
    if (earlier) {
      const problem = `is also in row ${earlier.number}. Delete one row, or give each its own.`;
      throw row.error(ownId ? "id" : "sku", problem, "duplicate_product");
    }
    const entry: Entry = { row, id, type: typeOf(row), status: statusOf(row), variations: [] };
    byId.set(id, entry);
    if (sku && !bySku.get(sku)?.push(entry)) bySku.set(sku, [entry]);
  }

  function find(reference: string): Entry[] {
    const key = referenceKey(reference);
    const entry = byId.get(key.replace(/^id: ?/, ""));
    return bySku.get(key) ?? (entry ? [entry] : []);
  }

  const entries = [...byId.values()];
  for (const variation of entries.filter(isVariation)) {
    variation.parent = parentOf(variation, find);
    variation.parent?.variations.push(variation);
  }
  return { products: entries.filter((entry) => !isVariation(entry)), find };
}

function isVariation({ type, row }: Entry): boolean {
  return type === "" ? row.text("parent") !== "" : type.endsWith("variation");
}

function parentOf({ row, status }: Entry, find: Entries["find"]): Entry | undefined {
  const reference = row.text("parent");
  // The exporter writes out the variations that a deleted product left behind, with no parent.
  const leftBehind = reference === "" && row.text("id") !== "" &&
    row.columns.positions.has("parent");
  const [parent, rival] = find(reference);
  if (leftBehind || (!parent && status !== "published")) return undefined;
  if (!parent) {
    const problem = "names no product in the file, so this variation has no parent. In the " +
      '"Parent" column, write its product\'s SKU, or "id:" and the number in its "ID" column.';
    throw row.error("parent", problem, "missing_parent");
  }
  if (rival) {
    const problem = `is the SKU of rows ${parent.row.number} and ${rival.row.number}. ` +
      `Name the parent by its ID, as "id:${parent.id}".`;
    throw row.error("parent", problem, "ambiguous_value");
  }
  return parent;
}

/** The exporter decodes entities in a list of SKUs, but not in the SKU column. */
function referenceKey(reference: string): string {
  return skuKey(decodeHTMLStrict(reference));
}

function idFromName(row: Row): string {
  const choices = row.text("parent") === ""
    ? []
    : row.columns.attributeNumbers.map((number) => row.text(`attributeValues:${number}`));
  const identity = [row.text("name"), row.text("parent"), ...choices].filter(Boolean);
  return derivedId("name", ...identity.map(nameKey));
}

function typeOf(row: Row): string {
  const types = row.list("type").map((type) => type.toLowerCase());
  return types.find((type) => type !== "virtual" && type !== "downloadable") ?? "";
}

function statusOf(row: Row): Entry["status"] {
  // As in WooCommerce's importer: an empty cell is a draft, and without the column all is public.
  if (!row.columns.positions.has("published")) return "published";
  return row.word("published", STATUSES, "1 (published), 0 (private) or -1 (draft)") ?? "draft";
}
