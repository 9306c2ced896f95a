import { lookup } from "node:dns/promises";
import { LRUCache } from "lru-cache";
import { SECOND } from "../../shared/clock.ts";
import { isLoopbackHost, literalAddress } from "./addresses.ts";
import { OutboundError } from "./error.ts";

const CACHED_NAMES = 1024;
const CACHE_LIFETIME = 30 * SECOND;

/** Finds the IP addresses of a host name. */
export type Resolve = (host: string) => Promise<string[]>;

export const systemResolve: Resolve = async (host) =>
  (await lookup(host, { all: true })).map(({ address }) => address);

/** Resolves any URL's `hostname` to one address or more. Failures are not remembered. */
export function createResolver(resolve: Resolve): Resolve {
  // Holding promises lets concurrent callers share one lookup.
  const answers = new LRUCache<string, Promise<string[]>>({
    max: CACHED_NAMES,
    ttl: CACHE_LIFETIME,
    ttlResolution: 0,
    memoMethod: (host) => ask(host),
  });

  async function ask(host: string): Promise<string[]> {
    const addresses = await resolve(host).catch((cause) => {
      throw notFound(host, { cause });
    });
    if (addresses.length === 0) throw notFound(host);
    return addresses;
  }

  return async (host) => {
    const address = literalAddress(host);
    if (address !== undefined) return [address];
    if (isLoopbackHost(host)) return ["127.0.0.1"];
    try {
      return await answers.memo(host);
    } catch (error) {
      answers.delete(host);
      throw error;
    }
  };
}

function notFound(host: string, options?: ErrorOptions): OutboundError {
  const message = `Cannot find ${host}: check its spelling and its DNS records.`;
  return new OutboundError("dns", message, options);
}
