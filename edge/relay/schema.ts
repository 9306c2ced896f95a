import { z } from "zod";
import { CUSTOM_SKILL_LIMITS } from "../../shared/custom-skills.ts";
import { describeIssues, Refusal } from "../refusal.ts";
import { visibleText } from "../text/visible.ts";

/** Without references, checking costs at most the product of these two. */
export const MAX_SCHEMA_VALUES = 400;
export const MAX_ARGUMENT_VALUES = 1000;

const MAX_SCHEMA_DEPTH = 16;
const MAX_UNIQUE_ITEMS = 100;

const Type = z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]);
const Count = z.int().min(0);

const ADVICE = "Patterns, references and conditions are not run; use enum, format, lengths and " +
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
  uniqueItems: z.boolean(),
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
}).partial().refine(
  ({ uniqueItems, maxItems = Infinity }) => !uniqueItems || maxItems <= MAX_UNIQUE_ITEMS,
  `uniqueItems needs a maxItems of ${MAX_UNIQUE_ITEMS} or less`,
);

/** Whether a JSON value holds no more than `values` values, in no more than `levels` levels. */
function fits(value: unknown, values: number, levels = values): boolean {
  let level = [value];
  for (let depth = 0, seen = 0; level.length > 0; depth++) {
    seen += level.length;
    if (seen > values || depth > levels) return false;
    level = level.flatMap((item) => typeof item === "object" && item ? Object.values(item) : []);
  }
  return true;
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
  if (!fits(value, MAX_SCHEMA_VALUES, MAX_SCHEMA_DEPTH)) {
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
  if (!fits(input, MAX_ARGUMENT_VALUES)) return `They hold over ${MAX_ARGUMENT_VALUES} values.`;
  // Most instances never need it.
  const { Validator } = await import("@cfworker/json-schema");
  const { errors } = new Validator(JSON.parse(schema), "2020-12").validate(input);
  return errors.slice(0, 5)
    .map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`.slice(0, 300))
    .join(" ") || undefined;
}
