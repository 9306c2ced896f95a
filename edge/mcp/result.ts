import type { Id } from "../pipeline/json-rpc.ts";

/** A method's `result`. A tool's output is sent as data and as text, and is serialised only once. */
export type Result = { structuredJson?: string; [member: string]: unknown };

/** The JSON of a reply, in which `structuredJson` has become `structuredContent`. */
export function resultJson(id: Id, { structuredJson, ...result }: Result): string {
  const json = JSON.stringify({ jsonrpc: "2.0", id, result });
  return structuredJson ? `${json.slice(0, -2)},"structuredContent":${structuredJson}}}` : json;
}
