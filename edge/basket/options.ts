import type { Attribute, Product, Variation } from "../../shared/product.ts";

export type Selection =
  /** One value for each of the product's options. */
  | { kind: "chosen"; variation: Variation; values: string[] }
  /** What is still to choose, or was chosen wrongly, with the values that would do. */
  | { kind: "open"; options: Attribute[] }
  /** Each value exists, but the shop does not sell them together. */
  | { kind: "no_such_combination" };

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

function pick(labels: string[], wanted: string): string | undefined {
  return labels.find((label) => label === wanted) ??
    labels.find((label) => fold(label) === fold(wanted));
}

/** The values of each option that some variation on offer has. */
export function offeredOptions(product: Product, among = product.variations): Attribute[] {
  const offered = among.filter((variation) => variation.offered);
  return product.options.map(({ name, values }, n) => ({
    name,
    values: values.filter((value) =>
      offered.some(({ choices }) => (choices[n] ?? value) === value)
    ),
  }));
}

/**
 * Settles which variation of a variable product is meant. A variation that was named by id or SKU
 * fixes its own options; one set to "Any" must still be chosen, as WooCommerce's cart demands.
 */
export function select(
  product: Product,
  named: Variation | undefined,
  given: Record<string, string> = {},
): Selection {
  const names = Object.keys(given);
  const values = product.options.map(({ name, values }, n) => {
    const wanted = given[pick(names, name) ?? ""];
    return wanted === undefined ? named?.choices[n] ?? undefined : pick(values, wanted);
  });
  const candidates = (named ? [named] : product.variations).filter(({ choices }) =>
    values.every((value, n) => value === undefined || (choices[n] ?? value) === value)
  );
  // WooCommerce takes the first variation that matches.
  const [variation] = candidates;
  if (!variation) return { kind: "no_such_combination" };
  // A name that it does not know may be another word for one that it does, with another value.
  const known = product.options.map(({ name }) => name);
  if (names.some((name) => pick(known, name) === undefined)) {
    return { kind: "open", options: offeredOptions(product, candidates) };
  }
  if (values.every((value) => value !== undefined)) return { kind: "chosen", variation, values };
  const options = offeredOptions(product, candidates).filter((_, n) => values[n] === undefined);
  return { kind: "open", options };
}
