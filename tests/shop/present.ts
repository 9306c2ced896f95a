import { connect } from "../support/connect.ts";
import type { Edge } from "../support/edge.ts";
import { adminSession } from "./admin.ts";
import { LOGIN } from "./site.ts";

/** Connects a running shop to the edge, says where they are, and waits for Ctrl-C. */
export async function present(url: string, edge: Edge): Promise<void> {
  const { endpoints, catalog } = await connect(adminSession(url), edge, {
    timeout: 1_800_000,
  });
  console.log(`Shop: ${url}
Admin: ${url}/wp-admin/ (user ${LOGIN.user}, password ${LOGIN.password})
MCP endpoint: ${endpoints.advertised} (${catalog.products} products)
Edge: ${edge.url}
Press Ctrl-C to stop.`);
  await new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      Deno.addSignalListener(signal, resolve);
    }
  });
}
