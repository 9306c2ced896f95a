import assert from "node:assert/strict";
import { loadAwkwardShop } from "../shop/awkward.ts";
import { startShop } from "../shop/native.ts";
import { rpc } from "./agents.ts";
import { connect } from "./connect.ts";
import { startEdge } from "./edge.ts";

/** The awkward shop, connected to an edge process, with both of its MCP addresses. */
export async function openShop(options = {}) {
  await using stack = new AsyncDisposableStack();
  const shop = stack.use(await startShop(options));
  const edge = stack.use(await startEdge());
  const ids = await loadAwkwardShop(shop);
  const { endpoints } = await connect(shop, edge);
  const resources = stack.move();
  return {
    shop,
    edge,
    ids,
    siteKey: endpoints.edge.split("/").at(-1),
    paths: { direct: endpoints.edge, proxied: endpoints.shop },
    settings: (changes) => shop.admin("POST", "/lintel/v1/admin/settings", changes),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** The text of a call that must fail: its code, a colon, and its message. */
export async function failure(endpoint, name, args): Promise<string> {
  const reply = await rpc(endpoint, "tools/call", { name, arguments: args });
  assert(reply.result?.isError, `Expected ${name} to fail: ${reply.text}`);
  return reply.result.content[0].text;
}
