import { LRUCache } from "lru-cache";
import { VERSION, VERSION_HEADER } from "../../shared/version.ts";
import { isLoopbackHost } from "../outbound/addresses.ts";
import {
  type AgentReply,
  jsonOf,
  LOOP_DETECTED,
  MAX_REQUEST_BYTES,
  RELAY_AGENT,
} from "../pipeline/exchange.ts";
import { INVALID_REQUEST, RpcError } from "../pipeline/json-rpc.ts";

export const TOO_LARGE = new RpcError(
  413,
  INVALID_REQUEST,
  `The body is over ${MAX_REQUEST_BYTES / 1024} KB`,
);

const FORBIDDEN_ORIGIN = new RpcError(403, INVALID_REQUEST, "Origin or Host not allowed");

const LOOP = new RpcError(LOOP_DETECTED, INVALID_REQUEST, "A custom skill cannot call Lintel");

const COMMON_HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "*",
  "cache-control": "no-store",
  [VERSION_HEADER]: VERSION,
};

export function toResponse({ status, headers, body }: AgentReply): Response {
  const type = body && { "content-type": "application/json" };
  return new Response(body && jsonOf(body), {
    status,
    headers: { ...COMMON_HEADERS, ...type, ...headers },
  });
}

const loopbackUrls = new LRUCache<string, boolean>({
  max: 16,
  memoMethod: (url) => isLoopbackHost(URL.parse(url)?.hostname ?? ""),
});

/**
 * A server on loopback talks only to loopback, which defeats DNS rebinding. A public one takes any
 * well-formed origin, since these endpoints use no cookies.
 */
export function checkOrigin(
  header: (name: string) => string | undefined,
  onLoopback: boolean,
): void {
  const origin = header("origin");
  const urls = origin === undefined ? [] : [origin];
  if (onLoopback) urls.push(`http://${header("host") ?? "localhost"}`);
  for (const text of urls) {
    if (!(onLoopback ? loopbackUrls.memo(text) : URL.parse(text)?.hostname)) throw FORBIDDEN_ORIGIN;
  }
}

/** A shop can have names that no check of an endpoint's address knows, such as a catch-all host. */
export function checkNotRelayed(header: (name: string) => string | undefined): void {
  if (header("user-agent")?.startsWith(RELAY_AGENT)) throw LOOP;
}
