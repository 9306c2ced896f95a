import ipaddr from "ipaddr.js";

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const IPV4_MAPPED = ipaddr.IPv6.parseCIDR("::ffff:0:0/96");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** The IP address that a URL's `hostname` spells out, or undefined if it is a name. */
export function literalAddress(hostname: string): string | undefined {
  const bare = hostname.replace(/^\[(.*)\]$/, "$1");
  return ipaddr.isValid(bare) ? bare : undefined;
}

/** Whether a URL's `hostname` means this machine, whatever DNS says (RFC 6761, section 6.3). */
export function isLoopbackHost(hostname: string): boolean {
  const address = literalAddress(hostname);
  if (address === undefined) return /(^|\.)localhost\.?$/i.test(hostname);
  return ipaddr.process(address).range() === "loopback";
}

/** Whether an IP address belongs to a host on the public internet. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  if (parsed instanceof ipaddr.IPv4) return parsed.range() === "unicast";
  // These two forms deliver to the IPv4 address in their last four bytes.
  if (parsed.match(IPV4_MAPPED) || parsed.match(NAT64)) {
    return isPublicAddress(parsed.toByteArray().slice(-4).join("."));
  }
  // Tunnels (6to4, Teredo) have ranges of their own, and so are refused whatever they wrap.
  return parsed.match(GLOBAL_UNICAST) && parsed.range() === "unicast";
}
