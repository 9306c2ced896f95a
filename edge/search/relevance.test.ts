/** A small model-labelled suite. It guards each principle of matching and ranking. */
import assert from "node:assert/strict";
import type { Product } from "../../shared/product.ts";
import { idsFound, indexOf, product, variation } from "./fixtures.ts";

const categories = ["Sofas", "Coffee Tables & End Tables", "Bedding", "Mugs", "Lamps"]
  .map((name) => ({ id: name, name, slug: name.toLowerCase() }));

const index = await indexOf([
  product("sofa", "Harlow 84'' Velvet Rolled Arm Sofa with Reversible Cushions", {
    categories: ["Sofas"],
  }),
  product("sofa-cover", "Stretch Sofa Cover"),
  product("sofa-legs", "Oak Legs for Sofa"),
  product("loveseat", "Ames Linen Loveseat", { categories: ["Sofas"] }),
  product("coffee-table", "Oak Coffee Table with Storage", {
    categories: ["Coffee Tables & End Tables"],
  }),
  product("dining-table", "Dining Table, Coffee Finish"),
  product("table-lamp", "Brass Table Lamp", { categories: ["Lamps"], brands: ["Lumo"] }),
  product("lumo-bulb", "Lumo Bulb 60W"),
  product("bed", "Queen Platform Bed"),
  product("bedding", "Queen Cotton Bedding", { categories: ["Bedding"] }),
  product("bookshelf", "Ladder Bookshelf"),
  product("night-stand", "Pine Night Stand"),
  product("rug", "Faux Fur Area Rug 5' x 8'"),
  product("small-rug", "Jute Area Rug 3' x 5'", { description: "Comes in 8 colours." }),
  product("oven", "Built-in Oven"),
  product("oven-glove", "Oven Glove"),
  product("stud", "2 in. x 4 in. x 8 ft. Pine Stud"),
  product("board", "Pine Board 4x2"),
  product("pipe", '1/2" Copper Pipe'),
  product("mug-12", "Blue Stoneware Mug 12oz", {
    categories: ["Mugs"],
    description: "Dishwasher safe.",
  }),
  product("mug-16", "Travel Mug, 16 ounces", { categories: ["Mugs"], tags: ["insulated"] }),
  product("flask", "Flask 1,5 L", { attributes: [{ name: "Material", values: ["Titanium"] }] }),
  product("jug", "Krug 1.000 ml"),
  product("knife", "Chef's Knife", { gtin: "0012345678905" }),
  product("soda", "Soda Maker™ Portable"),
  product("tee", "Men's T-Shirt"),
  product("sweatshirt", "Crew Sweatshirt"),
  product("hoodie", "Zip Hoodie", {
    sku: "HD-100",
    options: [{ name: "Colour", values: ["Blue", "Mauve"] }],
    variations: [
      variation("hoodie-blue", "Blue", { sku: "HD-100-B", gtin: "4006381333931" }),
      variation("hoodie-mauve", "Mauve", { offered: false }),
    ],
  }),
  product("red-hoodie", "Red Hoodie"),
  product("hanger", "HD 100 Hanger", { sku: "HD100" }),
  product("bedside", "Bedside Table"),
  product("mirror", "Mirror 60 x 90 cm"),
  product("screwdriver", "Screwdriver"),
  product("ladder", "Step Ladder"),
  product("melon", "Watermelon"),
  product("cat-food", "Dry Food for Cats"),
  product("dog-food", "Dog Food"),
  product("pan", "Red Pan", { description: "Tap it to see the print." }),
  product("creme", "Crème brûlée à l'érable"),
  product("the", "Thé vert"),
  product("savon", "Savon vert"),
  product("tasse", "Große Kaffeetasse"),
  product("filter", "Filter für Kaffee"),
  product("chaynik", "Чайник электрический"),
  product("cup-zh", "红色陶瓷咖啡杯"),
  product("torch-zh", "手电筒"),
  product("tea-zh", "有机绿茶"),
  product("sweater-ja", "赤いウールセーター"),
  product("heater-ja", "電気ヒーター"),
  product("shirt-th", "เสื้อยืดผ้าฝ้ายสีขาว"),
  product("shoes-th", "รองเท้าวิ่ง"),
  product("bag-ko", "가죽가방"),
], categories);

