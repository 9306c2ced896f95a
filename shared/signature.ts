import { Buffer } from "node:buffer";
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { MINUTE, SECOND } from "./clock.ts";

// The plugin's half of this scheme is wp-plugin/includes/Connector/Signature.php.

export const SIGNATURE_HEADER = "lintel-signature";

/** How far a signature's time may be from the receiver's, either way. */
export const CLOCK_TOLERANCE = 5 * MINUTE;

const SIGNATURE = /^t=(\d{1,12}),n=([0-9a-f]{32}),v1=([0-9a-f]{64})$/;
const REPLY_FRAME = "\nlintel-reply ";

/** Everything that a signature binds, besides its own time and nonce. */
export interface Message {
  direction: "to-shop" | "to-edge";
  site: string;
  operation: string;
  body: string;
}

function mac(secret: string, fields: string[]): string {
  return createHmac("sha256", secret).update(["lintel-v1", ...fields].join("\n")).digest("hex");
}

function sameMac(expected: string, given: string): boolean {
  const [a, b] = [Buffer.from(expected), Buffer.from(given)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function requestMac(secret: string, message: Message, time: string, nonce: string): string {
  const { direction, site, operation, body } = message;
  return mac(secret, [direction, site, operation, time, nonce, body]);
}

export function signRequest(
  secret: string,
  message: Message,
  now: number,
): { signature: string; nonce: string } {
  const time = String(Math.floor(now / SECOND));
  const nonce = randomBytes(16).toString("hex");
  return {
    signature: `t=${time},n=${nonce},v1=${requestMac(secret, message, time, nonce)}`,
    nonce,
  };
}

export type Verdict = { nonce: string } | { refusal: "bad_signature" | "stale_signature" };

/** Refusing a nonce that was seen before is the caller's job. */
export function verifyRequest(
  secret: string,
  message: Message,
  signature: string | undefined,
  now: number,
): Verdict {
  const [, time, nonce, given] = SIGNATURE.exec(signature ?? "") ?? [];
  if (!time || !nonce || !given || !sameMac(requestMac(secret, message, time, nonce), given)) {
    return { refusal: "bad_signature" };
  }
  const skew = Math.abs(now - Number(time) * SECOND);
  return skew > CLOCK_TOLERANCE ? { refusal: "stale_signature" } : { nonce };
}

/**
 * Finds the shop's answer to the request that carried `nonce`. It is a line of its own, signature
 * included, as other plugins print notices and byte-order marks around it and before the headers.
 */
export function openReply(secret: string, nonce: string, output: string): string | undefined {
  const start = output.lastIndexOf(REPLY_FRAME);
  const end = output.indexOf("\n", start + 1);
  if (start < 0 || end < 0) return undefined;
  const line = output.slice(start + REPLY_FRAME.length, end);
  const [given, json] = [line.slice(0, 64), line.slice(65)];
  return sameMac(mac(secret, ["reply", nonce, json]), given) ? json : undefined;
}
