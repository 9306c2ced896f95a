import { z } from "zod";
import { Problem } from "./admin.ts";

export const CUSTOM_SKILL_LIMITS = {
  skills: 10,
  /** For all of a site's skills together, which share one stored value with the rest of the site. */
  totalBytes: 15_000,
  name: 80,
  description: 500,
  endpoint: 300,
  /** Characters of JSON, not counting the spaces that lay it out. */
  schema: 4000,
} as const;

export const BUILT_IN_SKILL_IDS: readonly string[] = [
  "browse_catalog",
  "check_availability",
  "place_order",
  "order_status",
  "track_shipment",
  "request_refund",
  "recommend",
  "get_product",
  "quote_cart",
  "get_store_info",
];

/** The id to suggest for a name. It is empty where the name has no Latin letter. */
export function deriveSkillId(name: string): string {
  return name.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "")
    .replace(/[^a-z0-9]+/g, "_").replace(/^[^a-z]+/, "").slice(0, 64).replace(/_$/, "");
}

export const SkillId = z.string().trim()
  .regex(
    /^[a-z][a-z0-9_]{0,63}$/,
    "must be a lowercase letter, then up to 63 lowercase letters, digits or underscores",
  )
  .refine((id) => !BUILT_IN_SKILL_IDS.includes(id), {
    error: ({ input }) => `"${input}" is the name of a built-in skill`,
  });

/** What the owner fills in. JSON travels as text, since PHP would turn `{}` into `[]`. */
export const CustomSkillForm = z.object({
  name: z.string().trim().min(1).max(CUSTOM_SKILL_LIMITS.name),
  /** Derived from the name when empty. */
  skill_id: z.string().trim().default(""),
  description: z.string().trim().max(CUSTOM_SKILL_LIMITS.description).default(""),
  mode: z.enum(["advertised", "webhook", "mcp"]),
  /** Ignored for an advertised skill. */
  endpoint: z.string().trim().max(CUSTOM_SKILL_LIMITS.endpoint).default(""),
  /** A JSON Schema for the arguments. When empty, any object is accepted. */
  input_schema: z.string().trim().default(""),
  read_only: z.boolean().default(false),
});
export type CustomSkillForm = z.infer<typeof CustomSkillForm>;

/** The owner's latest test call, which is kept for ten minutes. */
export const TestCall = z.discriminatedUnion("state", [
  z.object({ state: z.literal("running") }),
  /** `output` is the JSON that an agent would get, cut short if it is `truncated`. */
  z.object({ state: z.literal("ok"), output: z.string(), truncated: z.boolean() }),
  z.object({ state: z.literal("failed"), problem: Problem }),
]);
export type TestCall = z.infer<typeof TestCall>;

export const CustomSkill = CustomSkillForm.extend({
  state: z.enum(["live", "checking", "unreachable", "off", "paused", "coming_soon"]),
  /** Why the endpoint is unreachable. */
  problem: Problem.optional(),
  test: TestCall.optional(),
});
export type CustomSkill = z.infer<typeof CustomSkill>;

/** What every custom-skill route answers. Poll while a skill is checking or a test is running. */
export const CustomSkillList = z.object({
  skills: z.array(CustomSkill),
  /** Only in the answer to the request that made it. */
  secret: z.string().optional(),
});
export type CustomSkillList = z.infer<typeof CustomSkillList>;

export const CreateRequest = z.object({ skill: CustomSkillForm });
export type CreateRequest = z.input<typeof CreateRequest>;

/** For delete, rotate and probe. */
export const SkillRequest = z.object({ id: z.string().max(64) });
export type SkillRequest = z.input<typeof SkillRequest>;

/** `id` is the id that the skill has now; the form may give it another. */
export const UpdateRequest = SkillRequest.extend({ skill: CustomSkillForm });
export type UpdateRequest = z.input<typeof UpdateRequest>;

export const TestRequest = SkillRequest.extend({ arguments: z.string().trim().default("") });
export type TestRequest = z.input<typeof TestRequest>;
