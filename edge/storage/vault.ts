import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";

const FORMAT = "v1.";
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what the edge stores or hands out for safe keeping, under the operator's key. */
export type Vault = ReturnType<typeof createVault>;

export function createVault(encryptionKey: string) {
  /** A 32-byte key for one purpose, the same on every instance. */
  function deriveKey(purpose: string): Buffer {
    return Buffer.from(hkdfSync("sha256", encryptionKey, "lintel", purpose, 32));
  }
  const key = deriveKey("vault");
  const pseudonymKey = deriveKey("pseudonyms");

  /** Stands for something that must be counted but never stored, such as a caller's address. */
  function pseudonym(text: string): string {
    return createHmac("sha256", pseudonymKey).update(text).digest("base64url").slice(0, 16);
  }

  /** The result opens only under the same `context`, which says what it is and whose. */
  function seal(context: string, text: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv("aes-256-gcm", key, iv).setAAD(Buffer.from(context));
    const parts = [iv, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()];
    return FORMAT + Buffer.concat(parts).toString("base64url");
  }

  /** Undefined if it was altered, or sealed under another context or key. */
  function open(context: string, sealed: string): string | undefined {
    if (!sealed.startsWith(FORMAT)) return undefined;
    try {
      const bytes = Buffer.from(sealed.slice(FORMAT.length), "base64url");
      // Deno 2.5 never frees a decipher that fails before `final`.
      if (bytes.length < IV_BYTES + TAG_BYTES) return undefined;
      const iv = bytes.subarray(0, IV_BYTES);
      const decipher = createDecipheriv("aes-256-gcm", key, iv, { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(context));
      decipher.setAuthTag(bytes.subarray(IV_BYTES).subarray(-TAG_BYTES));
      const text = decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES));
      return Buffer.concat([text, decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }

  return { deriveKey, pseudonym, seal, open };
}