/** Each query, and how its results must begin. */
const BEGINS: Record<string, Record<string, string[]>> = {
  "words in any order": { "table coffee oak": ["coffee-table"], "hoodie blue": ["hoodie"] },
  "plurals and stems": {
    "knives": ["knife"],
    "lamps": ["table-lamp"],
    "bookshelves": ["bookshelf"],
  },
  "a word's own form first": { "queen bed": ["bed"], "queen bedding": ["bedding"] },
  "typos": {
    "blue hodie": ["hoodie"],
    "lmap": ["table-lamp"],
    "sweatshrit": ["sweatshirt"],
    "stonewear": ["mug-12"],
    "чайнек": ["chaynik"],
  },
  "a typo in a short word, beside a word that it goes with": {
    "cat fod": ["cat-food"],
    "fiod for dogs": ["dog-food"],
    "platform bde": ["bed"],
  },
  "synonyms, after the word itself": {
    "carpet": ["small-rug", "rug"],
    "bedside table": ["bedside", "night-stand"],
    "tee": ["tee"],
  },
  "parts of words": { "sweat": ["sweatshirt"], "tasse": ["tasse"], "melon": ["melon"] },
  "accents, case and width": {
    "CREME BRULEE": ["creme"],
    "erable": ["creme"],
    "grosse": ["tasse"],
    "thé vert": ["the"],
    "ｆｌａｓｋ": ["flask"],
    "maker": ["soda"],
    "fur": ["rug"],
  },
  "split and joined words": {
    "book shelf": ["bookshelf"],
    "nightstand": ["night-stand"],
    "mens tshirt": ["tee"],
    "t shirt": ["tee"],
    "screw driver": ["screwdriver"],
    "stepladders": ["ladder"],
  },
  "sizes and units": {
    "12 oz mug": ["mug-12"],
    "16oz mug": ["mug-16"],
    "12 fl oz": ["mug-12"],
    "2x4": ["stud"],
    "2 x 4": ["stud"],
    "5x8 rug": ["rug"],
    "1.50 litre": ["flask"],
    "1000ml": ["jug"],
    "½ inch pipe": ["pipe"],
    "0.5 inch": ["pipe"],
    "600mm": ["mirror"],
    "0.9 m": ["mirror"],
    "84 inch sofa": ["sofa"],
    "60 watt": ["lumo-bulb"],
  },
  "codes, the exact SKU first": {
    " hd-100 ": ["hoodie", "hanger"],
    "HD100": ["hanger", "hoodie"],
    "HD-100-B": ["hoodie"],
    "4006381333931": ["hoodie"],
    "012345678905": ["knife"],
    "price of HD-100-B": ["hoodie"],
  },
  "other fields, below names": {
    "lumo": ["lumo-bulb", "table-lamp"],
    "insulated": ["mug-16"],
    "titanium": ["flask"],
    "dishwasher": ["mug-12"],
  },
  "the thing before its accessories": {
    "sofa": ["sofa"],
    "sofa cover": ["sofa-cover"],
    "oven": ["oven", "oven-glove"],
    "legs for sofa": ["sofa-legs"],
  },
  "adjacent words": { "coffee table": ["coffee-table", "dining-table"] },
  "partial matches after full ones": { "blue hoodie": ["hoodie", "red-hoodie"] },
  "words that match nothing": {
    "zanzibar velvet sofa": ["sofa"],
    "I am looking for a nice table lamp": ["table-lamp"],
  },
  "search syntax as text": {
    '"table" AND (lamp* OR -brass)': ["table-lamp"],
    "flask:^": ["flask"],
  },
};

