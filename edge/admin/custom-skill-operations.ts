import {
  CreateRequest,
  type CustomSkillList,
  SkillRequest,
  TestRequest,
  UpdateRequest,
} from "../../shared/custom-skills.ts";
import type { Edge } from "../edge.ts";
import { parseOrRefuse, Refusal } from "../refusal.ts";
import { checkTogether, findSkill, fromForm, toForm } from "../relay/definitions.ts";
import { mintSecret } from "../relay/signature.ts";
import { stateOf } from "../relay/skills.ts";
import { forgetTest, readTest, startTest } from "../relay/test-call.ts";
import { tendCustomSkills } from "../relay/upkeep.ts";
import type { Endpoint, StoredSkill } from "../sites/custom-skill.ts";
import { isServed, type ShopSite, type Site } from "../sites/site.ts";
import { type AdminOperation, unverified } from "./operation.ts";

/** Reading the list also starts the probes that are due, and waits for none. */
async function list(edge: Edge, site: Site, secret?: string): Promise<CustomSkillList> {
  void tendCustomSkills(edge, site);
  const skills = (site.customSkills ?? []).map(async (skill) => ({
    ...toForm(skill),
    state: stateOf(skill, site),
    problem: skill.endpoint?.health?.problem,
    test: await readTest(edge, site.key, skill.id),
  }));
  return { skills: await Promise.all(skills), secret };
}

function requireProof({ clock }: Edge, site: Site): void {
  if (!isServed(site, clock())) throw unverified();
}

type Change = (
  skills: StoredSkill[],
  commit: Deno.AtomicOperation,
) => StoredSkill[] | Promise<StoredSkill[]>;

async function change(edge: Edge, site: ShopSite, apply: Change): Promise<Site> {
  requireProof(edge, site);
  return await edge.sites.update(site.key, async (current, commit) => {
    const customSkills = await apply(current.customSkills ?? [], commit);
    return { ...current, customSkills };
  }) ?? site;
}

function changeEndpoint(edge: Edge, site: ShopSite, body: string, patch: Partial<Endpoint>) {
  const { id } = parseOrRefuse(SkillRequest, body);
  return change(edge, site, (skills) => {
    const skill = findSkill(skills, id);
    if (!skill.endpoint) {
      throw new Refusal(400, "no_endpoint", `"${id}" is only advertised, and has no endpoint.`);
    }
    const endpoint = { ...skill.endpoint, ...patch };
    return skills.with(skills.indexOf(skill), { ...skill, endpoint });
  });
}

export const customSkillOperations: Record<string, AdminOperation> = {
  "custom-skills/list": async (edge, site) =>
    await list(edge, await edge.sites.read(site.key) ?? site),

  async "custom-skills/create"(edge, site, body) {
    const { secret, sealed } = mintSecret(edge.vault, site.key);
    const skill = fromForm(edge, site, parseOrRefuse(CreateRequest, body).skill, sealed);
    const saved = await change(edge, site, (skills) => checkTogether([...skills, skill]));
    return await list(edge, saved, skill.endpoint && secret);
  },

  /** The secret is kept. A skill that was only advertised gets its first. */
  async "custom-skills/update"(edge, site, body) {
    const { id, skill: form } = parseOrRefuse(UpdateRequest, body);
    const { secret, sealed } = mintSecret(edge.vault, site.key);
    const saved = await change(edge, site, (skills, commit) => {
      const old = findSkill(skills, id);
      const skill = fromForm(edge, site, form, old.endpoint?.secret ?? sealed);
      forgetTest(commit, site.key, id);
      return checkTogether(skills.with(skills.indexOf(old), skill));
    });
    const isNew = saved.customSkills?.some(({ endpoint }) => endpoint?.secret === sealed);
    return await list(edge, saved, isNew ? secret : undefined);
  },

  async "custom-skills/delete"(edge, site, body) {
    const { id } = parseOrRefuse(SkillRequest, body);
    const saved = await change(edge, site, (skills, commit) => {
      forgetTest(commit, site.key, id);
      return skills.toSpliced(skills.indexOf(findSkill(skills, id)), 1);
    });
    return await list(edge, saved);
  },

  async "custom-skills/rotate"(edge, site, body) {
    const { secret, sealed } = mintSecret(edge.vault, site.key);
    return await list(edge, await changeEndpoint(edge, site, body, { secret: sealed }), secret);
  },

  "custom-skills/probe": async (edge, site, body) =>
    await list(edge, await changeEndpoint(edge, site, body, { health: undefined })),

  async "custom-skills/test"(edge, site, body) {
    requireProof(edge, site);
    const request = parseOrRefuse(TestRequest, body);
    const current = { ...site, customSkills: (await edge.sites.read(site.key))?.customSkills };
    await startTest(edge, site, findSkill(current.customSkills, request.id), request.arguments);
    return await list(edge, current);
  },
};
