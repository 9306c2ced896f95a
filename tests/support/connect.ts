import assert from "node:assert/strict";
import type { AdminState, SiteStatus } from "../../shared/admin.ts";
import type { AdminCall } from "../shop/admin.ts";
import type { Edge } from "./edge.ts";
import { eventually } from "./eventually.ts";

/** Connects the shop as its owner would, and waits until agents can search it. */
export async function connect(
  shop: { admin: AdminCall },
  edge: Edge,
  { timeout = 120_000 }: { timeout?: number } = {},
): Promise<SiteStatus> {
  await shop.admin("POST", "/lintel/v1/admin/connect", { invite: await edge.invite() });
  return await eventually(async () => {
    const state = await shop.admin<AdminState>("GET", "/lintel/v1/admin/state");
    const failure = `The shop is not ready for agents: ${JSON.stringify(state)}`;
    assert(state.connection === "connected" && state.status.verified, failure);
    const { products, scan } = state.status.catalog;
    assert(!state.woocommerce || (products !== undefined && !scan), failure);
    return state.status;
  }, { timeout });
}

/** What the plugin of a plain shop says of itself. */
export const PROFILE = {
  version: 1,
  plugin_version: "0.1.0",
  name: "Shop",
  tagline: "",
  language: "en",
  pretty_permalinks: true,
  woocommerce: true,
  coming_soon: false,
  settings: { paused: false, skills: {}, endpoint: "shop" },
};
