import { WITH_PROCESSES } from "../deploy-kit.ts";
import { ROOT, run } from "../support/process.ts";
import { OLDEST_DENO, oldestDeno } from "./oldest-deno.ts";

/** Tests start the edge with the Deno that runs them, so the last also talks to a real shop. */
const SUITES = [
  "edge",
  "shared",
  "tests/tls",
  "tests/deploy.test.ts",
  "tests/discovery.test.ts",
  "tests/custom-skills.test.ts",
  "tests/fuzz-routes.test.ts",
  "tests/stored-format.test.ts",
  "tests/main-job.test.ts",
];

Deno.test(`the edge's tests pass on Deno ${OLDEST_DENO}`, WITH_PROCESSES, async () => {
  const output = await run(await oldestDeno(), ["test", "-A", "--no-check", ...SUITES], {
    cwd: ROOT,
  });
  console.log(output.trim().split("\n").at(-1));
});
