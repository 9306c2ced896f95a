import { join } from "node:path";
import { startEdge } from "../support/edge.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { decafSearch, keepCalling } from "./callers.ts";
import { temporaryFolder } from "../support/process.ts";

const KILLS = 12;
const CALLERS_AN_EDGE = 8;
const ANSWERS_BETWEEN_KILLS = 100;

Deno.test("two edges on one KV, killed again and again, log each answered call once", async () => {
  await using folder = await temporaryFolder();
  using kv = await Deno.openKv(join(folder.path, "lintel.sqlite3"));
  await using reader = await inProcessEdge({ kv });
  const key = await reader.addSite();
  const options = { data: folder.path, env: { LINTEL_RATE_LIMITS: "off" } };
  await using first = await startEdge(options);
  await using second = await startEdge(options);
  const edges = [first, second];
  await using load = keepCalling(edges.map(({ url }) => decafSearch(`${url}/v1/mcp/${key}`)), {
    callersEach: CALLERS_AN_EDGE,
    pause: 0,
  });
  for (let kill = 0; kill < KILLS; kill++) {
    await load.served(ANSWERS_BETWEEN_KILLS);
    await edges[kill % 2].stop("SIGKILL");
    await edges[kill % 2].restart();
  }
  await load.verify(reader.edge, key);
});
