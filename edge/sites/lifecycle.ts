import type { Registration } from "../../shared/admin.ts";
import type { Clock } from "../../shared/clock.ts";
import { type Outbound, OutboundError } from "../outbound/mod.ts";
import { Refusal } from "../refusal.ts";
import type { Blobs } from "../storage/blobs.ts";
import { type Invite, inviteId, inviteKvKey } from "./invites.ts";
import type { SiteSecrets } from "./secret.ts";
import { EMPTY_CATALOG, isRetired, type Shop, type ShopSite, type Site } from "./site.ts";
import { newSiteKey, siteKvKey, type SiteStore } from "./store.ts";

interface Dependencies {
  kv: Deno.Kv;
  sites: SiteStore;
  secrets: SiteSecrets;
  blobs: Blobs;
  outbound: Outbound;
  clock: Clock;
}

/** Holds the key of the site that last proved an address. */
const addressKvKey = (home: string): Deno.KvKey => ["addresses", home];

/** How a site comes to be served, and how it stops. */
export type Lifecycle = ReturnType<typeof createLifecycle>;

export function createLifecycle({ kv, sites, secrets, blobs, outbound, clock }: Dependencies) {
  function parseHome(address: string): string {
    const url = URL.parse(address);
    if (!url || url.search || url.hash) {
      throw new Refusal(400, "bad_address", `The site's address is not a plain URL: ${address}`);
    }
    try {
      outbound.check(url);
    } catch (error) {
      throw error instanceof OutboundError ? new Refusal(400, "bad_address", error.message) : error;
    }
    return url.origin + url.pathname.replace(/\/+$/, "");
  }

  /** The invite is not spent yet, so an owner whose first try fails can start over with it. */
  async function register(request: Registration): Promise<{ site_key: string; secret: string }> {
    const id = inviteId(request.invite);
    const entry = await kv.get<Invite>(inviteKvKey(id));
    const now = clock();
    if (!entry.value || entry.value.expiresAt <= now) {
      throw new Refusal(
        403,
        "bad_invite",
        "This invite is unknown, used or expired. Ask for another.",
      );
    }
    const key = newSiteKey();
    const { secret, sealed } = secrets.create(key);
    const site: Site = {
      format: 1,
      key,
      state: "pending",
      createdAt: now,
      shop: {
        home: parseHome(request.home_url),
        secret: sealed,
        invite: id,
        provedAt: 0,
        triedAt: 0,
      },
      // No signature has vouched for the site's clock yet, so any later snapshot must win.
      profile: { ...request.profile, version: 0 },
      catalog: EMPTY_CATALOG,
    };
    const commit = kv.atomic().check(entry)
      .set(entry.key, { ...entry.value, pendingSite: key }, {
        expireIn: entry.value.expiresAt - now,
      })
      .set(siteKvKey(key), site);
    if (entry.value.pendingSite) commit.delete(siteKvKey(entry.value.pendingSite));
    return (await commit.commit()).ok ? { site_key: key, secret } : register(request);
  }

  /** Spends the invite of a site that has proved its address, and retires whatever was there. */
  async function admit(key: string): Promise<void> {
    let previous: string | null | undefined;
    const admitted = await sites.update(key, async (site, commit) => {
      if (site.state !== "pending" || !site.shop) return undefined;
      const [invite, holder] = await kv.getMany<[Invite, string]>([
        inviteKvKey(site.shop.invite),
        addressKvKey(site.shop.home),
      ]);
      if (!invite.value || invite.value.expiresAt <= clock()) {
        throw new Refusal(
          403,
          "bad_invite",
          "The invite expired before the site could be reached.",
        );
      }
      previous = holder.value;
      commit.check(invite, holder).delete(invite.key).set(holder.key, key);
      return { ...site, state: "verified", shop: { ...site.shop, provedAt: clock() } };
    });
    if (admitted && previous) await retire(previous, "disconnected");
  }

  /** Gives a site the address that it has just proved, and retires whatever was there. */
  async function relocate({ key, shop: from }: ShopSite, to: Pick<Shop, "home" | "secret">) {
    let previous: string | null | undefined;
    const moved = await sites.update(key, async (site, commit) => {
      if (site.state !== "verified" || site.shop?.secret !== from.secret) return undefined;
      const [vacated, holder] = await kv.getMany<[string, string]>([
        addressKvKey(from.home),
        addressKvKey(to.home),
      ]);
      previous = holder.value;
      if (vacated.value === key) commit.delete(vacated.key);
      commit.check(vacated, holder).set(holder.key, key);
      return { ...site, shop: { ...to, invite: from.invite, provedAt: clock(), triedAt: 0 } };
    });
    if (moved && previous && previous !== key) await retire(previous, "disconnected");
  }

  /** Erases the catalog and custom skills. The audit log stays until its retention ends. */
  async function retire(key: string, state: "disconnected" | "revoked"): Promise<void> {
    await sites.update(
      key,
      (site) =>
        isRetired(site)
          ? undefined
          : { ...site, state, catalog: EMPTY_CATALOG, customSkills: undefined },
    );
    await blobs.removeWhere(key, () => true);
  }

  return { parseHome, register, admit, relocate, retire };
}
