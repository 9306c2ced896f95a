import type { Dispatcher } from "undici";
import { ACCEPT_ENCODING, type BodyLimits, readBody } from "./body.ts";
import { untrusted } from "./connect.ts";
import { OutboundError } from "./error.ts";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_QUOTED_LOCATION = 200;

export interface OutboundRequest extends BodyLimits {
  url: URL | string;
  method: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  /** One deadline for the lookup, the connection and the whole reply. */
  timeoutMs: number;
}

export interface Reply {
  status: number;
  /** Names are in lower case, and repeated headers are joined by commas. */
  headers: Record<string, string>;
  text: string;
}

/** Sends one request on a pool and reads its reply. */
export async function exchange(
  pool: Dispatcher,
  url: URL,
  request: OutboundRequest,
  signal: AbortSignal,
): Promise<Reply> {
  // Some hosts' firewalls turn away a request that names no user agent.
  const sent = new Headers({ "user-agent": "Lintel", "accept-encoding": ACCEPT_ENCODING });
  for (const [name, value] of Object.entries(request.headers ?? {})) sent.set(name, value);
  try {
    const { statusCode: status, body, headers: received } = await pool.request({
      path: url.pathname + url.search,
      method: request.method,
      headers: sent,
      body: request.body,
      signal,
    });
    const headers = Object.fromEntries(
      Object.entries(received).map(([name, value]) => [name, [value].flat().join(", ")]),
    );
    if (REDIRECTS.has(status)) {
      body.on("error", () => {}).destroy();
      throw redirected(url, headers.location);
    }
    const text = await readBody(url, body, headers["content-encoding"] ?? "", request);
    return { status, headers, text };
  } catch (cause) {
    if (cause instanceof OutboundError) throw cause;
    // Deno 2.5 shakes hands on the first write, so a bad certificate surfaces only here.
    if (cause instanceof Deno.errors.InvalidData) throw untrusted(url, cause);
    const message = `The reply from ${url.host} was cut short or could not be read.`;
    throw new OutboundError("connection", message, { cause });
  }
}

function redirected(url: URL, location: string | undefined): OutboundError {
  const target = location ? URL.parse(location, url.href) : null;
  // The query is left out, as it may repeat a token from the request.
  const where = target?.host
    ? (target.origin + target.pathname).slice(0, MAX_QUOTED_LOCATION)
    : "another address";
  const message = `${url.host} redirects to ${where}. Lintel follows no redirects, so it needs ` +
    "an address that answers directly.";
  return Object.assign(new OutboundError("redirect", message), { redirectsTo: target?.origin });
}
