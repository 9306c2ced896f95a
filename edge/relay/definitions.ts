import {
  CUSTOM_SKILL_LIMITS,
  type CustomSkillForm,
  deriveSkillId,
  SkillId,
} from "../../shared/custom-skills.ts";
import type { Edge } from "../edge.ts";
import { OutboundError } from "../outbound/mod.ts";
import { describeIssues, Refusal } from "../refusal.ts";
import type { StoredSkill } from "../sites/custom-skill.ts";
import type { ShopSite } from "../sites/site.ts";
import { visibleLine, visibleText } from "../text/visible.ts";
import { parseSchema } from "./schema.ts";
import { parseEndpoint } from "./scope.ts";

function checkedUrl({ outbound, config }: Edge, site: ShopSite, typed: string): string {
  const url = parseEndpoint(typed, site.shop.home, config.url);
  try {
    outbound.check(url);
  } catch (error) {
    throw error instanceof OutboundError ? new Refusal(400, "bad_endpoint", error.message) : error;
  }
  return url.href;
}

/** The skill that a form describes. `secret` is sealed, and is kept if the skill is relayed. */
export function fromForm(
  edge: Edge,
  site: ShopSite,
  form: CustomSkillForm,
  secret: string,
): StoredSkill {
  const id = SkillId.safeParse(form.skill_id || deriveSkillId(form.name));
  if (!id.success) throw new Refusal(400, "bad_id", `skill_id: ${describeIssues(id.error)}.`);
  return {
    id: id.data,
    name: visibleLine(form.name) || id.data,
    description: visibleText(form.description),
    schema: form.input_schema && parseSchema(form.input_schema),
    readOnly: form.read_only,
    endpoint: form.mode === "advertised"
      ? undefined
      : { kind: form.mode, url: checkedUrl(edge, site, form.endpoint), secret },
  };
}

export function toForm(skill: StoredSkill): CustomSkillForm {
  return {
    name: skill.name,
    skill_id: skill.id,
    description: skill.description,
    mode: skill.endpoint?.kind ?? "advertised",
    endpoint: skill.endpoint?.url ?? "",
    input_schema: skill.schema,
    read_only: skill.readOnly,
  };
}

export function findSkill(skills: StoredSkill[] | undefined, id: string): StoredSkill {
  const skill = skills?.find((stored) => stored.id === id);
  if (skill) return skill;
  throw new Refusal(404, "unknown_skill", `This site has no custom skill "${id}".`);
}

/** Gives them back, if a site may have all of these. */
export async function checkTogether(skills: StoredSkill[]): Promise<StoredSkill[]> {
  const { skills: most, totalBytes } = CUSTOM_SKILL_LIMITS;
  const twin = skills.find(({ id }, index) => skills.findIndex((one) => one.id === id) < index);
  if (twin) throw new Refusal(409, "id_taken", `Another custom skill is called "${twin.id}".`);
  if (skills.length > most) {
    throw new Refusal(400, "too_many", `A site can have ${most} custom skills. Delete one first.`);
  }
  // Slow to load, and needed only here.
  const { serialize } = await import("node:v8");
  // Measured as KV stores them. Health has room of its own, so that noting it never fails.
  const bytes = serialize(
    skills.map((skill) => ({ ...skill, endpoint: { ...skill.endpoint, health: undefined } })),
  ).length;
  if (bytes <= totalBytes) return skills;
  const rule =
    `A site's custom skills may take ${totalBytes} bytes, and these would take ${bytes}.`;
  throw new Refusal(400, "too_large", `${rule} Shorten a schema or a description.`);
}
