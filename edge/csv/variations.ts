import { unescape } from "node:querystring";
import type { Attribute, ListedVariation, Listing } from "../../shared/product.ts";
import type { Entry } from "./entries.ts";
import { nameKey, slugOf } from "./ids.ts";
import type { OfferReader } from "./offers.ts";
import { FLAG, type Row } from "./row.ts";

/** An attribute as a product's own row gives it. */
interface Declared extends Attribute {
  visible: boolean;
  spell(value: string): string | undefined;
}

/** A variation's values: null for "Any", undefined for one that was taken off the product. */
type Chosen = Map<Declared, string | null | undefined>;

/** The file does not say which attributes are choices: they are those that a variation names. */
export function readVariations(
  { row }: Entry,
  variations: Entry[],
  readOffer: OfferReader,
): Pick<Listing, "attributes" | "options" | "variations"> {
  const declared = attributeNumbers(row).map((number) => declaration(row, number));
  const named = finder(declared, ({ name }) => name);
  const rows = variations.map((entry) => ({ entry, chosen: chosenValues(entry.row, row, named) }));
  const options = declared.filter((option) => rows.some(({ chosen }) => chosen.has(option)));

  const listed = rows.flatMap(({ entry, chosen }): ListedVariation[] => {
    const offer = readOffer(entry);
    if (offer.price === null || [...chosen.values()].includes(undefined)) return [];
    const choices = options.map((option) => chosen.get(option) ?? null);
    return [{ ...offer, choices, offered: true }];
  });

  return {
    attributes: declared
      .filter((attribute) => attribute.visible && !options.includes(attribute))
      .map(({ name, values }) => ({ name, values })),
    options: options.map(({ name, values }, position) => {
      const used = new Set(listed.map(({ choices }) => choices[position]));
      return { name, values: values.filter((value) => used.has(null) || used.has(value)) };
    }),
    variations: listed,
  };
}

function attributeNumbers(row: Row): number[] {
  return row.columns.attributeNumbers.filter((number) => row.text(`attributeName:${number}`));
}

function declaration(row: Row, number: number): Declared {
  const values = row.list(`attributeValues:${number}`);
  return {
    name: row.text(`attributeName:${number}`),
    values,
    visible: row.word(`attributeVisible:${number}`, FLAG, "1 or 0") ?? true,
    spell: finder(values, (value) => value),
  };
}

function chosenValues(
  row: Row,
  parent: Row,
  named: (name: string) => Declared | undefined,
): Chosen {
  const fix = `Write it as its product does, in row ${parent.number}.`;
  return new Map(
    attributeNumbers(row).map((number) => {
      const name = row.text(`attributeName:${number}`);
      const value = row.text(`attributeValues:${number}`).replaceAll("\\,", ",");
      const attribute = named(name);
      if (!attribute?.values.length) {
        throw row.error(`attributeName:${number}`, `is no attribute with values to choose. ${fix}`);
      }
      const spelt = value === "" ? null : attribute.spell(value);
      if (spelt === undefined && name.startsWith("pa_")) {
        throw row.error(`attributeValues:${number}`, `is the slug of an unknown value. ${fix}`);
      }
      return [attribute, spelt];
    }),
  );
}

/**
 * Looks items up by name or, failing that, by slug. For an attribute with a non-Latin slug, the
 * exporter writes a variation's name and value as "pa_色" and "%e8%b5%a4".
 */
function finder<Item>(items: Item[], nameOf: (item: Item) => string) {
  let byName: Map<string, Item> | undefined;
  let bySlug: Map<string, Item> | undefined;
  return (text: string): Item | undefined => {
    byName ??= new Map(items.map((item) => [nameKey(nameOf(item)), item]));
    const exact = byName.get(nameKey(text));
    if (exact !== undefined) return exact;
    bySlug ??= new Map(items.map((item) => [slugOf(nameOf(item)), item]));
    return bySlug.get(unescape(text).replace(/^pa_/, ""));
  };
}
