import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Vault } from "../storage/vault.ts";
import type { ShopSite } from "./site.ts";

/** The secrets that the edge shares with each shop's plugin. */
export type SiteSecrets = ReturnType<typeof createSiteSecrets>;

export function createSiteSecrets(vault: Vault) {
  const opened = new LRUCache<string, string>({ max: 5000 });

  function create(key: string): { secret: string; sealed: string } {
    const secret = randomBytes(32).toString("base64url");
    return { secret, sealed: vault.seal(`site-secret ${key}`, secret) };
  }

  function of({ key, shop }: ShopSite): string {
    const secret = opened.get(shop.secret) ?? vault.open(`site-secret ${key}`, shop.secret);
    if (secret === undefined) {
      throw new Error(`Cannot open the secret of site ${key}: LINTEL_ENCRYPTION_KEY has changed`);
    }
    opened.set(shop.secret, secret);
    return secret;
  }

  return { create, of };
}
