import type { Clock } from "../../shared/clock.ts";
import type { Copies } from "../catalog/copies.ts";
import type { ShopLink } from "../connector/link.ts";
import { ShopNeeded } from "../connector/proxied-link.ts";
import { Challenge } from "../oauth/challenge.ts";
import { describeIssues } from "../refusal.ts";
import type { Site } from "../sites/site.ts";
import { lacksStoreFor, liveSkills } from "../skills/registry.ts";
import {
  type Bearer,
  type CallNotes,
  SkillError,
  type SkillOutput,
  type SkillServices,
} from "../skills/skill.ts";
import type { RateLimits } from "./rate-limits.ts";

/** One use of a skill, whichever protocol it came by. */
export interface Call {
  site: Site;
  shop: ShopLink;
  skill: string;
  arguments: unknown;
  protocol: string;
  /** Who the rate limits count it against. */
  callerAddress: string;
  /** What the caller says it is. It is recorded, and never trusted. */
  callerName: string;
  bearer?: Bearer;
}

export type CallResult =
  | { kind: "ok"; output: SkillOutput }
  | { kind: "failed"; code: string; message: string }
  | ({ kind: "challenged" } & Pick<Challenge, "code" | "message" | "scopes">)
  | { kind: "invalid_arguments"; message: string }
  | { kind: "unknown_skill" | "no_store" | "rate_limited" | "unavailable" };

type Dependencies = SkillServices & { limits: RateLimits; copies: Copies; clock: Clock };

export type Pipeline = (call: Call) => Promise<CallResult>;

function outcomeOf(result: CallResult): { outcome: "ok" | "error" | "refused"; code?: string } {
  if (result.kind === "ok") return { outcome: "ok" };
  if (result.kind === "failed") return { outcome: "error", code: result.code };
  if (result.kind === "challenged") return { outcome: "refused", code: result.code };
  return { outcome: result.kind === "unavailable" ? "error" : "refused", code: result.kind };
}

/** Limit, validate, run, record. It rejects, unanswered, if the record is not kept. */
export function createPipeline(services: Dependencies): Pipeline {
  const { limits, audit, copies, clock, log } = services;

  async function run(call: Call, notes: CallNotes): Promise<CallResult> {
    const { site, shop, bearer } = call;
    const skill = liveSkills(site).find(({ id }) => id === call.skill);
    if (!skill) return { kind: lacksStoreFor(call.skill, site) ? "no_store" : "unknown_skill" };

    const input = skill.input.safeParse(call.arguments);
    const fault = input.success
      ? skill.ownSchema && await skill.ownSchema.findFault(input.data)
      : describeIssues(input.error);
    if (!input.success || fault) {
      return { kind: "invalid_arguments", message: `Invalid arguments for ${skill.id}. ${fault}` };
    }
    using holds = new DisposableStack();
    try {
      const caller = {
        address: call.callerAddress,
        name: call.callerName,
        protocol: call.protocol,
      };
      const catalog = () => copies.open(site, holds);
      const context = { site, shop, caller, bearer, services, clock, notes, catalog };
      return { kind: "ok", output: await skill.run(input.data, context) };
    } catch (error) {
      if (error instanceof ShopNeeded) throw error;
      if (error instanceof SkillError) {
        return { kind: "failed", code: error.code, message: error.message };
      }
      if (error instanceof Challenge) {
        const { code, message, scopes } = error;
        return { kind: "challenged", code, message, scopes };
      }
      log("error", "skill_failed", { site: site.key, skill: skill.id, error });
      return { kind: "unavailable" };
    }
  }

  async function handle(call: Call): Promise<CallResult> {
    const { key } = call.site;
    const { admitted, startedAt } = await call.shop.once(() => ({
      admitted: limits.admitCall(key, call.callerAddress),
      startedAt: clock(),
    }));
    if (!admitted) {
      audit.countRateLimited(key);
      return { kind: "rate_limited" };
    }
    const notes: CallNotes = {};
    const result = await run(call, notes);
    await audit.record(key, {
      skill: call.skill,
      protocol: call.protocol,
      caller: call.callerName,
      arguments: call.arguments,
      durationMs: Math.max(clock() - startedAt, 0),
      ...outcomeOf(result),
      ...notes,
    });
    return result;
  }

  return (call) => call.shop.once(() => handle(call));
}
