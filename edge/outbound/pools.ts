import { LRUCache } from "lru-cache";
import { Pool } from "undici";
import { createConnector, type Dial } from "./connect.ts";

const MAX_POOLS = 256;

export interface Pools {
  /** The kept-alive connections to the URL's origin, which lead to `addresses` and no others. */
  get(url: URL, addresses: string[]): Pool;
  close(): Promise<void>;
}

export function createPools(dial: Dial): Pools {
  const pools = new LRUCache<string, Pool>({
    max: MAX_POOLS,
    dispose: (pool, _key, reason) => {
      // An evicted pool finishes the requests that it has begun.
      if (reason === "evict") pool.close();
    },
  });

  function open(url: URL, addresses: string[]): Pool {
    const connect = createConnector(url, addresses, dial);
    return new Pool(url.origin, {
      // With a cap, requests to a slow path would make those to a quick one queue.
      connections: null,
      connect: (_options, done) =>
        connect().then((socket) => done(null, socket), (error) => done(error, null)),
      // The caller's deadline covers both.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  return {
    get(url, addresses) {
      const key = `${url.origin} ${addresses.toSorted()}`;
      const pool = pools.get(key) ?? open(url, addresses);
      pools.set(key, pool);
      return pool;
    },
    async close() {
      const closing = [...pools.values()].map((pool) => pool.destroy());
      pools.clear();
      await Promise.all(closing);
    },
  };
}
