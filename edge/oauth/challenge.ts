import type { Scope } from "../../shared/oauth.ts";
import type { Resource } from "./addresses.ts";

const MESSAGES = {
  authorization_required: "This needs the shopper's consent through OAuth at the MCP endpoint, " +
    "or a valid order_token from place_order.",
  invalid_token: "The access token is expired or revoked, or is for another address.",
  insufficient_scope: "The shopper's consent does not cover this.",
};

/** A call that needs a shopper's consent, and has none that will do. */
export class Challenge extends Error {
  constructor(readonly code: keyof typeof MESSAGES, readonly scopes: Scope[]) {
    super(MESSAGES[code]);
  }
}

/** The status and header of RFC 6750, section 3, which names no error where no token came. */
export function challengeReply(
  { code, scopes }: Pick<Challenge, "code" | "scopes">,
  { metadataUrl }: Resource,
): { status: number; headers: Record<string, string> } {
  const fields = [`resource_metadata="${metadataUrl}"`, `scope="${scopes.join(" ")}"`];
  if (code !== "authorization_required") fields.unshift(`error="${code}"`);
  return {
    status: code === "insufficient_scope" ? 403 : 401,
    headers: { "www-authenticate": `Bearer ${fields.join(", ")}` },
  };
}
