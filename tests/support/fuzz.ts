import fc from "fast-check";
import { z } from "zod";

/** Set FUZZ_SEED and FUZZ_SCALE to look further than the suite does. */
export const runs = (count) => ({
  seed: Number(Deno.env.get("FUZZ_SEED") ?? 9),
  numRuns: count * Number(Deno.env.get("FUZZ_SCALE") ?? 1),
});

const AWKWARD_TEXT = [
  ...[
    "",
    " ",
    "\0",
    "\ud800",
    "\ufeff",
    "\r\n",
    "%",
    "%ff",
    "..",
    "*",
    '"',
    "\\",
    "<b>",
    "[a]",
    "{}",
  ],
  ...["__proto__", "constructor", "toString", "0", "-1", "1e999", "NaN", "9".repeat(400), "0.001"],
  ...["9999-99-99", "2026-01-01T00:00:00Z", "https://shop.example/hook", "http://[", "a@b.example"],
  ...["mug", "DECAF", "US", "USD", "語".repeat(3000), "a ".repeat(3000), "😀".repeat(40)],
];

export const text = fc.oneof(
  { arbitrary: fc.constantFrom(...AWKWARD_TEXT), weight: 3 },
  fc.constant("mug"),
  fc.string({ unit: "binary" }),
  fc.array(fc.constantFrom(...AWKWARD_TEXT), { maxLength: 4 }).map((parts) => parts.join("")),
);

const number = fc.oneof(
  fc.integer({ min: 1, max: 20 }),
  fc.constantFrom(0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, 1e21, 1e308, -1e308, 5e-324),
);

export const junk = fc.oneof(
  text,
  number,
  fc.jsonValue({ maxDepth: 3 }),
  fc.dictionary(text, text, { maxKeys: 3 }),
);

function shaped(schema, junkShare) {
  const inner = (part) => like(part ?? {}, junkShare);
  const choices = schema.anyOf ?? schema.oneOf ??
    (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (choices) return fc.oneof(...choices.map(inner));
  if (schema.enum || "const" in schema) return fc.constantFrom(...schema.enum ?? [schema.const]);
  switch (schema.type) {
    case "string":
      return schema.pattern && !/\(\?[=!<]|\\[pb]/.test(schema.pattern)
        ? fc.stringMatching(RegExp(schema.pattern))
        : text.map((value) => value.slice(0, schema.maxLength).padEnd(schema.minLength, "a"));
    case "integer":
    case "number":
      return number.map((n) => schema.type === "integer" ? Math.trunc(n) : n)
        .map((n) => Math.min(Math.max(n, schema.minimum ?? n), schema.maximum ?? Infinity));
    case "boolean":
      return fc.boolean();
    case "null":
      return fc.constant(null);
    case "array":
      return fc.array(inner(schema.items), {
        minLength: Math.min(schema.minItems ?? 0, 3),
        maxLength: 3,
      });
    case "object":
      if (!schema.properties) {
        return fc.dictionary(text, inner(schema.additionalProperties), { maxKeys: 3 });
      }
      return fc.record(
        Object.fromEntries(
          Object.entries(schema.properties).map(([name, part]) => [name, inner(part)]),
        ),
        { requiredKeys: schema.required ?? [] },
      );
    default:
      return junk;
  }
}

/**
 * Extreme values of a JSON Schema's shape, which get past validation to the code behind it. About
 * `junkShare` parts in a hundred are anything at all instead.
 */
export function like(schema, junkShare = 5) {
  return fc.oneof(
    { arbitrary: shaped(schema, junkShare), weight: 100 - junkShare },
    { arbitrary: junk, weight: junkShare },
  );
}

export const likeZod = (schema, junkShare?) =>
  like(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), junkShare);

/** Bodies that are no JSON, or too much of it. */
export const brokenBody = fc.oneof(
  text,
  fc.constantFrom(
    "[".repeat(50_000),
    "[".repeat(20_000) + "]".repeat(20_000),
    `${'{"a":'.repeat(8000)}1${"}".repeat(8000)}`,
    `"${"x".repeat(300_000)}"`,
    '{"__proto__":{"id":1},"days":1e999}',
  ),
);
