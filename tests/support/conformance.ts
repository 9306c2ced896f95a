import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, run, temporaryFolder } from "./process.ts";

const SUITE = join(ROOT, "node_modules/@modelcontextprotocol/conformance/dist/index.js");

/** Those that apply to a server with tools only, and none of the suite's fixture tools. */
const SCENARIOS = {
  "2026-07-28": [
    "server-stateless",
    "http-header-validation",
    "tools-list",
    "caching",
    "dns-rebinding-protection",
    "server-sse-multiple-streams",
  ],
  "2025-11-25": ["server-initialize", "ping", "tools-list"],
};

/** Checks within them that need a fixture tool, prompts or resources. The suite fails if one passes. */
const NOT_APPLICABLE = [
  "server-stateless:sep-2575-server-rejects-undeclared-capability",
  "server-stateless:sep-2575-missing-capability-http-400",
  "server-stateless:sep-2575-http-server-no-independent-requests-on-stream",
  "server-stateless:sep-2575-server-no-log-without-loglevel",
  "caching:sep-2549-prompts-list-caching-hints",
  "caching:sep-2549-resources-list-caching-hints",
  "caching:sep-2549-resources-templates-list-caching-hints",
];

/** Runs the official MCP conformance suite against an endpoint, a step for each scenario. */
export async function checkConformance(t, url) {
  await using folder = await temporaryFolder();
  const baseline = join(folder.path, "baseline.yml");
  await Deno.writeTextFile(baseline, JSON.stringify({ server: NOT_APPLICABLE }));
  for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      await t.step(`conformance: ${scenario} (${revision})`, async () => {
        const options = ["--url", url, "--scenario", scenario, "--spec-version", revision];
        const args = ["run", "-A", SUITE, "server", ...options, "--expected-failures", baseline];
        assert.match(await run(Deno.execPath(), args, { cwd: ROOT }), /Passed: [1-9]/);
      });
    }
  }
}
