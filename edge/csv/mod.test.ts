import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { Listing } from "../../shared/product.ts";
import { readProductExport } from "./mod.ts";
import { MAX_BYTES } from "./table.ts";

const now = Date.parse("2027-01-10T12:00:00Z");

function read(file, options = {}) {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  return readProductExport(bytes, { currency: "EUR", now, ...options });
}

function fixture(language) {
  return readFileSync(new URL(`../../tests/fixtures/csv/${language}.csv`, import.meta.url), "utf8");
}

function refuses(file, code, message, options = {}) {
  assert.throws(() => read(file, options), { name: "CsvError", code, message });
}

function prices(...cells) {
  const file = stringify([["Name", "Regular price"], ...cells.map((cell) => ["Mug", cell])]);
  return read(file).listings.map(({ price }) => price);
}

const english = fixture("english");
const rows = parse(english);
const clean = read(english);
const [mug, press, tee, set, book] = clean.listings;

Deno.test("only what a shopper could find is listed", () => {
  assert.deepEqual(
    clean.listings.map(({ id, in_search, in_catalog }) => `${id} ${in_search} ${in_catalog}`),
    ["11 true true", "12 true false", "13 false true", "18 true true", "19 true true"],
  );
  assert.doesNotMatch(JSON.stringify(clean), /Secret|Unfinished|Unlisted/);
});

Deno.test("a simple product's columns all map", () => {
  const [kitchen, cups] = clean.categories;
  assert.deepEqual(cups, { id: cups.id, slug: "cups", name: "Cups", parent: kitchen.id });
  assert.deepEqual(JSON.parse(JSON.stringify(mug)), {
    id: "11",
    kind: "simple",
    sku: "MUG",
    gtin: "4006381333931",
    name: "Café Mug",
    summary: "Holds 350 ml",
    description: "One\nTwo",
    image: "https://shop.example/mug.jpg",
    price: "14.99",
    regular_price: "19.99",
    purchasable: true,
    stock: {
      status: "in_stock",
      count: { quantity: 12, pool: "11", backorders: false, shown: true },
      max_per_order: 1,
    },
    in_search: true,
    in_catalog: true,
    categories: [cups.id],
    brands: ["Studio"],
    tags: ["gift", "blue, dark"],
    attributes: [{ name: "Material", values: ["Stoneware"] }],
    options: [],
    variations: [],
    upsells: ["12"],
    cross_sells: ["13"],
    sales: 0,
    created: 0,
  });
  assert.deepEqual([press.stock.status, press.stock.count.quantity], ["backorder", -2]);
});

Deno.test("a variation without a count of its own shares its parent's", () => {
  assert.deepEqual(tee.options, [{ name: "Size", values: ["S", "M"] }]);
  assert.deepEqual(
    tee.variations.map(({ choices, stock }) => [choices, stock.status, stock.count.pool]),
    [[["S"], "in_stock", "13"], [["M"], "out_of_stock", "15"]],
  );
});

Deno.test("grouped and external products are bought on their own page", () => {
  assert.deepEqual([set.kind, set.price, set.price_max], ["on_site", "8", "14.99"]);
  assert.deepEqual([book.kind, book.url], ["on_site", "https://books.example/brewing"]);
});

Deno.test("only variations that a shopper could choose are listed", () => {
  const { listings: [cap, ...others] } = read(`
    ID,Type,Name,Published,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
    2,"variation, virtual",Before its parent,1,5,id:1,size,"s\\, short"
    1,variable,Cap,1,,,Size,"S\\, short, M, L"
    3,variation,Disabled,0,5,id:1,Size,M
    4,variation,Priceless,1,,id:1,Size,L
    5,variation,Withdrawn size,1,5,id:1,Size,XL
    6,variation,Left behind,1,5,,Size,M
    7,variable,Private,0,,,Size,M
    8,variation,Of a private product,1,5,id:7,Size,M`);
  assert.deepEqual(others, []);
  assert.deepEqual(cap.variations.map(({ id }) => id), ["2"]);
  assert.deepEqual(cap.options, [{ name: "Size", values: ["S, short"] }]);
});

Deno.test("a variation's attribute and value may be slugs, as for non-Latin attributes", () => {
  const file = (name, value) => `
    SKU,Name,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
    K,Kimono,,,Цвет,"Red, Тёмно синий"
    ,,5,K,${name},${value}`;
  const slug = encodeURIComponent("тёмно-синий");
  assert.deepEqual(read(file("pa_цвет", slug)).listings[0].variations[0].choices, ["Тёмно синий"]);
  refuses(file("pa_цвет", "%ff"), "invalid_value", /^Row 4.*"%ff".*row 3/);
  refuses(file("Size", "M"), "invalid_value", /^Row 4.*"Size".*row 3/);
});

