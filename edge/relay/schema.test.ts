import assert from "node:assert/strict";
import { findFault, MAX_SCHEMA_VALUES, parseSchema } from "./schema.ts";

const withField = (field: object) => JSON.stringify({ properties: { a: field } });

Deno.test("a schema is stored compact, as an object's, whatever dialect it names", () => {
  const typed =
    '\ufeff{\r\n "$schema": "http://json-schema.org/draft-07/schema#", "properties": {} }';
  assert.equal(parseSchema(typed), '{"type":"object","properties":{}}');
});

Deno.test("a schema that is wrong, or could stall the edge, is refused with the cause", () => {
  const cases: [string, RegExp][] = [
    ["{type: object}", /not JSON/],
    ["[]", /expected object/],
    ['{"type":"string"}', /must be "object"/],
    [withField({ type: "text" }), /properties\.a\.type/],
    [withField({ pattern: "^(a+)+$" }), /properties\.a: "pattern" is not supported/],
    [withField({ additionalProperties: { patternProperties: {} } }), /"patternProperties"/],
    [withField({ anyOf: [{ $ref: "#" }] }), /"\$ref" is not supported/],
    [withField({ format: "url" }), /properties\.a\.format/],
    [withField({ uniqueItems: true }), /"uniqueItems" is not supported/],
    ['{"properties":{"__proto__":{"pattern":"a"}}}', /__proto__/],
    ['{"items":'.repeat(20_000) + "{}" + "}".repeat(20_000), /nested 16 deep/],
    [withField({ enum: Array(MAX_SCHEMA_VALUES).fill(1) }), /400 values/],
    [withField({ description: "x".repeat(4000) }), /may have 4000/],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => parseSchema(text), { code: "bad_schema", message });
  }
});

Deno.test("arguments are checked, up to a stated size", async () => {
  const schema = parseSchema(withField({ items: { type: "string", format: "date" } }));
  const dates = (length: number) => ({ a: Array(length).fill("2028-02-29") });
  // The schema holds 7 values, so the arguments may hold a seventh of 20,000.
  assert.equal(await findFault(schema, dates(2855)), undefined);
  assert.match(await findFault(schema, dates(2856)) ?? "", /over 2857 values/);
  assert.match(await findFault(schema, { ["/".repeat(32 * 2857)]: 1 }) ?? "", /over 2857/);
  assert.match(await findFault(schema, { a: ["2027-02-29"] }) ?? "", /#\/a\/0: .*date/);
});
