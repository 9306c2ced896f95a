import { call, rpc } from "../support/agents.ts";

/** Each way to a site's skills, as a function of the skill, its arguments and any headers. */
export function waysTo({ edge, shop }: { edge: string; shop: string }) {
  async function byA2a(skill, args, headers = {}) {
    const message = { parts: [{ data: { skill, arguments: args } }] };
    const reply = await rpc(edge.replace("/mcp/", "/a2a/"), "SendMessage", { message }, {
      ...headers,
      "a2a-version": "1.0",
    });
    return reply.result.message.parts.at(-1).data;
  }
  return {
    MCP: (...request) => call(edge, ...request),
    A2A: byA2a,
    proxy: (...request) => call(shop, ...request),
  };
}
