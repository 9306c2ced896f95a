import { isLoopbackHost, isPublicAddress, literalAddress } from "./addresses.ts";
import { OutboundError } from "./error.ts";

/** Throws unless the URL passes every rule that needs no network. */
export function checkUrl(url: URL, allowLoopback: boolean): void {
  const loopback = isLoopbackHost(url.hostname);
  const relaxed = loopback && allowLoopback;
  if (url.protocol !== "https:" && !(relaxed && url.protocol === "http:")) {
    throw forbidden(url, `the address must start with https:, not ${url.protocol}`);
  }
  if (url.username || url.password) {
    throw forbidden(url, "the address must not hold a user name or password");
  }
  if (relaxed) return;
  if (url.port) throw forbidden(url, `only the standard port, 443, is allowed, not ${url.port}`);
  const address = literalAddress(url.hostname);
  if (loopback || (address !== undefined && !isPublicAddress(address))) {
    throw forbidden(url, "it is not on the public internet");
  }
}

/** Throws unless every address that the URL's host resolved to may be contacted. */
export function checkAddresses(url: URL, addresses: string[], allowLoopback: boolean): void {
  const allowed = (address: string) =>
    isPublicAddress(address) || (allowLoopback && isLoopbackHost(address));
  // Naming the address would let a stranger read the DNS of the edge's own network.
  if (!addresses.every(allowed)) {
    throw forbidden(url, "its name points to an address that is not on the public internet");
  }
}

function forbidden(url: URL, reason: string): OutboundError {
  const target = url.host || "that address";
  return new OutboundError("forbidden_address", `Cannot contact ${target}: ${reason}.`);
}
