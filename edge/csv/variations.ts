import type { Attribute, ListedVariation, Listing } from "../../shared/product.ts";
import type { Entry } from "./entries.ts";
import { nameKey } from "./ids.ts";
import type { OfferReader } from "./offers.ts";
import { type Row, words } from "./row.ts";

const VISIBLE = words({ "1": true, "0": false });

/** The file does not say which attributes are choices: they are those that a variation names. */
export function readVariations(
  { row }: Entry,
  variations: Entry[],
  readOffer: OfferReader,
): Pick<Listing, "attributes" | "options" | "variations"> {
  const rows = variations.map((entry) => ({ entry, chosen: chosenValues(entry.row) }));
  const named = new Set(rows.flatMap(({ chosen }) => [...chosen.keys()]));
  const attributes = attributeNumbers(row).map((number) => ({
    name: row.text(`attributeName:${number}`),
    values: row.list(`attributeValues:${number}`),
    visible: row.word(`attributeVisible:${number}`, VISIBLE, "1 or 0") ?? true,
  }));
  const options = attributes.filter(({ name }) => named.has(nameKey(name)));
  const choosers = options.map(chooser);

  const listed = rows.flatMap(({ entry, chosen }): ListedVariation[] => {
    const offer = readOffer(entry);
    const choices = choosers.map((choose) => choose(chosen));
    // The shop's page offers no variation whose value was taken off the product.
    if (offer.price === null || !choices.every((choice) => choice !== undefined)) return [];
    return [{ ...offer, choices, offered: true }];
  });

  return {
    attributes: attributes
      .filter(({ name, visible }) => visible && !named.has(nameKey(name)))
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

function chosenValues(row: Row): Map<string, string> {
  return new Map(
    attributeNumbers(row).map((number) => [
      nameKey(row.text(`attributeName:${number}`)),
      row.text(`attributeValues:${number}`).replaceAll("\\,", ","),
    ]),
  );
}

/** Finds a variation's value as the product spells it: null for "Any", undefined if it has none. */
function chooser({ name, values }: Attribute) {
  const spellings = new Map(values.map((value) => [nameKey(value), value]));
  return (chosen: Map<string, string>): string | null | undefined => {
    const value = chosen.get(nameKey(name));
    return value ? spellings.get(nameKey(value)) : null;
  };
}