Deno.test("a sale runs from its first moment to its last", () => {
  const priceAt = (time) => read(english, { now: Date.parse(time) }).listings[0].price;
  const times = ["2026-12-31T23:59:59Z", "2027-01-01", "2027-01-20T23:59:59Z", "2027-01-21"];
  assert.deepEqual(times.map(priceAt), ["19.99", "14.99", "14.99", "19.99"]);
});

Deno.test("dates are read as spreadsheets rewrite them, but never guessed", () => {
  const file = (...ends) =>
    `Name,Regular price,Sale price,Date sale price ends\n${
      ends.map((end) => `A,2,1,${end}\n`).join("")
    }`;
  const onSale = (...ends) => read(file(...ends)).listings[0].price === "1";
  for (const end of ["2027-01-10", "1.2.27", "1/13/2027 0:00", "2027-01-10 1:00 PM"]) {
    assert(onSale(end), end);
  }
  for (const end of ["2027-01-09", "09.01.2027 23:59", "2027-01-10T13:00:00+02:00"]) {
    assert(!onSale(end), end);
  }
  assert(onSale("01/02/2027", "13/02/2027"));
  assert(!onSale("01/02/2027", "02/13/2027"));
  refuses(file("01/02/2027"), "ambiguous_value", /Row 2.*"01\/02\/2027".*year first/);
  refuses(file("2027-02-30"), "invalid_value", /Row 2.*"2027-02-30"/);
});

Deno.test("exports in other languages equal the English one", () => {
  for (const language of ["french", "german", "spanish", "italian", "dutch"]) {
    assert.deepEqual(read(fixture(language)), clean, language);
  }
});

Deno.test("a file as people save it equals the clean one", () => {
  const [header, ...body] = rows;
  const files = {
    "byte-order mark": `\ufeff${english}`,
    "Windows lines": english.replaceAll("\n", "\r\n"),
    "old Mac lines": english.replaceAll("\n", "\r"),
    "tabs": stringify(rows, { delimiter: "\t" }),
    "a separator hint": `sep=;\n${stringify(rows, { delimiter: ";" })}`,
    "a title": `Name\n"Our" products, January\n\n${english}`,
    "empty rows": english.replaceAll("\n", "\n\n,,,\n"),
    "capitals": stringify([header.map((title) => title.toUpperCase()), ...body]),
    "padding": stringify(rows.map((row) => row.map((cell) => ` ${cell} `))),
    "other column order": stringify(rows.map((row) => row.toReversed())),
    "short rows": english.replace(/,+$/gm, ""),
    "joined exports": `${english}\ufeff${english}`,
    "parents by id": english.replaceAll(",TEE,,,,,,Size", ",id:13,,,,,,Size"),
    "whole numbers with a point": english.replace(/(?<=^|,)(\d+)(?=,)/gm, "$1.0"),
    "a grouped barcode": english.replace("4006381333931", "4 006 381 333 931"),
    "a typographic minus": english.replace(",-2,", ",−2,"),
    "words for flags": english.replace(",1,12,0,1,", ",TRUE,12,no,WAHR,"),
  };
  for (const [name, file] of Object.entries(files)) assert.deepEqual(read(file), clean, name);
});

Deno.test("attributes keep their numbered order wherever their columns are", () => {
  const { listings } = read("Attribute 2 name,Attribute 1 name,Name,Regular price\nB,A,Mug,1");
  assert.deepEqual(listings[0].attributes.map(({ name }) => name), ["A", "B"]);
});

Deno.test("the exporter's escapes are undone", () => {
  const { listings } = read("Name,SKU,Description,Regular price\n'+1 Mug,'tis,'- A\\nC:\\\\new,1");
  const { name, sku, description } = listings[0];
  assert.deepEqual([name, sku, description], ["+1 Mug", "'tis", "- A\nC:\\new"]);
});

Deno.test("without an ID column, ids survive reordering and repricing", () => {
  const ids = (lines) => read(`SKU,Name,Regular price\n${lines}`).listings.map(({ id }) => id);
  assert.deepEqual(ids("A,Mug,1\n,Cup,2"), ids(",Cup,3\na,Beaker,4").reverse());
  assert.equal(new Set(ids(",Cup,1\n,Cup,2\nCup,Cup,3")).size, 3);
  const [, , { variations }] = read(stringify(rows.map((row) => row.slice(1)))).listings;
  assert.deepEqual(variations.map(({ sku }) => sku), ["TEE-S", "TEE-M"]);
});

Deno.test("categories that share a name stay apart", () => {
  const { categories } = read('Name,Regular price,Categories\nA,1,"Tea > Sets, Café>Sets, TEA"');
  assert.deepEqual(categories.map(({ slug }) => slug), ["tea", "sets", "cafe", "sets-2"]);
});

