import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Clock, HOUR, MINUTE, SECOND } from "../../shared/clock.ts";
import { type Outbound, OutboundError, type Reply } from "../outbound/mod.ts";
import type { RateLimits } from "../pipeline/rate-limits.ts";
import { describeIssues } from "../refusal.ts";
import { shorten } from "../text/shorten.ts";
import { visibleLine } from "../text/visible.ts";
import { OAuthError, TOO_MANY } from "./error.ts";

const MAX_DOCUMENT_BYTES = 16 * 1024;
const MAX_NAME = 80;
const KEPT = { atLeast: MINUTE, atMost: HOUR };

const LOOPBACK = /^(http:\/\/(?:127\.0\.0\.1|\[::1\]|localhost))(?::\d{1,5})?(?=[/?]|$)/;

const Client = z.object({
  client_id: z.string(),
  client_name: z.string()
    .transform((name) => shorten(visibleLine(name), MAX_NAME))
    .pipe(z.string().min(1)),
  redirect_uris: z.array(z.string()).min(1),
  token_endpoint_auth_method: z.literal("none", "only public clients are served").optional(),
});
export type Client = z.infer<typeof Client>;

function invalid(reason: string): OAuthError {
  return new OAuthError("invalid_client", `Cannot use the client's metadata document. ${reason}`);
}

export function isOnDevice(redirectUri: string): boolean {
  return LOOPBACK.test(redirectUri);
}

/** The match is exact, but for a loopback address's port (RFC 8252, section 7.3). */
export function mayRedirect({ redirect_uris }: Client, uri: string): boolean {
  const url = URL.parse(uri);
  const isSafe = url && (url.protocol === "https:" || isOnDevice(uri)) && !uri.includes("#");
  const portless = (text: string) => text.replace(LOOPBACK, "$1");
  return Boolean(isSafe) && redirect_uris.map(portless).includes(portless(uri));
}

function readDocument(id: string, { status, text }: Reply): Client {
  if (status !== 200) throw invalid(`Its address answered HTTP ${status}.`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw invalid("It is not JSON.");
  }
  const parsed = Client.safeParse(value);
  if (!parsed.success) throw invalid(describeIssues(parsed.error));
  if (parsed.data.client_id !== id) throw invalid("Its client_id is not its own address.");
  return parsed.data;
}

function lifetimeOf({ headers }: Reply): number {
  const seconds = Number(/\bmax-age=(\d+)/.exec(headers["cache-control"] ?? "")?.[1] ?? 0);
  return Math.min(Math.max(seconds * SECOND, KEPT.atLeast), KEPT.atMost);
}

/** Finds clients by their ID metadata documents, whose addresses any stranger can choose. */
export function createClientFinder(
  { outbound, limits, clock }: { outbound: Outbound; limits: RateLimits; clock: Clock },
): (id: string) => Promise<Client> {
  const cache = new LRUCache<string, { client: Client; until: number }>({ max: 500 });

  return async (id) => {
    const cached = cache.get(id);
    if (cached && clock() < cached.until) return cached.client;
    const url = URL.parse(id);
    // A dot segment or a user name would let an id look like another host's or another path's.
    if (url?.href !== id || url.pathname === "/" || id.includes("#")) {
      throw invalid("client_id must be its address in normal form, with a path and no fragment.");
    }
    // Counted by host across all sites, so that many callers cannot make the edge flood one.
    if (!limits.admitDiscovery("oauth-clients", url.hostname)) throw TOO_MANY;
    const reply = await outbound.send({
      url,
      method: "GET",
      headers: { accept: "application/json" },
      timeoutMs: 5 * SECOND,
      maxBytes: MAX_DOCUMENT_BYTES,
    }).catch((error) => {
      throw error instanceof OutboundError ? invalid(error.message) : error;
    });
    const client = readDocument(id, reply);
    cache.set(id, { client, until: clock() + lifetimeOf(reply) });
    return client;
  };
}
