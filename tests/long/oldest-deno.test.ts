import assert from "node:assert/strict";
import { asOperator, startAsOnDeploy, WITH_PROCESSES } from "../support/deploy.ts";
import { call } from "../support/agents.ts";
import { inProcessEdge, OPERATOR_SECRET } from "../support/in-process.ts";
import { ROOT, run } from "../support/process.ts";
import { OLDEST_DENO, oldestDeno } from "./oldest-deno.ts";

/** Tests start the edge with the Deno that runs them, also where it talks to a real shop. */
const SUITES = [
  "edge",
  "shared",
  "tests/tls",
  "tests/deploy.test.ts",
  "tests/discovery.test.ts",
  "tests/custom-skills.test.ts",
  "tests/fuzz-routes.test.ts",
  "tests/stored-format.test.ts",
  "tests/fuzz-parsers.test.ts",
  "tests/audit-download.test.ts",
  "tests/command-line.test.ts",
  "tests/recorded-shop.test.ts",
  "tests/main-job.test.ts",
  "tests/orders.test.ts",
  "tests/refunds.test.ts",
  "tests/oauth.test.ts",
];

Deno.test(`the edge's tests pass on Deno ${OLDEST_DENO}`, WITH_PROCESSES, async () => {
  const output = await run(await oldestDeno(), ["test", "-A", "--no-check", ...SUITES], {
    cwd: ROOT,
  });
  console.log(output.trim().split("\n").at(-1));
});

Deno.test(`a backup made on this Deno is restored on ${OLDEST_DENO}`, WITH_PROCESSES, async () => {
  await using source = await inProcessEdge();
  const key = await source.addSite();
  const headers = { authorization: `Bearer ${OPERATOR_SECRET}` };
  const backup = await (await source.request("/v1/operator/backup", { headers })).text();
  await using edge = await startAsOnDeploy({ deno: await oldestDeno() });
  await asOperator(edge, "POST", "restore", backup);
  const { products } = await call(`${edge.url}/v1/mcp/${key}`, "browse_catalog", {
    query: "decaf",
  });
  assert.equal(products[0].sku, "DECAF");
});
