import Big from "big.js";
import type { Category, Listing } from "../../shared/product.ts";
import { CategoryFiler, pathNames } from "./categories.ts";
import type { Entries, Entry } from "./entries.ts";
import type { ListedOffer, OfferReader } from "./offers.ts";
import { words } from "./row.ts";
import { readVariations } from "./variations.ts";

const VISIBILITIES = words({
  visible: "visible",
  catalog: "catalog",
  search: "search",
  hidden: "hidden",
});

/** The products that a logged-out shopper could find, and the categories they are in. */
export function readListings(
  { products, find }: Entries,
  readOffer: OfferReader,
): { listings: Listing[]; categories: Category[] } {
  const findable = new Set(
    products.filter((entry) => entry.status === "published" && visibilityOf(entry) !== "hidden"),
  );
  const filer = new CategoryFiler();

  function linked({ row }: Entry, column: "upsells" | "crossSells" | "grouped"): Entry[] {
    return row.list(column).flatMap((reference) => find(reference)[0] ?? []);
  }

  function suggested(entry: Entry, column: "upsells" | "crossSells"): string[] {
    const others = new Set(linked(entry, column).map((other) => other.parent ?? other));
    return [...others].filter((other) => findable.has(other)).map(({ id }) => id);
  }

  function toListing(entry: Entry): Listing {
    const { row } = entry;
    if (row.text("name") === "") {
      throw row.error("name", "leaves a product without a name. Name it, or delete the row.");
    }
    const kind = kindOf(entry);
    const offer = readOffer(entry);
    // A disabled variation is private. One marked as a draft only echoes its parent's status.
    const enabled = entry.variations.filter(({ status }) => status !== "private");
    const choices = readVariations(entry, kind === "variable" ? enabled : [], readOffer);
    const members = [...enabled, ...linked(entry, "grouped").filter(isPublished)];
    return {
      ...offer,
      ...(kind === "variable" && { purchasable: choices.variations.length > 0 }),
      ...(kind === "on_site" && { purchasable: false, ...range(members.map(readOffer), offer) }),
      ...choices,
      kind,
      name: row.text("name"),
      url: (entry.type === "external" && row.text("externalUrl")) || undefined,
      image: row.list("images")[0],
      summary: row.prose("summary") || undefined,
      description: row.prose("description") || undefined,
      in_search: visibilityOf(entry) !== "catalog",
      in_catalog: visibilityOf(entry) !== "search",
      categories: filer.file(row.list("categories")),
      brands: row.list("brands").flatMap((path) => pathNames(path).slice(-1)),
      tags: row.list("tags"),
      upsells: suggested(entry, "upsells"),
      cross_sells: suggested(entry, "crossSells"),
      sales: 0,
      created: 0,
    };
  }

  return { listings: [...findable].map(toListing), categories: filer.all() };
}

function isPublished({ status }: Entry): boolean {
  return status === "published";
}

function visibilityOf({ row }: Entry) {
  return row.word("visibility", VISIBILITIES, "visible, catalog, search or hidden") ?? "visible";
}

function kindOf({ type, variations }: Entry): Listing["kind"] {
  if (type === "") return variations.length > 0 ? "variable" : "simple";
  return type === "simple" || type === "variable" ? type : "on_site";
}

/** The price range and stock of a product that is made of others, such as a grouped one. */
function range(members: ListedOffer[], { stock }: ListedOffer): Partial<Listing> {
  const prices = members.flatMap(({ price }) => price ?? []).sort((a, b) => new Big(a).cmp(b));
  if (prices.length === 0) return {};
  const soldOut = members.every((member) => member.stock.status === "out_of_stock");
  return {
    price: prices[0],
    price_max: prices.at(-1),
    stock: { ...stock, status: soldOut ? "out_of_stock" : "in_stock" },
  };
}
