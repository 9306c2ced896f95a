import { SECOND } from "../../shared/clock.ts";
import { HANDSHAKE_REVISIONS, MODERN } from "./revisions.ts";

const SUNSET = new Date("2028-07-28T23:59:59Z");

export const HANDSHAKE_POLICY_PATH = "/policies/mcp-handshake";

export const HANDSHAKE_POLICY = `The MCP initialize handshake

MCP revision ${MODERN} has no handshake: each request states its own version.
This server speaks that revision, and also answers initialize for
${HANDSHAKE_REVISIONS.join(", ")}.

We answer initialize until at least 28 July 2028.

The endpoint itself is not being retired. To move on, have your client call
server/discover at the same address.
`;

/** RFC 9745 and RFC 8594. They go on replies to `initialize` alone, as only it is on notice. */
export function deprecationHeaders(edgeUrl: string): Record<string, string> {
  return {
    deprecation: `@${Date.parse(MODERN) / SECOND}`,
    sunset: SUNSET.toUTCString(),
    link: `<${edgeUrl}${HANDSHAKE_POLICY_PATH}>; rel="deprecation"; type="text/plain"`,
  };
}
