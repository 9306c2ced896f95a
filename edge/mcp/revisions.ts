import { Buffer } from "node:buffer";
import type { AgentRequest } from "../pipeline/exchange.ts";
import { INVALID_PARAMS, member, type Message, RpcError } from "../pipeline/json-rpc.ts";

/** The revision in which each request states its own version, with no handshake. */
export const MODERN = "2026-07-28";
export const NEWEST_HANDSHAKE = "2025-11-25";
/** The only one with batches. It had no version header, so a request without one is taken for it. */
export const OLDEST_HANDSHAKE = "2025-03-26";
export const HANDSHAKE_REVISIONS: readonly string[] = [
  NEWEST_HANDSHAKE,
  "2025-06-18",
  OLDEST_HANDSHAKE,
];
export const REVISIONS: readonly string[] = [MODERN, ...HANDSHAKE_REVISIONS];

const HEADER_MISMATCH = -32020;
const UNSUPPORTED_VERSION = -32022;

/** One of the protocol's own keys in a request's `_meta`. */
export function requestMeta({ params }: Message, key: string): unknown {
  return member(member(params, "_meta"), `io.modelcontextprotocol/${key}`);
}

function unsupported(requested: string): RpcError {
  const data = { supported: REVISIONS, requested };
  return new RpcError(400, UNSUPPORTED_VERSION, "Unsupported protocol version", data);
}

function requireHeader(name: string, given: string | undefined, expected: unknown): void {
  if (given === expected) return;
  const fault = given === undefined ? "is missing" : "does not match the body";
  throw new RpcError(400, HEADER_MISMATCH, `Header mismatch: ${name} ${fault}`);
}

/** A name that cannot travel in a header as it is comes wrapped in base64. */
function decodeName(header: string | undefined): string | undefined {
  const encoded = header?.match(/^=\?base64\?(.*)\?=$/)?.[1];
  if (encoded === undefined) return header;
  const bytes = Buffer.from(encoded, "base64");
  if (bytes.toString("base64") === encoded) return bytes.toString();
  throw new RpcError(400, HEADER_MISMATCH, "Header mismatch: Mcp-Name is not valid base64");
}

function checkModern(message: Message, { header }: AgentRequest): void {
  const version = requestMeta(message, "protocolVersion");
  const capabilities = requestMeta(message, "clientCapabilities");
  if (typeof version !== "string" || typeof capabilities !== "object" || capabilities === null) {
    const needed =
      "io.modelcontextprotocol/protocolVersion and io.modelcontextprotocol/clientCapabilities";
    throw new RpcError(400, INVALID_PARAMS, `params._meta must hold ${needed}`);
  }
  requireHeader("MCP-Protocol-Version", header("mcp-protocol-version"), version);
  if (version !== MODERN) throw unsupported(version);
  requireHeader("Mcp-Method", header("mcp-method"), message.method);
  if (message.method === "tools/call") {
    requireHeader("Mcp-Name", decodeName(header("mcp-name")), member(message.params, "name"));
  }
}

/** The revision whose rules a request is under. It throws if the request breaks them. */
export function revisionOf(message: Message, request: AgentRequest): string {
  const stated = requestMeta(message, "protocolVersion");
  if (stated === undefined && message.method === "initialize") {
    const wanted = member(message.params, "protocolVersion");
    return HANDSHAKE_REVISIONS.find((revision) => revision === wanted) ?? NEWEST_HANDSHAKE;
  }
  const version = request.header("mcp-protocol-version") ?? OLDEST_HANDSHAKE;
  const isHandshake = HANDSHAKE_REVISIONS.includes(version);
  if (isHandshake && (stated ?? version) === version) return version;
  if (stated === undefined && version !== MODERN) throw unsupported(version);
  checkModern(message, request);
  return MODERN;
}
