import type { ShopLink } from "../connector/link.ts";
import type { Site } from "../sites/site.ts";

export const MAX_REQUEST_BYTES = 64 * 1024;

/** How a relayed request's user agent starts, and the status it gets if it comes back to Lintel. */
export const RELAY_AGENT = "Lintel-Relay/";
export const LOOP_DETECTED = 508;

/** An agent's POST to a site, whether it came straight to the edge or through the shop. */
export interface AgentRequest {
  site: Site;
  shop: ShopLink;
  /** Whose address the agent called. */
  side: "edge" | "shop";
  callerAddress: string;
  header(name: string): string | undefined;
  body: string;
}

export interface AgentReply {
  status: number;
  headers?: Record<string, string>;
  /** A JSON value, or the text of one. */
  body?: object | string;
}

export function jsonOf(body: object | string): string {
  return typeof body === "string" ? body : JSON.stringify(body);
}

/** A protocol adapter: it turns requests into calls on the pipeline, and results into replies. */
export type Door = (request: AgentRequest) => Promise<AgentReply>;
