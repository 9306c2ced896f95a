import { signAsync } from "@noble/ed25519";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { z } from "zod";
import { AgentId, KeyId } from "./orders.ts";
import { canonicalBytes, canonicalJson } from "./signing.ts";

const PREFIX = "lintel-mandate-v1\n";

const Instant = z.iso.datetime({ offset: true });

/** What an agent vouches for. Nothing here is trimmed or defaulted, since it is signed as sent. */
export const SignedMandate = z.strictObject({
  mandate_id: z.string().regex(/^[\w-]{8,48}$/),
  site_id: z.string().regex(/^\w{1,64}$/),
  agent_id: AgentId,
  issued_at: Instant,
  expires_at: Instant,
  nonce: z.string().regex(/^[\w-]{16,64}$/),
  intent: z.strictObject({
    action: z.string().regex(/^[a-z_]{1,64}$/).describe("This tool's name"),
    merchant: z.string().regex(/^[!-~]{1,512}$/).describe("The shop's home URL"),
    max_amount: z.int().min(0).describe("ISO 4217 minor units"),
    currency: z.string().regex(/^[A-Z0-9]{3,8}$/),
    digest: z.string().regex(/^[0-9a-f]{64}$/).describe("SHA-256 of the other arguments"),
  }),
});
export type SignedMandate = z.infer<typeof SignedMandate>;

export const Mandate = z.strictObject({
  signed: SignedMandate,
  envelope: z.strictObject({
    algorithm: z.string().max(32).describe("Ed25519"),
    key_id: KeyId,
    signature: z.string().max(128),
  }),
});
export type Mandate = z.infer<typeof Mandate>;

/** An agent's key, as `lintel mandate-key` writes it. */
export const AgentKey = z.object({
  format: z.literal(1),
  agent_id: AgentId,
  key_id: KeyId,
  /** The 32-byte Ed25519 seed, in base64url. */
  private_key: z.base64url().length(43),
});
export type AgentKey = z.infer<typeof AgentKey>;

/** The SHA-256 of a value's canonical JSON, in hexadecimal. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(canonicalBytes(value)).digest("hex");
}

/** The bytes under a mandate's signature. */
export function mandateBytes(signed: SignedMandate): Uint8Array {
  return new TextEncoder().encode(PREFIX + canonicalJson(signed));
}

export async function signMandate(
  signed: SignedMandate,
  { key_id, private_key }: Pick<AgentKey, "key_id" | "private_key">,
): Promise<Mandate> {
  const bytes = await signAsync(mandateBytes(signed), Buffer.from(private_key, "base64url"));
  const signature = Buffer.from(bytes).toString("base64url");
  return { signed, envelope: { algorithm: "Ed25519", key_id, signature } };
}
