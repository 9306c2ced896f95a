import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bundleLines, verifyLines } from "../../edge/audit/test-kit.ts";
import { rpc } from "../support/agents.ts";
import { startEdge } from "../support/edge.ts";
import { eventually } from "../support/eventually.ts";
import { inProcessEdge } from "../support/in-process.ts";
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
  const lanes = [first, second].map((edge) => ({ edge, answered: [] }));

  let running = true;
  async function keepCalling({ edge, answered }) {
    while (running) {
      // A record keeps the caller's name, so a new name each time identifies the call.
      const name = crypto.randomUUID();
      const params = { name: "browse_catalog", arguments: { query: "mug" } };
      const reply = await rpc(`${edge.url}/v1/mcp/${key}`, "tools/call", params, {
        "user-agent": name,
      })
        .catch(() => undefined);
      if (reply?.result) answered.push(name);
      else await sleep(50);
    }
  }
  const load = lanes.flatMap((lane) =>
    Array.from({ length: CALLERS_AN_EDGE }, () => keepCalling(lane))
  );
  try {
    for (let kill = 0; kill < KILLS; kill++) {
      const { edge, answered } = lanes[kill % 2];
      const goal = answered.length + ANSWERS_BETWEEN_KILLS;
      await eventually(() => assert(answered.length >= goal), { timeout: 60_000 });
      await edge.stop("SIGKILL");
      await edge.restart();
    }
  } finally {
    running = false;
    await Promise.all(load);
  }

  const lines = await bundleLines(reader.edge.audit, key);
  const { records } = await verifyLines(lines, { jwks: await reader.edge.keyring.jwks() });
  const logged = new Set(lines.flatMap((line) => JSON.parse(line).record?.caller ?? []));
  const answered = lanes.flatMap((lane) => lane.answered);
  console.log(`${answered.length} calls answered and ${records} recorded, across ${KILLS} kills`);
  assert.equal(logged.size, records, "A call was recorded twice");
  assert.deepEqual(answered.filter((name) => !logged.has(name)), []);
});
