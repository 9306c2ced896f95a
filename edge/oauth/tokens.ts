import { MINUTE } from "../../shared/clock.ts";
import type { ConsentPrompt } from "../../shared/oauth.ts";
import type { Vault } from "../storage/vault.ts";

export const LIFETIMES = { request: 30 * MINUTE, code: MINUTE, access: 15 * MINUTE };

/** What each kind of token holds. Times are in milliseconds. */
export interface Claims {
  /** A checked authorization request, on its way through the shop's consent page. */
  request: {
    prompt: ConsentPrompt;
    clientId: string;
    redirectUri: string;
    challenge: string;
    resource: string;
    state?: string;
    expiresAt: number;
  };
  code: { consent: string; redirectUri: string; challenge: string; expiresAt: number };
  access: { consent: string; audience: string; expiresAt: number };
  refresh: { consent: string; turn: number };
}

/** Tokens are sealed, so none is stored, and none passes for another kind or another site's. */
export function tokensOf(vault: Vault, siteKey: string) {
  const context = (kind: keyof Claims) => `oauth-${kind}-v1 ${siteKey}`;
  return {
    seal<Kind extends keyof Claims>(kind: Kind, claims: Claims[Kind]): string {
      return vault.seal(context(kind), JSON.stringify(claims));
    },
    open<Kind extends keyof Claims>(kind: Kind, token: string): Claims[Kind] | undefined {
      const json = vault.open(context(kind), token);
      return json === undefined ? undefined : JSON.parse(json);
    },
  };
}
