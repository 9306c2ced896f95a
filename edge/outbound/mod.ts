import { SECOND } from "../../shared/clock.ts";
import { type Dial, dialSocket } from "./connect.ts";
import { createResolver, type Resolve, systemResolve } from "./dns.ts";
import { OutboundError } from "./error.ts";
import { exchange, type OutboundRequest, type Reply } from "./exchange.ts";
import type { Pools } from "./pools.ts";
import { checkAddresses, checkUrl } from "./rules.ts";

export { OutboundError, type OutboundRequest, type Reply };

export interface OutboundOptions {
  /** For development: lets loopback hosts be reached, over plain HTTP too and on any port. */
  allowLoopback: boolean;
  resolve?: Resolve;
  dial?: Dial;
}

/** The one way to reach an address that someone else chose. */
export interface Outbound {
  /** Resolves with a reply of any status but a redirect, or rejects with an `OutboundError`. */
  send(request: OutboundRequest): Promise<Reply>;
  /** Applies the rules that need no network, and throws an `OutboundError` if one is broken. */
  check(url: URL): void;
  /** Drops every connection, failing the requests that are under way. */
  close(): Promise<void>;
}

export function createOutbound(
  { allowLoopback, resolve = systemResolve, dial = dialSocket }: OutboundOptions,
): Outbound {
  const addressesOf = createResolver(resolve);
  let pools: Promise<Pools> | undefined;

  async function deliver(url: URL, request: OutboundRequest, signal: AbortSignal): Promise<Reply> {
    const addresses = await addressesOf(url.hostname);
    checkAddresses(url, addresses, allowLoopback);
    // undici is slow to load, and an instance that only serves searches never needs it.
    pools ??= import("./pools.ts").then(({ createPools }) => createPools(dial));
    const loaded = await pools;
    signal.throwIfAborted();
    return exchange(loaded.get(url, addresses), url, request, signal);
  }

  return {
    check: (url) => checkUrl(url, allowLoopback),
    async send(request) {
      const url = URL.parse(request.url);
      if (!url) {
        const message = `Cannot contact "${request.url}": it is not a web address.`;
        throw new OutboundError("forbidden_address", message);
      }
      checkUrl(url, allowLoopback);
      return await withDeadline(url, request.timeoutMs, (signal) => deliver(url, request, signal));
    },
    close: async () => await (await pools)?.close(),
  };
}

/** Rejects on time even while `work` is in a step that cannot be aborted, such as a lookup. */
function withDeadline<T>(
  url: URL,
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      const message = `${url.host} did not answer within ${timeoutMs / SECOND} s.`;
      reject(new OutboundError("timeout", message));
      controller.abort();
    }, timeoutMs);
    work(controller.signal).finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
