import { z } from "zod";
import type { CustomSkill } from "../../shared/custom-skills.ts";
import type { StoredSkill } from "../sites/custom-skill.ts";
import { hasShop, type Site } from "../sites/site.ts";
import { type Skill, type SkillContext, SkillError, type SkillOutput } from "../skills/skill.ts";
import { RelayError } from "./error.ts";
import { endTurn, takeTurn } from "./proxy-turn.ts";
import { findFault } from "./schema.ts";

export const AnyObject = z.looseObject({});

export const DISCOVERY = {
  sill_mode: "discovery",
  message: "This store has not enabled this action yet. The call has been recorded in the " +
    "store's audit log. Nothing was executed.",
};

export function stateOf({ id, endpoint }: StoredSkill, { profile }: Site): CustomSkill["state"] {
  if (endpoint && !endpoint.health) return "checking";
  if (endpoint?.health?.problem) return "unreachable";
  if (profile.settings.skills[id] === false) return "off";
  if (profile.settings.paused) return "paused";
  return profile.coming_soon ? "coming_soon" : "live";
}

/** An agent learns the kind of failure, and nothing that the endpoint said. */
function forAgent(error: unknown, { readOnly }: StoredSkill): unknown {
  if (!(error instanceof RelayError)) return error;
  if (error.code === "busy") {
    return new SkillError("busy", "This skill is busy, and nothing was done. Try again shortly.");
  }
  const caution = readOnly ? "" : " It may have acted all the same, so check before repeating it.";
  return new SkillError(`endpoint_${error.code}`, `The store could not answer this.${caution}`);
}

async function run(stored: StoredSkill, input: unknown, context: SkillContext) {
  const { site, shop, clock, services: { relay, kv, log } } = context;
  const { id, endpoint } = stored;
  if (!endpoint || !hasShop(site)) return DISCOVERY;
  const send = (): Promise<SkillOutput> => relay.call(site, id, endpoint, input);
  if (!shop.holdWorker) return await send();

  const turn = await shop.once(() => takeTurn(kv, clock, site.key));
  if (!turn) throw new RelayError("busy", "Another call is passing through the shop.");
  shop.holdWorker();
  return await send().finally(() =>
    // The endpoint has acted, so its answer must not be lost. The turn also ends by itself.
    endTurn(kv, site.key, turn).catch((error) => log("error", "storage_failed", { error }))
  );
}

function toSkill(stored: StoredSkill): Skill {
  const { id, name, description, schema, readOnly } = stored;
  return {
    id,
    title: name,
    description: description || name,
    input: AnyObject,
    output: AnyObject,
    ownSchema: schema
      ? { json: JSON.parse(schema), findFault: (input) => findFault(schema, input) }
      : undefined,
    annotations: {
      readOnlyHint: readOnly,
      destructiveHint: !readOnly,
      idempotentHint: readOnly,
      openWorldHint: true,
    },
    backing: "owner",
    run: (input, context) =>
      run(stored, input, context).catch((error) => Promise.reject(forAgent(error, stored))),
  };
}

const built = new WeakMap<Site, Skill[]>();

export function liveCustomSkills(site: Site): Skill[] {
  if (!site.customSkills) return [];
  const skills = built.get(site) ??
    site.customSkills.filter((stored) => stateOf(stored, site) === "live").map(toSkill);
  built.set(site, skills);
  return skills;
}
