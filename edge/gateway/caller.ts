import type { Context } from "hono";
import ipaddr from "ipaddr.js";

/** What `Deno.serve` knows of the connection. */
export type Env = { Bindings: { remoteAddr: { hostname: string } } };

type Address = ipaddr.IPv4 | ipaddr.IPv6;

function parse(text: string): Address | undefined {
  // Some proxies add the port: "192.0.2.1:4711" or "[2001:db8::1]:4711".
  const bare = text.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** Who to count a request against. One IPv6 customer holds at least a whole /64. */
export function callerOf(text: string): string {
  const address = parse(text);
  if (address instanceof ipaddr.IPv6) return address.parts.slice(0, 4).join(":");
  return address?.toString() ?? "unknown";
}

/**
 * Finds the address that a request came from. `X-Forwarded-For` is believed only as far back as it
 * was written by trusted proxies, since anything before that is the caller's own invention.
 */
export function createAddressFinder(
  trustedProxies: string[],
): (peer: string, forwardedFor: string | undefined) => string {
  const ranges = trustedProxies
    .map((range) => range.includes("/") ? range : `${range}/${range.includes(":") ? 128 : 32}`)
    .filter((range) => ipaddr.isValidCIDR(range))
    .map((range) => ipaddr.parseCIDR(range));

  function isTrusted(text: string): boolean {
    const address = parse(text);
    return ranges.some((range) => address?.kind() === range[0].kind() && address.match(range));
  }

  return (peer, forwardedFor) => {
    if (!forwardedFor) return peer;
    return [...forwardedFor.split(","), peer].findLast((hop) => !isTrusted(hop)) ?? peer;
  };
}

/** Finds who to count a request against, when it came straight to the edge. */
export function createCallerFinder(trustedProxies: string[]): (c: Context<Env>) => string {
  const findAddress = createAddressFinder(trustedProxies);
  return (c) => callerOf(findAddress(c.env.remoteAddr.hostname, c.req.header("x-forwarded-for")));
}
