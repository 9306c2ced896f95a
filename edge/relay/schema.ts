import { z } from "zod";
import { CUSTOM_SKILL_LIMITS } from "../../shared/custom-skills.ts";
import { describeIssues, Refusal } from "../refusal.ts";
import { visibleText } from "../text/visible.ts";

export const MAX_SCHEMA_VALUES = 400;
const MAX_SCHEMA_DEPTH = 16;

/** Without references, a check costs at most the schema's values times the arguments' values. */
const MAX_WORK = 20_000;

const Type = z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]);
const Count = z.int().min(0);

const ADVICE =
  "Patterns, references, conditions and uniqueness are not checked; use enum, format, lengths and " +
  "ranges, and check the rest at the endpoint";

/** The keywords whose cost is bounded. A stranger's regular expression or reference is not. */
const Subschema: z.ZodType = z.lazy(() => Keywords);
const Keywords = z.strictObject({
  $schema: z.string(),
  $comment: z.string(),
  title: z.string(),
  description: z.string(),
  default: z.unknown(),
  examples: z.array(z.unknown()),
  deprecated: z.boolean(),
  type: z.union([Type, z.array(Type).min(1)], `must be among ${Type.options.join(", ")}`),
  enum: z.array(z.unknown()).min(1),
  const: z.unknown(),
  anyOf: z.array(Subschema).min(1),
  oneOf: z.array(Subschema).min(1),
  allOf: z.array(Subschema).min(1),
  properties: z.record(z.string(), Subschema),
  required: z.array(z.string()),
  additionalProperties: z.preprocess((value) => typeof value === "boolean" ? {} : value, Subschema),
  minProperties: Count,
  maxProperties: Count,
  items: Subschema,
  minItems: Count,
  maxItems: Count,
  minLength: Count,
  maxLength: Count,
  format: z.enum(["date", "time", "date-time", "duration", "email", "uuid"]),
  minimum: z.number(),
  maximum: z.number(),
  exclusiveMinimum: z.number(),
  exclusiveMaximum: z.number(),
  multipleOf: z.number().positive(),
}, {
  error: (issue) =>
    issue.code === "unrecognized_keys"
      ? `"${issue.keys[0]}" is not supported. ${ADVICE}`
      : undefined,
}).partial();

/** How many values some JSON holds, itself included, and how deep they lie. */
function measure(json: unknown): { values: number; depth: number } {
  const size = { values: 0, depth: -1 };
  for (let level = [json]; level.length > 0; size.depth++) {
    size.values += level.length;
    const entries = level.flatMap((item) =>
      typeof item === "object" ? Object.entries(item ?? {}) : []
    );
    // The validator escapes a name each time it meets it, so a long one counts for more.
    for (const [name] of entries) size.values += Math.floor(name.length / 32);
    level = entries.map(([, inner]) => inner);
  }
  return size;
}

function refuse(reason: string): Refusal {
  return new Refusal(400, "bad_schema", `Cannot use this schema: ${reason}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(visibleText(text));
  } catch (error) {
    throw refuse(`it is not JSON (${String(error)})`);
  }
}

/** The owner's JSON Schema as compact text, if it is safe to run. */
export function parseSchema(text: string): string {
  const value = parseJson(text);
  const { values, depth } = measure(value);
  if (values > MAX_SCHEMA_VALUES || depth > MAX_SCHEMA_DEPTH) {
    throw refuse(`it may hold ${MAX_SCHEMA_VALUES} values, nested ${MAX_SCHEMA_DEPTH} deep`);
  }
  const checked = Keywords.safeParse(value);
  if (!checked.success) throw refuse(describeIssues(checked.error));
  const { type = "object" } = checked.data;
  if (type !== "object") throw refuse(`its type must be "object", not "${type}"`);

  // Every accepted keyword is read as in JSON Schema 2020-12, whichever dialect was named.
  const compact = JSON.stringify(
    Object.assign({ type }, value),
    (key, inner) => key === "$schema" && typeof inner === "string" ? undefined : inner,
  );
  if (compact.includes('"__proto__":')) throw refuse('no property may be named "__proto__"');
  if (compact.length <= CUSTOM_SKILL_LIMITS.schema) return compact;
  throw refuse(`it has ${compact.length} characters, and may have ${CUSTOM_SKILL_LIMITS.schema}`);
}

/** What is wrong with the arguments under a schema that `parseSchema` gave, if anything. */
export async function findFault(schema: string, input: unknown): Promise<string | undefined> {
  const json = JSON.parse(schema);
  const most = Math.floor(MAX_WORK / measure(json).values);
  if (measure(input).values > most) return `They hold over ${most} values.`;
  // Most instances never need it.
  const { Validator } = await import("@cfworker/json-schema");
  const { errors } = new Validator(json, "2020-12").validate(input);
  return errors.slice(0, 5)
    .map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`.slice(0, 300))
    .join(" ") || undefined;
}
