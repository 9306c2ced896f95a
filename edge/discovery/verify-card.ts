import { z } from "zod";
import { canonicalBytes, type Jwks, verifySignature } from "../../shared/signing.ts";
import { describeIssues } from "../refusal.ts";

/** Loose, because the signature covers every field, known here or not. */
const Card = z.looseObject({
  name: z.string(),
  mcp_endpoint: z.string(),
  skills: z.array(z.looseObject({ id: z.string() })),
  signing: z.looseObject({
    algorithm: z.literal("ed25519"),
    signing_key_id: z.string(),
    jwks_url: z.url(),
    expires_at: z.iso.datetime(),
    envelope_signature: z.string(),
  }),
});
type Card = z.infer<typeof Card>;

type Code = "malformed" | "foreign_keys" | "untrusted" | "altered" | "expired";

class CardError extends Error {
  override name = "CardError";

  constructor(readonly code: Code, reason: string) {
    super(`The card does not verify: ${reason}.`);
  }
}

export interface CardCheck {
  /** The origin that served the card. Keys from any other would prove nothing about it. */
  origin: string;
  now: number;
  loadKeys(url: URL): Promise<Jwks>;
}

function assertCard(value: unknown): asserts value is Card {
  const { error } = Card.safeParse(value);
  if (!error) return;
  throw new CardError("malformed", `it is not a signed agent card (${describeIssues(error)})`);
}

/** Checks the value as it came, not a parsed copy, which could lack a field that was added. */
export async function verifyCard(card: unknown, { origin, now, loadKeys }: CardCheck) {
  assertCard(card);
  const { envelope_signature, ...signing } = card.signing;
  const keysUrl = new URL(signing.jwks_url);
  if (keysUrl.origin !== origin) {
    throw new CardError("foreign_keys", `it came from ${origin}, but its keys are at ${keysUrl}`);
  }
  const key = (await loadKeys(keysUrl)).keys.find(({ kid }) => kid === signing.signing_key_id);
  if (!key) throw new CardError("untrusted", `its key is not among those at ${keysUrl}`);
  if (!await verifySignature(key, canonicalBytes({ ...card, signing }), envelope_signature)) {
    throw new CardError("altered", "it was changed after it was signed");
  }
  if (Date.parse(signing.expires_at) <= now) {
    throw new CardError("expired", `it expired at ${signing.expires_at}`);
  }
  return card;
}