/** Each query, and all that it may find. */
const FINDS: Record<string, Record<string, string[]>> = {
  "scripts without spaces": {
    "咖啡杯": ["cup-zh"],
    "咖啡杯红色": ["cup-zh"],
    "杯子": ["cup-zh"],
    "红色杯子": ["cup-zh"],
    "电子": [],
    "茶": ["tea-zh"],
    "セーター": ["sweater-ja"],
    "赤いセーター": ["sweater-ja"],
    "ｾｰﾀｰ": ["sweater-ja"],
    "เสื้อสีขาว": ["shirt-th"],
    "รองเท้า": ["shoes-th"],
    "가방": ["bag-ko"],
  },
  "no noise": {
    "helicopter": [],
    "blue spaceship": [],
    "insurance for the car": [],
    "sodo": [],
    "fod": [],
    "velvet fod": [],
    "red pen": [],
    "skirt": [],
    "skirts": [],
    "printer": [],
    "faucet": [],
    "***": [],
    "mauve": [],
    "HD-999-Z": [],
    "飞机": [],
    "blue hoodie": ["hoodie", "red-hoodie"],
  },
};

for (const [principle, cases] of Object.entries(BEGINS)) {
  Deno.test(`relevance: ${principle}`, () => {
    const found = Object.entries(cases)
      .map(([query, { length }]) => [query, idsFound(index, { query, limit: length })]);
    assert.deepEqual(Object.fromEntries(found), cases);
  });
}

for (const [principle, cases] of Object.entries(FINDS)) {
  Deno.test(`relevance: ${principle}`, () => {
    const found = Object.keys(cases).map((query) => [query, idsFound(index, { query })]);
    assert.deepEqual(Object.fromEntries(found), cases);
  });
}

Deno.test("a rare word is corrected only if no product goes by it", async () => {
  const towels = Array.from({ length: 30 }, (_, at) => product(`${at + 1}`, "Beach Towel"));
  const named = await indexOf([...towels, product("bench", "Bench")]);
  assert.deepEqual(idsFound(named, { query: "bench" }), ["bench"]);
  const mentioned = await indexOf([
    ...towels,
    product("x", "Hook", { description: "For a towle" }),
  ]);
  assert.equal(mentioned.search({ query: "towle", limit: 1 }).total, 31);
});

Deno.test("the end of a word matches only in a compound", async () => {
  assert.deepEqual(
    idsFound(await indexOf([product("1", "Adjustable Lamp")]), { query: "table" }),
    [],
  );
});

/** For each language, a description in it, and queries with all the names that they find. */
const ABROAD: Record<string, [string, Record<string, string[]>]> = {
  Spanish: ["Es muy útil por su tamaño", {
    "lapices": ["Lápices", "Lápiz"],
    "luz": ["Luces"],
    "flores": ["Flor"],
  }],
  French: ["Une idée pour vous et votre maison, qui dure", {
    "chevaux": ["Cheval"],
    "jeu": ["Jeux"],
  }],
  Italian: ["Questo è un regalo che piace anche a ogni bambino", {
    "giacche": ["Giacca"],
    "libro": ["Libri"],
  }],
  Portuguese: ["Uma peça que você quer em sua casa", {
    "botões": ["Botão"],
    "anéis": ["Anel"],
    "batom": ["Batons"],
  }],
  German: ["Ist auf Lager und wird auch verpackt", {
    "tasse": ["Tasse", "Kaffeetasse", "Teetassen"],
    "bücher": ["Kochbuch"],
    "stuehle": ["Stuhl"],
    "eis": ["Eis"],
    "reis": ["Reis"],
    "led": ["LED"],
    "leder": ["Leder"],
  }],
  Dutch: ["Deze is ook mooi en wordt niet vies", {
    "dozen": ["Doos"],
    "fles": ["Flessen"],
    "tafels": ["Eettafel"],
  }],
  Swedish: ["Mjuk och lätt att tvätta, som ett moln", {
    "stolar": ["Barnstol"],
    "kopp": ["Kaffekopp"],
  }],
};

