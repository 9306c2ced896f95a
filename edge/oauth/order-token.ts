import { DAY } from "../../shared/clock.ts";
import type { Vault } from "../storage/vault.ts";

export const ORDER_TOKEN_LIFETIME = 30 * DAY;

const context = (siteKey: string) => `order-token-v1 ${siteKey}`;

/** A token that opens one order of one site, until it expires. */
export function sealOrderToken(vault: Vault, siteKey: string, orderId: string, now: number) {
  return vault.seal(context(siteKey), JSON.stringify([orderId, now + ORDER_TOKEN_LIFETIME]));
}

/** The order's id. Undefined if the token is altered, expired or another site's. */
export function openOrderToken(
  vault: Vault,
  siteKey: string,
  token: string,
  now: number,
): string | undefined {
  const text = vault.open(context(siteKey), token);
  if (text === undefined) return undefined;
  const [orderId, expiresAt]: [string, number] = JSON.parse(text);
  return now < expiresAt ? orderId : undefined;
}
