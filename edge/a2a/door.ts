import type { AgentRequest, Door } from "../pipeline/exchange.ts";
import {
  idOf,
  INVALID_REQUEST,
  type Message,
  METHOD_NOT_FOUND,
  parseBody,
  parseMessage,
  RATE_LIMITED,
  RpcError,
} from "../pipeline/json-rpc.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import type { RateLimits } from "../pipeline/rate-limits.ts";
import { readMessage, TASK_NOT_FOUND, toParts } from "./message.ts";

export const A2A_VERSION = "1.0";

const NO_PUSH = new RpcError(200, -32003, "Push notifications are not supported");
const NOT_OFFERED = new RpcError(200, -32004, "This operation is not supported: use SendMessage");
const WRONG_VERSION = new RpcError(
  200,
  -32009,
  `This agent speaks only A2A ${A2A_VERSION}: send the header "A2A-Version: ${A2A_VERSION}"`,
);

/** What A2A has an agent without tasks, streams or push notifications say. */
const DECLINED = new Map([
  ["GetTask", TASK_NOT_FOUND],
  ["CancelTask", TASK_NOT_FOUND],
  ["SendStreamingMessage", NOT_OFFERED],
  ["SubscribeToTask", NOT_OFFERED],
  ["GetExtendedAgentCard", NOT_OFFERED],
  ["CreateTaskPushNotificationConfig", NO_PUSH],
  ["GetTaskPushNotificationConfig", NO_PUSH],
  ["ListTaskPushNotificationConfigs", NO_PUSH],
  ["DeleteTaskPushNotificationConfig", NO_PUSH],
]);

/** A2A over JSON-RPC. Each message is answered at once with a message, so no task is ever made. */
export function createA2aDoor(
  { pipeline, limits }: { pipeline: Pipeline; limits: RateLimits },
): Door {
  async function sendMessage(params: unknown, request: AgentRequest): Promise<object> {
    const { skill, arguments: input, contextId } = readMessage(params);
    const result = await pipeline({
      site: request.site,
      shop: request.shop,
      skill,
      arguments: input ?? {},
      protocol: `a2a/${A2A_VERSION}`,
      callerAddress: request.callerAddress,
      callerName: request.header("user-agent") ?? "",
    });
    return {
      message: {
        messageId: crypto.randomUUID(),
        contextId: contextId || crypto.randomUUID(),
        role: "ROLE_AGENT",
        parts: toParts(result, skill),
      },
    };
  }

  async function answer({ id, method, params }: Message, request: AgentRequest): Promise<object> {
    if (id === undefined) throw new RpcError(400, INVALID_REQUEST, "An A2A request needs an id");
    // No header means version 0.3, and a patch number is to be ignored.
    const version = request.header("a2a-version")?.split(".", 2).join(".");
    if (version !== A2A_VERSION) throw WRONG_VERSION;
    if (method === "SendMessage") return await sendMessage(params, request);
    if (!limits.admitDiscovery(request.site.key, request.callerAddress)) throw RATE_LIMITED;
    if (method === "ListTasks") return { tasks: [], nextPageToken: "", pageSize: 0, totalSize: 0 };
    throw DECLINED.get(method) ?? new RpcError(200, METHOD_NOT_FOUND, "Method not found");
  }

  return async (request) => {
    const value = parseBody(request.body);
    const id = idOf(value);
    try {
      const result = await answer(parseMessage(value), request);
      return { status: 200, body: { jsonrpc: "2.0", id, result } };
    } catch (error) {
      if (error instanceof RpcError) return error.reply(id);
      throw error;
    }
  };
}
