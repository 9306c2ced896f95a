import { Buffer } from "node:buffer";
import { SECOND } from "../../shared/clock.ts";
import { isLoopbackHost } from "../outbound/addresses.ts";
import { UsageError } from "./command.ts";

const MAX_BYTES = 1024 * 1024;
const TIMEOUT = 15 * SECOND;

function assertSecure({ protocol, hostname }: URL): void {
  if (protocol === "https:" || (protocol === "http:" && isLoopbackHost(hostname))) return;
  throw new Error("only an https address can prove who answered");
}

/** A JSON document, and the origin that it finally came from. */
export async function fetchJson(url: URL, redirect: "follow" | "error") {
  try {
    assertSecure(url);
    const response = await fetch(url, { redirect, signal: AbortSignal.timeout(TIMEOUT) });
    const source = new URL(response.url);
    assertSecure(source);
    const chunks = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 1024} KB`);
      chunks.push(chunk);
    }
    if (!response.ok) throw new Error(`it answered HTTP ${response.status}`);
    const value: unknown = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
    return { value, origin: source.origin };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const reason = error instanceof SyntaxError ? "it is not JSON" : error.message;
    throw new UsageError(`Cannot read ${url}: ${reason}.`);
  }
}
