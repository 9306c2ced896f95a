import { createHash, createPrivateKey, generateKeyPairSync, sign } from "node:crypto";
import { type Clock, SECOND } from "../../shared/clock.ts";
import { canonicalJson, type Jwks, PublicJwk } from "../../shared/signing.ts";
import type { Vault } from "../storage/vault.ts";

export const RING = ["keyring"];
const REFRESH_AFTER = 30 * SECOND;
const TRUSTED_FOR = 55 * SECOND;
/** A read that has taken this long is not waited on by later callers. */
const STALLED_AFTER = 2 * SECOND;

/** Only the current key keeps its private half: a retired one can verify, and never sign again. */
export type Ring = { v: 1; current: PublicJwk; sealed: string; retired: PublicJwk[] };

export type Signer = { kid: string; sign(bytes: Uint8Array): Promise<Uint8Array> };
type Keys = { signer: Signer; jwks: Jwks };
export type Keyring = ReturnType<typeof createKeyring>;

class KeyringError extends Error {
  override name = "KeyringError";
  readonly code = "wrong_encryption_key";
}

/** The edge's Ed25519 keys, shared by all its instances through KV. */
export function createKeyring({ kv, vault, clock }: { kv: Deno.Kv; vault: Vault; clock: Clock }) {
  let known: { at: number; keys: Keys } | undefined;
  let reading: { at: number; keys: Promise<Keys> } | undefined;
  const age = ({ at }: { at: number }) => Math.abs(clock() - at);

  function newRing(retired: PublicJwk[]): Ring {
    const { publicKey, privateKey } = generateKeyPairSync("ed25519");
    const { kty, crv, x } = publicKey.export({ format: "jwk" });
    // The id is the key's thumbprint (RFC 7638), so no other key can go by it.
    const kid = createHash("sha256").update(canonicalJson({ crv, kty, x })).digest("base64url");
    const current = PublicJwk.parse({ kty, crv, alg: "EdDSA", use: "sig", kid, x });
    const pem = privateKey.export({ format: "pem", type: "pkcs8" }).toString();
    return { v: 1, current, sealed: vault.seal(`signing-key ${kid}`, pem), retired };
  }

  function unseal({ current: { kid }, sealed }: Ring): Signer {
    const pem = vault.open(`signing-key ${kid}`, sealed);
    if (pem === undefined) {
      throw new KeyringError(
        `Cannot open signing key ${kid}: the encryption key must be the one that this edge's ` +
          "data was written with",
      );
    }
    const key = createPrivateKey(pem);
    return { kid, sign: (bytes) => Promise.resolve(sign(null, bytes, key)) };
  }

  /** Of instances that find no key at the same moment, one stores its own and the rest read it. */
  async function storedRing(): Promise<Deno.KvEntry<Ring>> {
    while (true) {
      const entry = await kv.get<Ring>(RING);
      if (entry.value) return entry;
      await kv.atomic().check(entry).set(RING, newRing([])).commit();
    }
  }

  async function load(): Promise<Keys> {
    const { value: ring } = await storedRing();
    return { signer: unseal(ring), jwks: { keys: [ring.current, ...ring.retired] } };
  }

  function refresh(): Promise<Keys> {
    if (reading && age(reading) < STALLED_AFTER) return reading.keys;
    const read = reading = { at: clock(), keys: load() };
    read.keys.then((keys) => {
      if (reading === read) known = { at: read.at, keys };
    }, () => {
      if (reading === read) reading = undefined;
    });
    return read.keys;
  }

  /** A busy instance refreshes in the background, so no call waits for the read. */
  function keys(): Keys | Promise<Keys> {
    if (!known || age(known) >= TRUSTED_FOR) return refresh();
    if (age(known) >= REFRESH_AFTER) refresh();
    return known.keys;
  }

  async function signer(): Promise<Signer> {
    return (await keys()).signer;
  }

  /** Newest first. `fresh` reads KV, to include a key that another instance has only just made. */
  async function jwks({ fresh = false } = {}): Promise<Jwks> {
    return (await (fresh ? load() : keys())).jwks;
  }

  /** Signs with a new key from now on, and returns its id. */
  async function rotate(): Promise<string> {
    while (true) {
      const entry = await storedRing();
      // Rotating under the wrong encryption key would lock every running instance out.
      unseal(entry.value);
      const ring = newRing([entry.value.current, ...entry.value.retired]);
      const { ok } = await kv.atomic().check(entry).set(RING, ring).commit();
      known = reading = undefined;
      if (ok) return ring.current.kid;
    }
  }

  /** Takes over a backup's keys. Its own are kept as retired: instances may still sign with them. */
  async function adopt(restored: Ring): Promise<void> {
    while (true) {
      const entry = await kv.get<Ring>(RING);
      const own = entry.value ? [entry.value.current, ...entry.value.retired] : [];
      const retired = new Map([...restored.retired, ...own].map((key) => [key.kid, key]));
      retired.delete(restored.current.kid);
      const ring: Ring = { ...restored, retired: [...retired.values()] };
      const { ok } = await kv.atomic().check(entry).set(RING, ring).commit();
      known = reading = undefined;
      if (ok) return;
    }
  }

  return { signer, jwks, rotate, adopt };
}
