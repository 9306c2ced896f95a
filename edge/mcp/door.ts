import { type AgentReply, type AgentRequest, type Door, jsonOf } from "../pipeline/exchange.ts";
import { idOf, INVALID_REQUEST, parseBody, parseMessage, RpcError } from "../pipeline/json-rpc.ts";
import { deprecationHeaders } from "./handshake-policy.ts";
import { serverInfo } from "./identity.ts";
import { createMethods, type MethodDependencies } from "./methods.ts";
import { resultJson } from "./result.ts";
import { MODERN, OLDEST_HANDSHAKE, revisionOf } from "./revisions.ts";

const MAX_BATCH = 20;

const ACCEPTED: AgentReply = { status: 202 };

/** MCP over Streamable HTTP, in both eras: stateless, and one JSON reply to each POST. */
export function createMcpDoor(dependencies: MethodDependencies, edgeUrl: string): Door {
  const methods = createMethods(dependencies, edgeUrl);
  const deprecation = deprecationHeaders(edgeUrl);

  async function answer(
    value: unknown,
    request: AgentRequest,
    batched = false,
  ): Promise<AgentReply> {
    try {
      const message = parseMessage(value);
      if (message.id === undefined) return ACCEPTED;
      const revision = revisionOf(message, request);
      const isHandshake = revision !== MODERN && message.method === "initialize";
      if (batched && isHandshake) {
        throw new RpcError(400, INVALID_REQUEST, "initialize cannot be part of a batch");
      }
      const result = await methods(message, revision, request);
      const stamp = revision === MODERN && {
        resultType: "complete",
        _meta: { "io.modelcontextprotocol/serverInfo": serverInfo(request.site) },
      };
      return {
        status: 200,
        headers: isHandshake ? deprecation : undefined,
        body: resultJson(message.id, { ...result, ...stamp }),
      };
    } catch (error) {
      if (error instanceof RpcError) return error.reply(idOf(value));
      throw error;
    }
  }

  async function answerBatch(values: unknown[], request: AgentRequest): Promise<AgentReply> {
    const revision = request.header("mcp-protocol-version") ?? OLDEST_HANDSHAKE;
    if (revision !== OLDEST_HANDSHAKE || values.length === 0 || values.length > MAX_BATCH) {
      const rule =
        `A batch holds 1 to ${MAX_BATCH} messages, and only in revision ${OLDEST_HANDSHAKE}`;
      throw new RpcError(400, INVALID_REQUEST, rule);
    }
    const bodies = [];
    for (const value of values) {
      const { body } = await answer(value, request, true);
      if (body) bodies.push(jsonOf(body));
    }
    return bodies.length > 0 ? { status: 200, body: `[${bodies.join()}]` } : ACCEPTED;
  }

  return async (request) => {
    const value = parseBody(request.body);
    return await (Array.isArray(value) ? answerBatch(value, request) : answer(value, request));
  };
}
