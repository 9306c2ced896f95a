import assert from "node:assert/strict";
import { readJUnit, summarise } from "./report.ts";

Deno.test("the summary names failures, and each missing prerequisite once", () => {
  const outcomes = readJUnit(`<testsuites><testsuite name="a.test.ts">
    <testcase name="works"></testcase>
    <testcase name="1 &lt; 0"><failure message="no">no</failure></testcase>
    <testcase name="crashes"><error message="Cancelled"/></testcase>
    <testcase name="one (needs PHP (apt-get install php-cli))"><skipped/></testcase>
    <testcase name="two (needs PHP (apt-get install php-cli))"><skipped/></testcase>
  </testsuite></testsuites>`);
  assert.deepEqual(summarise(outcomes).split("\n"), [
    "Failed: 1 < 0",
    "Failed: crashes",
    "To run what was skipped, install PHP (apt-get install php-cli)",
    "1 passed, 2 failed, 2 skipped",
  ]);
});
