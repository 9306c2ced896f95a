import { verifyAsync } from "@noble/ed25519";
import canonicalize from "canonicalize";
import { Buffer } from "node:buffer";
import { z } from "zod";

/** An Ed25519 public key (RFC 8037). */
export const PublicJwk = z.object({
  kty: z.literal("OKP"),
  crv: z.literal("Ed25519"),
  alg: z.literal("EdDSA"),
  use: z.literal("sig"),
  kid: z.string().min(1),
  x: z.base64url().length(43),
});
export type PublicJwk = z.infer<typeof PublicJwk>;

export const Jwks = z.object({ keys: z.array(PublicJwk) });
export type Jwks = z.infer<typeof Jwks>;

/** The one spelling of a JSON value that is hashed and signed (RFC 8785). */
export function canonicalJson(value: unknown): string {
  const text = canonicalize(value);
  if (text === undefined) throw new TypeError(`Cannot write ${typeof value} as canonical JSON`);
  return text;
}

export function canonicalBytes(value: unknown): Uint8Array {
  return new TextEncoder().encode(canonicalJson(value));
}

/** Only the one base64url spelling of 64 bytes: decoders let an altered one through, or throw. */
export function decodeSignature(signature: string): Uint8Array | undefined {
  return /^[\w-]{85}[AQgw]$/.test(signature) ? Buffer.from(signature, "base64url") : undefined;
}

/** Whether `signature`, in base64url, is the key's signature of `message`. */
export async function verifySignature(
  key: Pick<PublicJwk, "x">,
  message: Uint8Array,
  signature: string,
): Promise<boolean> {
  const bytes = decodeSignature(signature);
  if (!bytes) return false;
  return await verifyAsync(bytes, message, Buffer.from(key.x, "base64url"), { zip215: false });
}
