import { z } from "zod";
import { Decimal } from "./money.ts";
import { Guardrails, OfflineMethod, TrustedAgent } from "./orders.ts";

/** The owner's choices. WordPress holds them, and sends the edge a copy. */
export const Settings = z.object({
  paused: z.boolean(),
  /** Switches that the owner has moved. A skill that is absent keeps its default. */
  skills: z.record(z.string(), z.boolean()),
  /** Which MCP address the discovery documents name. */
  endpoint: z.enum(["shop", "edge"]),
  excluded_products: z.array(z.string()),
  excluded_categories: z.array(z.string()),
  trusted_agents: z.array(TrustedAgent).max(20),
  guardrails: Guardrails,
  /** The methods that an agent may choose in place of the pay link. */
  offline_methods: z.array(OfflineMethod),
  /** A refund is made at once while all of its order's refunds come to no more than this. */
  refunds_without_approval: Decimal,
});
export type Settings = z.infer<typeof Settings>;

/** What a site says about itself. */
export const Profile = z.object({
  /** When the site took this snapshot, in milliseconds. The latest wins. */
  version: z.number(),
  plugin_version: z.string().max(32),
  name: z.string().max(1000),
  tagline: z.string().max(2000),
  language: z.string().max(35),
  pretty_permalinks: z.boolean(),
  woocommerce: z.boolean(),
  coming_soon: z.boolean(),
  /**
   * Exclusions stay in WordPress, which never lists an excluded product. Guardrails come with each
   * order's price, so the edge never applies an old copy.
   */
  settings: Settings.omit({
    excluded_products: true,
    excluded_categories: true,
    guardrails: true,
    offline_methods: true,
    refunds_without_approval: true,
  }).partial({ trusted_agents: true }),
});
export type Profile = z.infer<typeof Profile>;

export const Registration = z.object({
  invite: z.string().max(128),
  home_url: z.string().max(512),
  profile: Profile,
});
export type Registration = z.infer<typeof Registration>;

/** Something wrong: a stable `code` to choose advice by, and an English sentence. */
export const Problem = z.object({ code: z.string(), message: z.string() });
export type Problem = z.infer<typeof Problem>;

export const SkillStatus = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  state: z.enum(["live", "off", "paused", "coming_soon", "needs_woocommerce", "syncing"]),
});
export type SkillStatus = z.infer<typeof SkillStatus>;

/** The edge's view of a site. */
export const SiteStatus = z.object({
  verified: z.boolean(),
  /** Why the edge's last request to the shop failed, until one succeeds. */
  problem: Problem.optional(),
  endpoints: z.object({ advertised: z.string(), shop: z.string(), edge: z.string() }),
  catalog: z.object({
    /** Products that agents can search now; absent before the first sync ends. */
    products: z.int().optional(),
    /** A reading of the whole catalog that is under way. */
    scan: z.object({ done: z.int(), total: z.int() }).optional(),
  }),
  skills: z.array(SkillStatus),
});
export type SiteStatus = z.infer<typeof SiteStatus>;

/** What the plugin's admin routes tell the browser. It never holds the site's secret. */
export type AdminState =
  & { woocommerce: boolean; settings: Settings }
  & (
    | { connection: "none" }
    /** This WordPress is a copy of the site that was connected at `connected_url`. */
    | { connection: "copy"; connected_url: string }
    | { connection: "unreachable"; edge_url: string; problem: Problem }
    | { connection: "connected"; edge_url: string; status: SiteStatus }
  );
