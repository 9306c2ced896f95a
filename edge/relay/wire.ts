import { createParser } from "eventsource-parser";
import { z } from "zod";
import { type Clock, SECOND } from "../../shared/clock.ts";
import { VERSION } from "../../shared/version.ts";
import type { Outbound, OutboundRequest, Reply } from "../outbound/mod.ts";
import { LOOP_DETECTED, RELAY_AGENT } from "../pipeline/exchange.ts";
import type { Endpoint } from "../sites/custom-skill.ts";
import type { Vault } from "../storage/vault.ts";
import { asRelayError, RelayError } from "./error.ts";
import { sanitise, tooDeep } from "./sanitise.ts";
import { openSecret, signBody } from "./signature.ts";

export const RELAY_TIMEOUT = 10 * SECOND;
const MAX_REPLY_BYTES = 64 * 1024;

export interface WireDependencies {
  outbound: Outbound;
  vault: Vault;
  clock: Clock;
}

const RpcResponse = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.unknown(),
  result: z.object({
    structuredContent: z.unknown().optional(),
    content: z.array(z.unknown()).optional(),
    isError: z.boolean().nullish(),
  }).optional(),
  error: z.unknown().optional(),
});

/** A whole number too long for a double, such as a tracking number, is kept as its digits. */
function keepDigits(
  _key: string,
  value: unknown,
  { source = "" }: { source?: string } = {},
): unknown {
  return /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? source : value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, keepDigits);
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    throw new RelayError("not_json", "The reply is not JSON.");
  }
}

function readRpcResult(message: unknown, id: string): unknown {
  const response = RpcResponse.safeParse(message).data;
  if (response?.error || response?.result?.isError) {
    throw new RelayError("tool_error", "The MCP server answered with an error.");
  }
  const { structuredContent, content } = response?.result ?? {};
  const answer = structuredContent ?? (content && { content });
  if (answer === undefined) {
    const rule = "The reply must be a JSON-RPC result with structuredContent or content.";
    throw new RelayError("bad_reply", rule);
  }
  if (response?.id === id) return answer;
  throw new RelayError("wrong_id", "The reply does not echo the id of the request.");
}

/** Finds the response in an event stream, which may carry notifications first and never end. */
function watchStream() {
  let response: unknown;
  const parser = createParser({
    onEvent({ event = "message", data }) {
      if (event !== "message" || data === "" || response !== undefined) return;
      const message = parseJson(data);
      if (!Object.hasOwn(Object(message), "method")) response = message;
    },
  });
  return {
    response: () => response,
    until(_text: string, added: string): boolean {
      parser.feed(added);
      return response !== undefined;
    },
  };
}

/** A framework's own "no such page", rather than a receiver that does not know this request. */
function isMissing({ status, headers, text }: Reply): boolean {
  return [404, 405, 410].includes(status) &&
    (!headers["content-type"]?.includes("json") || text.includes('"rest_no_route"'));
}

/** The requests that go to an owner's endpoint. Each rejects with a `RelayError`. */
export function createWire({ outbound, vault, clock }: WireDependencies) {
  async function post(
    siteKey: string,
    endpoint: Endpoint,
    message: object,
    { headers, ...limits }: Partial<Pick<OutboundRequest, "headers" | "until" | "maxBytes">> = {},
  ): Promise<Reply> {
    const body = JSON.stringify(message);
    const reply = await outbound.send({
      url: endpoint.url,
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: `application/json${endpoint.kind === "mcp" ? ", text/event-stream" : ""}`,
        "user-agent": `${RELAY_AGENT}${VERSION}`,
        "x-sill-signature": signBody(openSecret(vault, siteKey, endpoint.secret), body, clock()),
        ...headers,
      },
      body,
      timeoutMs: RELAY_TIMEOUT,
      maxBytes: MAX_REPLY_BYTES,
      ...limits,
    }).catch((error) => {
      // The way out reports whatever `until` throws as a broken connection.
      throw asRelayError(error.cause instanceof RelayError ? error.cause : error);
    });
    if (reply.status >= 502 && reply.status <= 504) {
      throw new RelayError("gateway", `The endpoint answered HTTP ${reply.status}.`);
    }
    return reply;
  }

  function textOf({ status, text }: Reply): string {
    if (status >= 200 && status < 300) return text;
    throw new RelayError("http_error", `The endpoint answered HTTP ${status}.`);
  }

  async function call(siteKey: string, endpoint: Endpoint, skillId: string, input: unknown) {
    const id = crypto.randomUUID();
    if (endpoint.kind === "webhook") {
      const message = { skill_id: skillId, arguments: input, nonce: id };
      return sanitise(parseJson(textOf(await post(siteKey, endpoint, message))));
    }
    const params = { name: skillId, arguments: input };
    const message = { jsonrpc: "2.0", id, method: "tools/call", params };
    const { until, response } = watchStream();
    const text = textOf(await post(siteKey, endpoint, message, { until }));
    return sanitise(readRpcResult(response() ?? parseJson(text), id));
  }

  /** A refusal passes: the owner has yet to install the secret, and Sill's receivers know no probe. */
  async function probe(siteKey: string, endpoint: Endpoint): Promise<void> {
    const id = crypto.randomUUID();
    const message = endpoint.kind === "webhook"
      ? { probe: true, nonce: id }
      : { jsonrpc: "2.0", id, method: "ping" };
    const reply = await post(siteKey, endpoint, message, {
      headers: { "x-lintel-probe": "1" },
      // Its first piece is enough, however large that is.
      until: () => true,
      maxBytes: Infinity,
    });
    if (reply.status === LOOP_DETECTED) {
      throw new RelayError("own_endpoint", "This address is answered by Lintel itself.");
    }
    if (reply.status === 200 && /^\s*<(!doctype|html)/i.test(reply.text)) {
      throw new RelayError("not_json", "This address answers with a web page, not JSON.");
    }
    if (isMissing(reply)) {
      const message = `Nothing takes a POST at this address: it answered HTTP ${reply.status}.`;
      throw new RelayError("not_found", message);
    }
  }

  return { call, probe };
}
