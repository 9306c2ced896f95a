import { Buffer } from "node:buffer";
import { canonicalBytes } from "../../shared/signing.ts";
import type { Signer } from "./keyring.ts";

const base64url = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64url");

/** The signature, in base64url, of a value's canonical JSON. */
export async function signJson(signer: Signer, value: unknown): Promise<string> {
  return base64url(await signer.sign(canonicalBytes(value)));
}

/** A JWS (RFC 7515) of a value's canonical JSON, without its payload. `jku` is where the keys are. */
export async function detachedJws(signer: Signer, jku: string, value: unknown) {
  const header = base64url(canonicalBytes({ alg: "EdDSA", typ: "JOSE", kid: signer.kid, jku }));
  const input = new TextEncoder().encode(`${header}.${base64url(canonicalBytes(value))}`);
  return { protected: header, signature: base64url(await signer.sign(input)) };
}
