import { z } from "zod";
import type { AgentReply } from "./exchange.ts";
import { RETRY_AFTER_SECONDS } from "./rate-limits.ts";

const MAX_NESTING = 32;

const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

const Id = z.union([z.string(), z.number()]);
export type Id = z.infer<typeof Id>;

/** A request, or without an `id` a notification. */
export const Message = z.object({
  jsonrpc: z.literal("2.0"),
  id: Id.optional(),
  method: z.string(),
  params: z.unknown().optional(),
});
export type Message = z.infer<typeof Message>;

/** A failure to answer with, and the HTTP status that goes with it. */
export class RpcError extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
    readonly data?: unknown,
    readonly headers?: Record<string, string>,
  ) {
    super(message);
  }

  reply(id: Id | null = null): AgentReply {
    const { status, code, message, data, headers } = this;
    return { status, headers, body: { jsonrpc: "2.0", id, error: { code, message, data } } };
  }
}

export const SITE_NOT_FOUND = new RpcError(404, INVALID_REQUEST, "site not found");
export const UNAVAILABLE = new RpcError(
  503,
  INTERNAL_ERROR,
  "temporarily unavailable; retry later",
);
export const RATE_LIMITED = new RpcError(200, INTERNAL_ERROR, "rate_limited", {
  retry_after_seconds: RETRY_AFTER_SECONDS,
});

/** What every protocol answers to these results of the pipeline. */
export const NOT_SERVED = {
  no_store: SITE_NOT_FOUND,
  rate_limited: RATE_LIMITED,
  unavailable: UNAVAILABLE,
};

/** A member of a JSON value that may not be an object at all. */
export function member(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

export function idOf(message: unknown): Id | null {
  return Id.safeParse(member(message, "id")).data ?? null;
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

export function parseBody(body: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(body);
  } catch {
    throw new RpcError(400, PARSE_ERROR, "The body is not valid JSON");
  }
  if (isDeeperThan(value, MAX_NESTING)) {
    throw new RpcError(400, INVALID_REQUEST, `The body is nested more than ${MAX_NESTING} deep`);
  }
  return value;
}

export function parseMessage(value: unknown): Message {
  const message = Message.safeParse(value);
  if (message.success) return message.data;
  throw new RpcError(400, INVALID_REQUEST, "The body is not a JSON-RPC 2.0 request");
}
