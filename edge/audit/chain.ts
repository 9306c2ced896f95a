import { createHash, createPublicKey, type KeyObject, verify } from "node:crypto";
import { z } from "zod";
import { AuditHead } from "../../shared/audit.ts";
import {
  canonicalBytes,
  decodeSignature,
  type Jwks,
  type PublicJwk,
} from "../../shared/signing.ts";
import { signJson } from "../keys/jws.ts";
import type { Signer } from "../keys/keyring.ts";

const Signed = AuditHead.extend({
  v: z.literal(1),
  site: z.string(),
  kid: z.string(),
  signature: z.string(),
});

/** "The chain reached this head": signed as each batch is committed. */
export const Seal = Signed.extend({ type: z.literal("seal") });
export type Seal = z.infer<typeof Seal>;

/** "Everything up to this head was older than `before`, and was pruned." */
export const Checkpoint = Signed.extend({
  type: z.literal("checkpoint"),
  before: z.iso.datetime(),
});
export type Checkpoint = z.infer<typeof Checkpoint>;

/** "At `time` the log ended at this head, and `digest` is of the bundle's lines above." */
export const Trailer = Signed.extend({
  type: z.literal("trailer"),
  time: z.iso.datetime(),
  digest: z.string(),
});

export type Statement = Seal | Checkpoint | z.infer<typeof Trailer>;

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** Each site's chain starts from its own hash, so no record fits another site's log. */
export function genesis(site: string): AuditHead {
  return { seq: 0, hash: sha256(`lintel-audit:${site}`) };
}

/** The head after one more record, given as canonical JSON. */
export function extend(head: AuditHead, record: string): AuditHead {
  return { seq: head.seq + 1, hash: sha256(head.hash + record) };
}

export async function signStatement<const Claims extends AuditHead & { type: Statement["type"] }>(
  signer: Signer,
  site: string,
  claims: Claims,
) {
  const body = { ...claims, v: 1 as const, site, kid: signer.kid };
  return { ...body, signature: await signJson(signer, body) };
}

/** Undefined for 32 bytes that are not a point on the curve, and so can have signed nothing. */
function importKey(key: PublicJwk): KeyObject | undefined {
  try {
    return createPublicKey({ key, format: "jwk" });
  } catch {
    return undefined;
  }
}

/** Uses the runtime's Ed25519: a log can hold a million seals, too many to check in JavaScript. */
export function signatureChecker({ keys }: Jwks): (statement: Statement) => boolean {
  const byId = new Map(keys.map((key) => [key.kid, importKey(key)]));
  return ({ signature, ...body }) => {
    const key = byId.get(body.kid);
    const bytes = decodeSignature(signature);
    if (!key || !bytes) return false;
    return verify(null, canonicalBytes(body), key, bytes);
  };
}
