import type { Clock } from "../../shared/clock.ts";
import { VERSION } from "../../shared/version.ts";
import { EMPTY_CATALOG, type Site } from "./site.ts";
import { siteKvKey } from "./store.ts";

/** Makes a site whose catalog comes from a product export, unless the key already has a site. */
export async function createExportSite(
  { kv, clock }: { kv: Deno.Kv; clock: Clock },
  key: string,
): Promise<void> {
  const site: Site = {
    format: 1,
    key,
    state: "verified",
    createdAt: clock(),
    profile: {
      version: 0,
      plugin_version: VERSION,
      name: "",
      tagline: "",
      language: "",
      pretty_permalinks: false,
      woocommerce: false,
      coming_soon: false,
      settings: { paused: false, skills: {}, endpoint: "edge" },
    },
    catalog: EMPTY_CATALOG,
  };
  await kv.atomic().check({ key: siteKvKey(key), versionstamp: null }).set(siteKvKey(key), site)
    .commit();
}
