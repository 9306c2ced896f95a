import { connect as connectTcp, isIPv6, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { SECOND } from "../../shared/clock.ts";
import { literalAddress } from "./addresses.ts";
import { OutboundError } from "./error.ts";

/** How long an address may take to connect while another is waiting its turn. */
const FALLOVER_AFTER = 1.5 * SECOND;
const GIVE_UP_AFTER = 10 * SECOND;

/** Opens a connection for `url` to exactly `address`. */
export type Dial = (url: URL, address: string, timeoutMs: number) => Promise<Socket>;

export const dialSocket: Dial = (url, address, timeoutMs) =>
  new Promise((resolve, reject) => {
    const secure = url.protocol === "https:";
    const target = { host: address, port: Number(url.port) || (secure ? 443 : 80) };
    // RFC 6066 allows only names as a server name.
    const servername = literalAddress(url.hostname) ? undefined : url.hostname;
    const socket = secure ? connectTls({ ...target, servername }) : connectTcp(target);

    let reached = false;
    const timer = setTimeout(() => fail(unreachable(url)), timeoutMs);
    function fail(error: OutboundError): void {
      clearTimeout(timer);
      socket.destroy();
      reject(error);
    }
    socket
      .once("connect", () => reached = true)
      .once(secure ? "secureConnect" : "connect", () => {
        clearTimeout(timer);
        resolve(socket.setNoDelay(true));
      })
      .on("error", (cause) => fail(reached ? untrusted(url, cause) : unreachable(url, cause)));
  });

/**
 * Connects to the first of `addresses` that answers, and starts with that one next time.
 * Falling over happens before a byte of the request is sent, so no request is ever repeated.
 */
export function createConnector(url: URL, addresses: string[], dial: Dial): () => Promise<Socket> {
  // A stale IPv6 record is a common fault, which the owner's own browser hides.
  let order = addresses.toSorted((a, b) => Number(isIPv6(a)) - Number(isIPv6(b)));
  return async () => {
    const attempts = order;
    const failures: unknown[] = [];
    for (const address of attempts) {
      try {
        const last = address === attempts.at(-1);
        const socket = await dial(url, address, last ? GIVE_UP_AFTER : FALLOVER_AFTER);
        order = [address, ...attempts.filter((other) => other !== address)];
        return socket;
      } catch (error) {
        failures.push(error);
      }
    }
    throw failures[0];
  };
}

function unreachable(url: URL, cause?: Error): OutboundError {
  const message = `Cannot connect to ${url.host}: the server is down, or a firewall is in the way.`;
  return new OutboundError("connection", message, { cause });
}

export function untrusted(url: URL, cause: Error): OutboundError {
  const message = `Cannot connect securely to ${url.host}: it needs an HTTPS certificate that is ` +
    "in date, made out to that name and issued by a trusted authority.";
  return new OutboundError("tls", message, { cause });
}
