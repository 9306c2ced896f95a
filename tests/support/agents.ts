import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as HandshakeClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as HandshakeTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const INFO = { name: "test-agent", version: "1.0.0" };

async function opened(client, transport) {
  await client.connect(transport);
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

/** The official clients, in each era that they speak. Each takes an endpoint. */
export const officialClients = {
  "sdk 1 (handshake)": (url) =>
    opened(new HandshakeClient(INFO), new HandshakeTransport(new URL(url))),
  "client 2 (handshake)": (url) =>
    opened(new Client(INFO), new StreamableHTTPClientTransport(new URL(url))),
  "client 2 (2026-07-28)": (url) =>
    opened(
      new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
      new StreamableHTTPClientTransport(new URL(url)),
    ),
};

/** One JSON-RPC request, as a handshake client of 2025-11-25 sends it. */
export async function rpc(endpoint, method, params?, headers = {}) {
  const response = await fetch(endpoint, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "mcp-protocol-version": "2025-11-25",
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
  const text = await response.text();
  return { status: response.status, headers: response.headers, text, ...text && JSON.parse(text) };
}

/** A skill's answer. Anything else throws, with the reply as its message. */
export async function call(endpoint, name, args = {}, headers = {}) {
  const reply = await rpc(endpoint, "tools/call", { name, arguments: args }, headers);
  if (!reply.result?.structuredContent) {
    throw new Error(`${name}: HTTP ${reply.status} ${reply.text}`);
  }
  return reply.result.structuredContent;
}
