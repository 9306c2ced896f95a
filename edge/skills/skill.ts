import type { z } from "zod";
import type { Clock } from "../../shared/clock.ts";
import type { AuditLog } from "../audit/mod.ts";
import type { ShopLink } from "../connector/link.ts";
import type { Log } from "../log.ts";
import type { Outbound } from "../outbound/mod.ts";
import type { Relay } from "../relay/relay.ts";
import type { ProductIndex } from "../search/mod.ts";
import type { Site } from "../sites/site.ts";
import type { SiteStore } from "../sites/store.ts";
import type { Vault } from "../storage/vault.ts";

/** What a skill adds to its call's audit record. */
export interface CallNotes {
  search?: { words: string; found: number };
  /** The guardrails that were applied, and how each came out. */
  rules?: string[];
  /** The mandate or order that the call was about. */
  reference?: string;
  /** For a call that was turned down by a rule, or that now waits for the owner. */
  outcome?: "refused" | "pending";
}

/** The edge's services that a skill may use. */
export interface SkillServices {
  kv: Deno.Kv;
  vault: Vault;
  outbound: Outbound;
  relay: Relay;
  sites: SiteStore;
  audit: AuditLog;
  log: Log;
}

/** An OAuth access token as it was sent, unchecked, and the address that it was sent to. */
export interface Bearer {
  token: string;
  audience: string;
}

export interface SkillContext {
  site: Site;
  caller: { address: string; name: string; protocol: string };
  bearer?: Bearer;
  services: SkillServices;
  /** The edge's copy of the catalog. */
  catalog(): Promise<ProductIndex>;
  shop: ShopLink;
  clock: Clock;
  notes: CallNotes;
}

/** MCP's hints, which clients trust when deciding whether to ask the user first. */
export interface Annotations {
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint: boolean;
  openWorldHint: boolean;
}

export const READS_THE_SHOP: Annotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

/** Idempotent, since a mandate acts once however often it is sent. */
export const MOVES_MONEY: Annotations = {
  ...READS_THE_SHOP,
  readOnlyHint: false,
  destructiveHint: true,
};

export type SkillOutput = Record<string, unknown>;

export interface Skill<Input = unknown, Output extends SkillOutput = SkillOutput> {
  id: string;
  title: string;
  /** Short and precise. It names the sibling to use for what this skill does not do. */
  description: string;
  input: z.ZodType<Input>;
  /** An owner's JSON Schema, which agents are shown in place of `input`, and which is also enforced. */
  ownSchema?: { json: object; findFault(input: unknown): Promise<string | undefined> };
  output: z.ZodType<Output>;
  annotations: Annotations;
  /** What must be there to answer it. Either a shop or a CSV export gives a catalog. */
  backing: "catalog" | "shop" | "owner";
  /** For a skill that moves money: it is not live until the owner turns it on. */
  offByDefault?: true;
  run(input: Input, context: SkillContext): Promise<Output>;
}

/** Infers a handler's types from its schemas. */
export function defineSkill<Input, Output extends SkillOutput>(skill: Skill<Input, Output>): Skill {
  return skill;
}

/** A call that could not be done, with a message that tells the agent what to do about it. */
export class SkillError extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }
}
