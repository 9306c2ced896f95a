import { MINUTE } from "../../shared/clock.ts";
import type { Log } from "../log.ts";
import { resourceOf } from "../oauth/addresses.ts";
import type { AgentRequest } from "../pipeline/exchange.ts";
import {
  INVALID_PARAMS,
  member,
  type Message,
  METHOD_NOT_FOUND,
  RATE_LIMITED,
  RpcError,
} from "../pipeline/json-rpc.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import type { RateLimits } from "../pipeline/rate-limits.ts";
import { liveSkills } from "../skills/registry.ts";
import { CAPABILITIES, serverInfo } from "./identity.ts";
import type { Result } from "./result.ts";
import { MODERN, requestMeta, REVISIONS } from "./revisions.ts";
import { readScope } from "./scope.ts";
import { toTool, toToolResult } from "./tools.ts";

const CACHING = { ttlMs: 5 * MINUTE, cacheScope: "public" };

export interface MethodDependencies {
  pipeline: Pipeline;
  limits: RateLimits;
  log: Log;
}

/** Gives the `result` of one MCP request, or throws an `RpcError`. */
export type Methods = (
  message: Message,
  revision: string,
  request: AgentRequest,
) => Promise<Result>;

export function createMethods(
  { pipeline, limits, log }: MethodDependencies,
  edgeUrl: string,
): Methods {
  function listTools({ params }: Message, { site }: AgentRequest): Result {
    const { ids, dropped } = readScope(member(member(params, "_meta"), "sill_scope"));
    if (Object.keys(dropped).length > 0) {
      log("info", "sill_scope_entries_dropped", { site: site.key, kept: ids.length, dropped });
    }
    const skills = liveSkills(site).filter(({ id }) => ids.length === 0 || ids.includes(id));
    return { tools: skills.map(toTool) };
  }

  async function callTool(message: Message, revision: string, request: AgentRequest) {
    const name = member(message.params, "name");
    // Handshake clients name themselves only in `initialize`, and no session remembers it.
    const client = member(requestMeta(message, "clientInfo"), "name");
    const resource = resourceOf(request.site, edgeUrl, request.side);
    const token = /^Bearer +(\S+)$/i.exec(request.header("authorization") ?? "")?.[1];
    const result = await pipeline({
      site: request.site,
      shop: request.shop,
      skill: typeof name === "string" ? name : "",
      arguments: member(message.params, "arguments") ?? {},
      protocol: `mcp/${revision}`,
      callerAddress: request.callerAddress,
      callerName: typeof client === "string" ? client : request.header("user-agent") ?? "",
      bearer: token ? { token, audience: resource.url } : undefined,
    });
    if (result.kind === "unknown_skill" && typeof name !== "string") {
      throw new RpcError(200, INVALID_PARAMS, "params.name must name a tool");
    }
    return toToolResult(result, revision, resource);
  }

  function describe(message: Message, revision: string, request: AgentRequest): Result {
    const modern = revision === MODERN;
    const { method } = message;
    if (method === "tools/list") return { ...listTools(message, request), ...modern && CACHING };
    if (modern && method === "server/discover") {
      return { supportedVersions: REVISIONS, capabilities: CAPABILITIES, ...CACHING };
    }
    if (!modern && method === "initialize") {
      const info = serverInfo(request.site);
      return { protocolVersion: revision, capabilities: CAPABILITIES, serverInfo: info };
    }
    if (!modern && method === "ping") return {};
    throw new RpcError(modern ? 404 : 200, METHOD_NOT_FOUND, "Method not found");
  }

  return async (message, revision, request) => {
    if (message.method === "tools/call") return await callTool(message, revision, request);
    const { site, shop, callerAddress } = request;
    if (!await shop.once(() => limits.admitDiscovery(site.key, callerAddress))) throw RATE_LIMITED;
    return describe(message, revision, request);
  };
}
