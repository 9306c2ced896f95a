import type { Problem, Profile } from "../../shared/admin.ts";
import { DAY } from "../../shared/clock.ts";
import type { Fingerprint, Pricing, StoreFacts } from "../../shared/connector.ts";
import type { StoredSkill } from "./custom-skill.ts";

/** A shop may be down for this long before the edge stops answering in its name. */
export const PROOF_LIFETIME = 7 * DAY;

/** A reading of the whole catalog, a page at a time, which any instance can carry on. */
export interface Scan {
  id: string;
  /** The shop's when the scan began. */
  fingerprint: Fingerprint;
  /** Changes after this revision are replayed over what the scan read. */
  revision: number;
  /** The last product id that was read. */
  after: number;
  /** Blobs of what has been read: finished segments of the index, then pages for the next one. */
  segments: string[];
  pages: string[];
  done: number;
  total: number;
  /** Time that the shop has spent on it, which sets how soon the next one may start. */
  shopTime: number;
  /** The instance at work on it, and when it last made progress. */
  worker?: { id: string; seenAt: number };
}

/** Where a site's copy of its catalog is: an index, and the products changed since it was built. */
export interface CatalogState {
  /** Counts the batches of changes taken from the shop. */
  revision: number;
  snapshot?: { segments: string[]; revision: number; fingerprint: Fingerprint };
  changes?: string;
  scan?: Scan;
  /** When to read everything again, to catch what the shop never reported. */
  nextScanAt: number;
  /** When the copy was last known to be up to date. */
  asOf: number;
  /** The snapshot's. */
  pricing?: Pricing;
  facts?: StoreFacts;
}

export const EMPTY_CATALOG: CatalogState = { revision: 0, nextScanAt: 0, asOf: 0 };

/** What a test from outside found: "ok", or a code that the plugin's Health\Advice knows. */
export interface Finding {
  id: "connector" | "proxy" | "authorization" | "well_known" | "clock";
  code: string;
  detail?: string;
}

/** The WordPress behind a site. */
export interface Shop {
  /** Its home URL, without a trailing slash. */
  home: string;
  /** Sealed by the vault. */
  secret: string;
  /** The invite that it came with, which is spent when it proves its address. */
  invite: string;
  /** When it last answered with a valid signature. */
  provedAt: number;
  /** When the edge last tried it, and what went wrong. */
  triedAt: number;
  problem?: Problem;
  /** The last tests from outside, and when the owner asked for new ones that have yet to end. */
  checkup?: { at: number; findings: Finding[] };
  checkupAskedAt?: number;
}

/** One KV value holds all that a call needs to know, so that a call costs one read. */
export interface Site {
  format: 1;
  key: string;
  state: "pending" | "verified" | "disconnected" | "revoked";
  createdAt: number;
  /** Absent where the catalog comes from a CSV export. */
  shop?: Shop;
  profile: Profile;
  catalog: CatalogState;
  customSkills?: StoredSkill[];
}

export type ShopSite = Site & { shop: Shop };

export function hasShop(site: Site): site is ShopSite {
  return site.shop !== undefined;
}

export function isRetired(site: Site): boolean {
  return site.state === "disconnected" || site.state === "revoked";
}

/** Whether agents can see that the site exists. */
export function isServed(site: Site, now: number): boolean {
  return site.state === "verified" && (!site.shop || now - site.shop.provedAt < PROOF_LIFETIME);
}

/** Snapshots can arrive out of order. */
export function withProfile<S extends Site>(site: S, profile: Profile): S {
  return profile.version >= site.profile.version ? { ...site, profile } : site;
}
