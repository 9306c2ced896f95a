import { createHmac, randomBytes } from "node:crypto";
import { SECOND } from "../../shared/clock.ts";
import type { Vault } from "../storage/vault.ts";

const contextOf = (siteKey: string) => `custom-skill-secret ${siteKey}`;

export function mintSecret(vault: Vault, siteKey: string): { secret: string; sealed: string } {
  const secret = `whsec_${randomBytes(32).toString("base64url")}`;
  return { secret, sealed: vault.seal(contextOf(siteKey), secret) };
}

export function openSecret(vault: Vault, siteKey: string, sealed: string): string {
  const secret = vault.open(contextOf(siteKey), sealed);
  if (secret !== undefined) return secret;
  throw new Error(`Cannot open a skill's secret of ${siteKey}: LINTEL_ENCRYPTION_KEY has changed`);
}

/** The value of `X-Sill-Signature`, in the scheme of Stripe's webhooks. */
export function signBody(secret: string, body: string, now: number): string {
  const time = Math.floor(now / SECOND);
  return `t=${time},v1=${createHmac("sha256", secret).update(`${time}.${body}`).digest("hex")}`;
}
