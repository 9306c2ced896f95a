import { z } from "zod";
import { type Clock, MINUTE, SECOND } from "../../shared/clock.ts";
import { type Connector, USER_AGENT } from "../connector/connector.ts";
import { ShopError } from "../connector/link.ts";
import { obstacleIn } from "../connector/obstacles.ts";
import { SHOP_PATHS } from "../discovery/addresses.ts";
import { type Outbound, OutboundError, type Reply } from "../outbound/mod.ts";
import { pluginRoute, shopUrl } from "../sites/endpoints.ts";
import type { Finding, ShopSite } from "../sites/site.ts";

const TIMEOUT = 10 * SECOND;
const MAX_BYTES = 2 * 1024 * 1024;

/** Signatures fail at five minutes, so the owner hears of it well before. */
const MAX_DRIFT = 2 * MINUTE;

/** Three times what the plugin allows a cache. */
const MAX_CARD_AGE = 15 * MINUTE;

/** The answer of the plugin's Health\Probe. Its `time` is in seconds. */
const Echo = z.object({ authorization: z.string(), time: z.number() });
type Echo = z.infer<typeof Echo>;

export interface ProbeDependencies {
  connector: Connector;
  outbound: Outbound;
  clock: Clock;
}

/** A request's failure is a result here. Any other error is the edge's own. */
function asFailure(error: unknown): Error {
  if (error instanceof ShopError || error instanceof OutboundError) return error;
  throw error;
}

function describe(reply: Reply | Error): string {
  if (reply instanceof Error) return reply.message;
  const type = reply.headers["content-type"]?.slice(0, 100) ?? "no content type";
  return obstacleIn(reply)?.message ?? `HTTP ${reply.status}, ${type}.`;
}

/** A POST if there is a body, else a GET. */
function visit({ outbound }: ProbeDependencies, url: string, json?: object) {
  return outbound.send({
    url,
    method: json ? "POST" : "GET",
    headers: { "user-agent": USER_AGENT, ...json && { "content-type": "application/json" } },
    body: json && JSON.stringify(json),
    timeoutMs: TIMEOUT,
    maxBytes: MAX_BYTES,
  }).catch(asFailure);
}

/** Has the plugin say what reached it at an address. */
async function echo({ connector }: ProbeDependencies, site: ShopSite, url: string, token: string) {
  const headers = token ? { authorization: token } : undefined;
  const request = { url, operation: "probe", body: "{}", headers, timeoutMs: TIMEOUT };
  const json = await connector.exchange(site, request).catch(asFailure);
  if (json instanceof Error) return json;
  return Echo.safeParse(JSON.parse(json)).data ?? new Error("The plugin's answer is malformed.");
}

/**
 * Makes an agent's whole round trip, which needs only the one PHP worker. The request names no
 * method: its refusal shows that a status other than 200 gets through, as OAuth and version
 * negotiation need, and it spends nobody's rate limit.
 */
async function testProxy(edge: ProbeDependencies, url: string): Promise<Finding> {
  const id = crypto.randomUUID();
  const reply = await visit(edge, url, { jsonrpc: "2.0", id });
  const fault = (code: string): Finding => ({ id: "proxy", code, detail: describe(reply) });
  if (reply instanceof Error) return fault("proxy_blocked");
  if (reply.text.includes('"code":-32603') && !reply.text.includes(id)) {
    return fault("proxy_cut_off");
  }
  if (!reply.text.includes(id)) return fault("proxy_blocked");
  const isClean = reply.status === 400 && /^\s*\{"jsonrpc".*\}\s*$/.test(reply.text) &&
    reply.headers["content-type"]?.startsWith("application/json");
  return isClean ? { id: "proxy", code: "ok" } : fault("proxy_garbled");
}

/** For an endpoint that works without the header. A busy shop's silence says nothing about it. */
function judgeAuthorization(heard: Echo | Error, token: string): Finding[] {
  if (heard instanceof ShopError && heard.code === "timeout") return [];
  if (heard instanceof Error) {
    return [{ id: "authorization", code: "authorization_stripped", detail: heard.message }];
  }
  const code = heard.authorization === token ? "ok" : "authorization_stripped";
  return [{ id: "authorization", code }];
}

function judgeClock(drift: number): Finding {
  if (Math.abs(drift) <= MAX_DRIFT) return { id: "clock", code: "ok" };
  const detail = `${Math.round(Math.abs(drift) / SECOND)} s ${drift > 0 ? "fast" : "slow"}.`;
  return { id: "clock", code: "clock_drifting", detail };
}

async function testCard(edge: ProbeDependencies, site: ShopSite): Promise<Finding> {
  const url = shopUrl(site.shop.home, site, SHOP_PATHS.agentCard);
  const reply = await visit(edge, url);
  const fault = (code: string, detail = describe(reply)): Finding => ({
    id: "well_known",
    code,
    detail: `${url}: ${detail}`,
  });
  if (reply instanceof Error || reply.status !== 200 || !reply.text.includes('"skills"')) {
    return fault("well_known_blocked");
  }
  if (!reply.text.includes(site.key)) return fault("well_known_taken");
  // A cache that keeps only the body drops the header, and shows by the card's own date.
  const expiry = Date.parse(/"expires_at":"([^"]+)"/.exec(reply.text)?.[1] ?? "");
  const age = edge.clock() - Number(reply.headers["lintel-served-at"]) * SECOND;
  if (expiry < edge.clock()) return fault("stale_cache", "The card has expired.");
  if (age > MAX_CARD_AGE) return fault("stale_cache", `${Math.round(age / MINUTE)} minutes old.`);
  return { id: "well_known", code: "ok" };
}

/** Tries what an agent would, one request at a time. */
export async function probeShop(edge: ProbeDependencies, site: ShopSite): Promise<Finding[]> {
  const endpoint = shopUrl(site.shop.home, site, "mcp");
  const token = `Bearer ${crypto.randomUUID()}`;
  const atEndpoint = await echo(edge, site, endpoint, token);
  const heard = atEndpoint instanceof Error
    ? await echo(edge, site, pluginRoute(site.shop.home, "connector/probe"), "")
    : atEndpoint;
  const clock = heard instanceof Error ? [] : [judgeClock(heard.time * SECOND - edge.clock())];
  const proxy = await testProxy(edge, endpoint);
  const authorization = proxy.code === "ok" ? judgeAuthorization(atEndpoint, token) : [];
  // A shop that cannot call the edge has no card to serve, whatever its web server allows.
  const card = proxy.code === "proxy_cut_off" ? [] : [await testCard(edge, site)];
  return [proxy, ...authorization, ...card, ...clock];
}