for (const [language, [description, cases]] of Object.entries(ABROAD)) {
  Deno.test(`relevance: plurals and compounds in ${language}`, async () => {
    const names = Object.values(cases).flat();
    const index = await indexOf(names.map((name) => product(name, name, { description })));
    for (const [query, [first, ...rest]] of Object.entries(cases)) {
      const [best, ...others] = idsFound(index, { query });
      assert.deepEqual([best, others.sort()], [first, rest], query);
    }
  });
}

Deno.test("a catalog that shows no language gets only the rules that English cannot mistake", async () => {
  const names = ["Lápiz", "Kaffeetasse", "MIT Mug", "MIT Print", "Portable MIT Rack"];
  const index = await indexOf(names.map((name) => product(name, name)));
  assert.deepEqual(
    ["lapices", "tasse", "printer", "table"].map((query) => idsFound(index, { query })),
    [["Lápiz"], ["Kaffeetasse"], [], []],
  );
});

/** Each query finds just these names, in this order. A product is a name, or that and its details. */
async function assertFinds(
  products: (string | [string, Partial<Product>])[],
  cases: Record<string, string[]>,
) {
  const index = await indexOf(
    products.map((one) => typeof one === "string" ? product(one, one) : product(one[0], ...one)),
    [{ id: "rugs", name: "Rugs", slug: "rugs" }],
  );
  const found = Object.keys(cases).map((query) => [query, idsFound(index, { query })]);
  assert.deepEqual(Object.fromEntries(found), cases);
}

const LOOKALIKES = [
  "Comfort Fit Jeans",
  "Comfortable Walking Shoes",
  "Everyday Comfort",
  "Draped Midi Dress",
  "Rugged Phone Case",
  "Tablet Sleeve Rugged",
  "Jumper Cables",
  "Tap Shoes",
  "Golf Tees",
  "Waist Trainer",
  "Kitchen Blow Torch",
  "Bluetooth Speakers",
];

Deno.test("a synonym does not find another sense of a word, or another word with its stem", () => {
  const queries =
    "duvet,king duvet,comforter,carpet,curtains,sweater,faucet,t-shirt,sneakers,flashlight";
  return assertFinds(
    LOOKALIKES,
    Object.fromEntries(queries.split(",").map((query) => [query, []])),
  );
});

Deno.test("a word in another sense, or with the same stem, has no synonyms", () => {
  const queries = "comfortable chair,comfort,rugged,draped,jumper cables,golf tees,waist trainer";
  return assertFinds(
    ["Down Duvet", "Wool Carpet", "Linen Curtains", "Wool Sweater", "T-Shirt", "Canvas Sneakers"],
    Object.fromEntries(queries.split(",").map((query) => [query, []])),
  );
});

Deno.test("a synonym finds what a product is, or what it is made of", () =>
  assertFinds([
    ...LOOKALIKES,
    "Down Comforter",
    ["Kilim", { categories: ["rugs"] }],
    "Aran Jumper",
    "Graphic Tee",
    "Mixer Tap",
    "Canvas Sneakers",
    "Diaper Bag",
    "Bamboo Diapers",
    "Wooden Spoon",
  ], {
    "duvets": ["Down Comforter"],
    "carpet": ["Kilim"],
    "sweater": ["Aran Jumper"],
    "t-shirts": ["Graphic Tee"],
    "tshirt": ["Graphic Tee"],
    "faucet": ["Mixer Tap"],
    "trainers": ["Waist Trainer", "Canvas Sneakers"],
    "nappies": ["Bamboo Diapers"],
    "nappy bag": ["Diaper Bag", "Bamboo Diapers"],
    "wood": ["Wooden Spoon"],
  }));

