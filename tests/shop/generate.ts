/** A made-up catalog whose words are spread as in a real one: a few common, thousands rare. */

export interface GeneratedOffer {
  sku: string;
  /** A decimal, such as "19.99". */
  price: string;
  stock: number;
}

export interface GeneratedProduct extends GeneratedOffer {
  name: string;
  summary: string;
  description: string;
  /** A department, then a category within it. */
  category: [string, string];
  /** Empty for a simple product. Otherwise `price` is their lowest, and `stock` their sum. */
  variations: (GeneratedOffer & { size: string })[];
}

/** The size of a shop that is started for a person to look at. */
export const DEFAULT_PRODUCTS = 100;

const words = (text: string): string[] => text.trim().split(/\s+/);

const DEPARTMENTS: Record<string, Record<string, string>> = {
  Kitchen: {
    Cookware: "pan pot wok skillet casserole steamer",
    Tableware: "mug plate bowl jug teapot tumbler",
    Utensils: "knife whisk ladle grater spatula sieve",
  },
  Clothing: {
    Tops: "shirt sweater hoodie blouse cardigan vest",
    Outerwear: "jacket coat parka raincoat poncho",
    Footwear: "boots sandals sneakers slippers socks",
  },
  Home: {
    Lighting: "lamp lantern candle pendant sconce",
    Furniture: "chair table shelf stool desk bench",
    Textiles: "blanket cushion rug towel curtain quilt",
  },
  Outdoors: {
    Camping: "tent hammock stove flask backpack compass",
    Garden: "planter trowel hose shears rake feeder",
  },
  Office: {
    Stationery: "notebook pen pencil planner folder stapler",
    Electronics: "headphones speaker charger keyboard cable adapter",
  },
};

const CATEGORIES = Object.entries(DEPARTMENTS).flatMap((
  [department, categories],
) =>
  Object.entries(categories).map(([name, nouns]) => ({
    department,
    name,
    nouns: words(nouns),
  }))
);

const QUALITIES = words(`
  black white classic blue cotton large steel small green organic red wooden grey leather soft
  modern ceramic compact wool vintage handmade linen glass lightweight oak bamboo waterproof copper
  folding recycled striped navy rustic portable slim yellow brass walnut insulated matte woven round
  enamel silk travel ribbed olive marble canvas quilted amber cork velvet polished ivory denim teal`);

const PROSE = words(`
  the and with for a of to in is your from made this it that easy design use every quality finish
  day care durable fits home keeps size perfect clean gift each hand long natural light comfortable
  strong simple warm dry wash years shape colour surface daily edge weight season store pack smooth`);

const SYLLABLES = words(
  "al ber cor dan el fen gar hol is jun kel lor mar nor os pel",
);

/** 4,096 invented brand and model names: the long tail. */
const NAMES = SYLLABLES.flatMap((a) => SYLLABLES.flatMap((b) => SYLLABLES.map((c) => c + b + a)));
const VOCABULARY = [...PROSE, ...QUALITIES, ...NAMES];
const SIZES = ["S", "M", "L", "XL", "XXL"];

/** The Park–Miller generator, whose products stay exact in a double. */
function randomSource(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = Math.abs(Math.trunc(seed)) % (modulus - 1) + 1;
  return () => (state = state * 48271 % modulus) / modulus;
}

const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The same seed gives the same products, and a larger count only adds to them. */
export function generateProducts(
  seed: number,
  count: number,
): GeneratedProduct[] {
  const random = randomSource(seed);
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const any = <T>(items: T[]) => items[between(0, items.length - 1)]!;
  // Zipf's law: an item's chance falls in proportion to its rank.
  const ranked = (items: string[]) => items[Math.floor((items.length + 1) ** random()) - 1]!;
  const several = <T>(length: number, make: () => T) => Array.from({ length }, make);
  const sentence = (length: number) =>
    `${capitalise(several(length, () => ranked(VOCABULARY)).join(" "))}.`;
  const stock = () => random() < 0.1 ? 0 : between(1, 200);

  return Array.from({ length: count }, (_, index): GeneratedProduct => {
    const category = any(CATEGORIES);
    const noun = any(category.nouns);
    const qualities = new Set(several(between(1, 5), () => ranked(QUALITIES)));
    const sku = `${noun.slice(0, 3).toUpperCase()}-${String(index + 1).padStart(6, "0")}`;
    const wholePrice = Math.floor(3 * 150 ** random());
    const variations = SIZES.slice(0, random() < 0.05 ? between(2, 5) : 0).map((
      size,
      step,
    ) => ({
      size,
      sku: `${sku}-${size}`,
      price: `${wholePrice + 2 * step}.99`,
      stock: stock(),
    }));
    return {
      name: [ranked(NAMES), ...qualities, noun].map(capitalise).join(" "),
      sku,
      price: `${wholePrice}.99`,
      stock: variations.length > 0 ? variations.reduce((sum, one) => sum + one.stock, 0) : stock(),
      summary: sentence(between(8, 16)),
      description: several(between(5, 8), () => sentence(between(8, 15))).join(
        " ",
      ),
      category: [category.department, category.name],
      variations,
    };
  });
}
