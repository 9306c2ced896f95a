import fc from "fast-check";
import { Buffer } from "node:buffer";

/** Goes out as the byte 0xFF, which no UTF-8 holds. */
const BAD_BYTE = "\uf8ff";

const nested = (depth) => depth ? [nested(depth - 1)] : "mug";

/** What PHP is apt to coerce, overflow or choke on. None is an address that could be contacted. */
const AWKWARD = [
  ...[undefined, null, true, false, 0, -1, 0.5, 2 ** 31, 2 ** 53, 1e19, -1e308],
  JSON.rawJSON("1e999"),
  JSON.rawJSON("9223372036854775807"),
  ...["", " ", "0", "-1", "1\n", "1e999", "1,2", "0.001", "9".repeat(400), "mug", "mug\n"],
  ...["\0", "a\0b", BAD_BYTE, `mug${BAD_BYTE}`, "\ud800", "😀", "\r\nx: y", "%s%d", "'\"\\", "/(["],
  ...["<script>", "語".repeat(400), "x".repeat(100_000)],
  ...[[], [[]], ["mug"], [null], [1], {}, { mug: {} }, { "mug\n": true }, { 7: "mug" }],
  ...[nested(30), nested(70), nested(600), Array(900).fill("1")],
];

/** The way to each part of a value, itself first. */
function pathsIn(value) {
  const parts = value && typeof value === "object" ? Object.entries(value) : [];
  return [[], ...parts.flatMap(([key, part]) => pathsIn(part).map((path) => [key, ...path]))];
}

function replaced(value, [key, ...rest], part) {
  if (key === undefined) return part;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  return Object.assign(copy, { [key]: replaced(copy[key], rest, part) });
}

/**
 * A good input with one part left out, or replaced by an awkward value or one of `tempting`. All
 * the rest is right, so the request gets as far as the code that reads that part.
 */
export function spoiled(example, tempting) {
  const part = fc.oneof(
    { arbitrary: fc.constantFrom(...AWKWARD), weight: 7 },
    fc.constantFrom(...tempting),
  );
  return fc.noBias(fc.tuple(fc.constantFrom(...pathsIn(example)), part)).map(([path, part]) => ({
    input: replaced(example, path, part),
    change: `${path.join(".")} = ${JSON.stringify(part)?.slice(0, 40)}`,
  }));
}

function withBadBytes(text) {
  const bytes = Buffer.from(text).toString("latin1");
  return bytes.replaceAll(Buffer.from(BAD_BYTE).toString("latin1"), "\xff");
}

export const asJson = (value) => Buffer.from(withBadBytes(JSON.stringify(value) ?? ""), "latin1");

export const asHeader = (value) =>
  withBadBytes(typeof value === "string" ? value : JSON.stringify(value) ?? "")
    .replace(/[\0\r\n]/g, "").slice(0, 4000);

const escaped = (text) =>
  encodeURIComponent(text.toWellFormed()).replaceAll(encodeURIComponent(BAD_BYTE), "%FF");

function fieldsOf(value, name) {
  if (value === undefined) return [];
  if (JSON.isRawJSON(value)) return [`${name}=${value.rawJSON}`];
  if (value === null || typeof value !== "object") return [`${name}=${escaped(`${value ?? ""}`)}`];
  return Object.entries(value).flatMap(([key, part]) =>
    fieldsOf(part, name ? `${name}[${escaped(key)}]` : escaped(key))
  );
}

/** A query, a form or cookies, with the brackets that PHP turns into arrays. */
export const asFields = (value, separator = "&") => fieldsOf(value, "").join(separator);

/** Cut, as nginx refuses a long address, and a long redirect from WordPress to the same one. */
export const asQuery = (value, separator?) => asFields(value, separator).slice(0, 3000);
