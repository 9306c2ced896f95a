import { Buffer } from "node:buffer";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { ProxiedRequest } from "../../shared/connector.ts";
import { authenticate } from "../admin/authenticate.ts";
import { MAX_SHOP_REPLY_BYTES } from "../connector/connector.ts";
import { createProxiedLink, ShopNeeded } from "../connector/proxied-link.ts";
import type { Edge } from "../edge.ts";
import { isLoopbackHost } from "../outbound/addresses.ts";
import { type AgentReply, type Door, MAX_REQUEST_BYTES } from "../pipeline/exchange.ts";
import { INVALID_REQUEST, RpcError, SITE_NOT_FOUND, UNAVAILABLE } from "../pipeline/json-rpc.ts";
import { parseOrRefuse, Refusal } from "../refusal.ts";
import { isServed } from "../sites/site.ts";
import { callerOf, createAddressFinder, createCallerFinder, type Env } from "./caller.ts";
import { checkNotRelayed, checkOrigin, TOO_LARGE, toResponse } from "./replies.ts";

const PREFLIGHT: AgentReply = {
  status: 204,
  headers: {
    "access-control-allow-methods": "POST",
    "access-control-allow-headers": "*, authorization",
    "access-control-max-age": "86400",
  },
};

function limitBody(maxSize: number): MiddlewareHandler {
  const limit = bodyLimit({ maxSize, onError: () => toResponse(TOO_LARGE.reply()) });
  // Hono's check turns the body into a stream, which costs more than reading it.
  return (c, next) =>
    Number(c.req.header("content-length")) <= maxSize && !c.req.header("transfer-encoding")
      ? next()
      : limit(c, next);
}

/** The two ways to a door: straight to the edge, and through the shop's proxy. */
export function gatewayRoutes(edge: Edge, name: string, door: Door): Hono<Env> {
  const findCaller = createCallerFinder(edge.config.trustedProxies);

  async function direct(c: Context<Env>): Promise<AgentReply> {
    const header = (name: string) => c.req.header(name);
    checkNotRelayed(header);
    checkOrigin(header, edge.config.onLoopback);
    const site = await edge.sites.served(c.req.param("key") ?? "");
    if (!site) throw SITE_NOT_FOUND;
    return await door({
      site,
      shop: edge.directLink(site),
      side: "edge",
      header,
      callerAddress: findCaller(c),
      body: await c.req.text(),
    });
  }

  async function proxied(c: Context<Env>): Promise<AgentReply> {
    const { site, body } = await authenticate(edge, c.req, `proxy/${name}`).catch((error) => {
      throw error instanceof Refusal && error.code === "bad_signature" ? SITE_NOT_FOUND : error;
    });
    if (!isServed(site, edge.clock())) throw SITE_NOT_FOUND;
    const request = parseOrRefuse(ProxiedRequest, body);
    const header = (name: string) => request.headers[name];
    checkNotRelayed(header);
    checkOrigin(header, isLoopbackHost(new URL(site.shop.home).hostname));
    const bytes = Buffer.from(request.body, "base64");
    if (bytes.length > MAX_REQUEST_BYTES) throw TOO_LARGE;
    const findAgent = createAddressFinder(request.trusted_proxies);
    return await door({
      site,
      shop: createProxiedLink(edge, site, request),
      side: "shop",
      header,
      callerAddress: callerOf(findAgent(request.address, header("x-forwarded-for"))),
      body: new TextDecoder().decode(bytes),
    });
  }

  function replyTo(error: unknown): AgentReply {
    if (error instanceof RpcError) return error.reply();
    if (error instanceof Refusal && error.status === 400) {
      return new RpcError(400, INVALID_REQUEST, error.message).reply();
    }
    if (error instanceof ShopNeeded) {
      return { status: 200, headers: { "lintel-step": "1" }, body: error.step };
    }
    edge.log("error", "request_failed", { error });
    return UNAVAILABLE.reply();
  }

  return new Hono<Env>()
    .post(
      `/v1/${name}/:key`,
      limitBody(MAX_REQUEST_BYTES),
      (c) => direct(c).catch(replyTo).then(toResponse),
    )
    .options(`/v1/${name}/:key`, () => toResponse(PREFLIGHT))
    .all(`/v1/${name}/:key`, () => toResponse({ status: 405, headers: { allow: "POST, OPTIONS" } }))
    .post(
      `/v1/plugin/:key/proxy/${name}`,
      limitBody(MAX_SHOP_REPLY_BYTES),
      (c) => proxied(c).catch(replyTo).then(toResponse),
    );
}