Deno.test("borrowed words and one foreign product do not make an English shop foreign", async () => {
  const shops: Parameters<typeof assertFinds>[0][] = [
    ["Dog Harness", "Cat Harness", "The OG Leash", "The OG Collar", "Fran Bed", "Fran Blanket"],
    ["Rose", "Oud", "Iris"].map((name) => [`${name} Eau de Parfum`, { description: "Est. 1998" }]),
    ["Penne alla Vodka", "Prosciutto di Parma", "Olio da Tavola", "Torta della Nonna"]
      .flatMap((name) => [name, `Organic ${name}`]),
    ["Pico de Gallo", "El Paso Salsa", "Chili con Carne", "Del Mar Beans"]
      .flatMap((name) => [name, `Organic ${name}`]),
    [["Faust", { description: "Ist auf Lager und wird auch verpackt, oder nicht" }]],
  ];
  for (const shop of shops) {
    await assertFinds(
      [...shop, "Portable Bowl", "Wool Cape", "Pine Shelf", "Tomato Paste"],
      { table: [], cap: [], pin: [], pasta: [] },
    );
  }
});

Deno.test("a measure as it is written ranks before the same in another unit", async () => {
  const tape = "3M Blue Masking Tape for Walls, Trim, Glass and Metal";
  const index = await indexOf([
    ...[tape, "Cord 300 cm", "Hose 3 metres"].map((name) => product(name, name)),
    product("Hooks", "Hooks", { brands: ["3M"] }),
  ]);
  const first = (query: string, limit: number) => idsFound(index, { query, limit });
  assert.deepEqual(first("3m", 2), [tape, "Hooks"]);
  assert.deepEqual(first("300cm", 1), ["Cord 300 cm"]);
  assert.deepEqual(first("3 metres", 1), ["Hose 3 metres"]);
  assert.deepEqual(first("3m cord", 1), ["Cord 300 cm"]);
});

Deno.test("neighbours and word forms that only share a stem are told apart", async () => {
  const names = [
    "Cotton Tent",
    "Large Round Cotton Table",
    "Coffee Table",
    "Black Quilt",
    "Quilted Vest",
  ];
  const index = await indexOf(names.map((name) => product(name, name)));
  assert.deepEqual(idsFound(index, { query: "cotton table", limit: 1 }), [
    "Large Round Cotton Table",
  ]);
  assert.deepEqual(idsFound(index, { query: "coffeetables" }), ["Coffee Table"]);
  assert.deepEqual(idsFound(index, { query: "quilted" }), ["Quilted Vest", "Black Quilt"]);
});

Deno.test("a sentence finds the thing that it is about", async () => {
  const names = [
    "Wool Blanket",
    "Desk Lamp",
    "Wine Glass",
    "Bottle 750 ml",
    "Bottle 1 L",
    "りんご",
    "القهوة",
  ];
  const index = await indexOf(names.map((name) => product(name, name)));
  for (
    const [query, name] of Object.entries({
      "I am looking for a warm blanket for my grandmother": "Wool Blanket",
      "lamp under $50": "Desk Lamp",
      "best lamp for a home office": "Desk Lamp",
      "1000ml bottle": "Bottle 1 L",
      "リンゴ": "りんご",
      "قهوة": "القهوة",
    })
  ) assert.deepEqual(idsFound(index, { query, limit: 1 }), [name], query);
  const need = "something to keep me warm like a blanket";
  assert.deepEqual(idsFound(index, { query: need, isDescription: true }), ["Wool Blanket"]);
});

Deno.test("a quality is not the thing that it is named after, nor a toaster a coaster", async () => {
  const chair = "Garnet Small Black Polished Quilted Chair";
  const index = await indexOf([
    product("quilt", "Large Quilt", { categories: ["q"], description: "Quilted by hand." }),
    product("chair", chair),
    product("coaster", "Cork Coaster"),
  ], [{ id: "q", name: "Quilts", slug: "quilts" }]);
  const found = ["quilted", "quilt", "toaster"].map((query) => idsFound(index, { query }));
  assert.deepEqual(found, [["chair", "quilt"], ["quilt", "chair"], []]);
});