Deno.test("a number with two meanings follows the rest of the file, or is refused", () => {
  assert.deepEqual(prices("1.234", "9.50"), ["1.234", "9.5"]);
  assert.deepEqual(prices("1.234", "9,50"), ["1234", "9.5"]);
  assert.deepEqual(prices("1,234", "0.125"), ["1234", "0.125"]);
  for (const others of [[], ["12"], ["9.50", "9,50"]]) {
    assert.throws(() => prices("1,234", ...others), {
      code: "ambiguous_value",
      message: /"1,234"/,
    });
  }
});

Deno.test("a price reads the same however a locale writes it", () => {
  const locales = fc.constantFrom("en-US", "en-IN", "de-DE", "de-CH", "fr-FR", "es-ES", "nl-NL");
  const styles = fc.constantFrom("decimal", "currency");
  fc.assert(
    fc.property(fc.nat(), locales, styles, (cents, locale, style) => {
      const options = { style, currency: "EUR", minimumFractionDigits: 2 };
      assert.deepEqual(prices((cents / 100).toLocaleString(locale, options)), [`${cents / 100}`]);
    }),
    { seed: 3, numRuns: 200 },
  );
});

Deno.test("the currency decides how amounts are written", () => {
  const { code, decimals, prefix } = read(english, { currency: "jpy" }).currency;
  assert.deepEqual([code, decimals, prefix], ["JPY", 0, "¥"]);
  refuses(english, "unknown_currency", /"EURO"/, { currency: "EURO" });
});

Deno.test("a fault in a row is named with its row, value and fix", () => {
  const faults = [
    ["19.99", "$19.99", "invalid_value", /^Row 2, column "Regular price": "\$19.99".*EUR/],
    ["19.99", "-1", "invalid_value", /^Row 2.*below zero/],
    ["19.99", "19,99", "malformed_csv", /^Row 2.*double quotes/],
    ["4006381333931", "4.00638E+12", "invalid_value", /^Row 2.*as text/],
    ["search", "secret", "invalid_value", /^Row 3.*"secret".*hidden/],
    ['"Lever Press"', "", "invalid_value", /^Row 3, column "Name"/],
    ['"Lever Press"', '"Lever Press', "malformed_csv", /^Row 3, column "Name".*never closed/],
    ["12,simple", "11,simple", "duplicate_product", /^Row 3.*"11" is also in row 2/],
    ["variable,TEE", "variable,SHIRT", "missing_parent", /^Row 5, column "Parent": "TEE"/],
    ["simple,PRESS", "simple,TEE", "ambiguous_value", /^Row 5.*rows 3 and 4/],
  ];
  for (const [right, wrong, code, message] of faults) {
    refuses(english.replace(right, wrong), code, message);
  }
  refuses('Title\n\nName,Regular price\n"Two\nlines",1\n\nB,x', "invalid_value", /^Row 6,/);
});

Deno.test("a file that is no usable export says why", () => {
  refuses(Uint8Array.of(0x43, 0x61, 0x66, 0xe9), "not_utf8", /CSV UTF-8/);
  refuses("", "missing_columns", /no header/);
  refuses("ID,Typ,Namn,Ordinarie pris\n1,simple,Mugg,5", "missing_columns", /"Name", "Regular/);
  refuses("Name,Published,Regular price\nMug,,1", "no_products", /Published/);
});

Deno.test("a full export is refused if an unknown translation could expose drafts", () => {
  const file = fixture("french").replace("Publié", "En ligne").replace("\n", ",x".repeat(9) + "\n");
  refuses(file, "missing_columns", /no column for "Published"\./);
});

Deno.test("a file past a limit is refused", () => {
  refuses(new Uint8Array(MAX_BYTES + 1), "too_large", /256 MB/);
  const attributes = Array.from({ length: 301 }, (_, index) => `Attribute ${index} name`);
  refuses(`Name,Regular price,${attributes}`, "too_large", /300 attributes/);
});

Deno.test("a damaged file gives valid listings or a CsvError, never a crash", () => {
  const damage = fc.constantFrom("", ",", '"', "\n", "-", ".", "9".repeat(20), "id:13", "\0");
  fc.assert(
    fc.property(fc.nat(english.length), fc.nat(5), damage, (at, length, text) => {
      try {
        Listing.array().parse(
          read(english.slice(0, at) + text + english.slice(at + length)).listings,
        );
      } catch (error) {
        assert.equal(error.name, "CsvError");
      }
    }),
    { seed: 3, numRuns: 200 },
  );
});

Deno.test("every row and link of the sample shop is used", () => {
  const sample = readFileSync(new URL("../cli/sample-shop.csv", import.meta.url), "utf8");
  const { listings } = read(sample);
  const records = parse(sample, { columns: true });
  assert.equal(
    listings.flatMap((listing) => [listing, ...listing.variations]).length,
    records.length,
  );
  assert.equal(
    listings.flatMap(({ upsells, cross_sells }) => [...upsells, ...cross_sells]).length,
    records.flatMap((row) => `${row.Upsells},${row["Cross-sells"]}`.match(/[^,]+/g) ?? []).length,
  );
});
