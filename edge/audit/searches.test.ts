import assert from "node:assert/strict";
import { DAY } from "../../shared/clock.ts";
import type { AuditLog } from "./mod.ts";
import { bundleLines, call, openEdge, readAll, SITE, verifyLines } from "./test-kit.ts";

const NONE = { frequent: [], unanswered: [] };
const search = (audit: AuditLog, words: string, found = 1) =>
  audit.record(SITE, call({ search: { words, found } }));
const wordsIn = async (audit: AuditLog) => (await readAll(audit)).map((r) => r.search?.words);

Deno.test("top searches count across days, case and spacing", async () => {
  await using edge = await openEdge();
  await search(edge.audit, "Blue  Mug ");
  await search(edge.audit, "kettle", 0);
  await search(edge.audit, " ");
  edge.time.now += DAY;
  await search(edge.audit, "blue mug");
  assert.deepEqual(await edge.audit.topSearches(SITE, 7), {
    frequent: [{ words: "blue mug", count: 2 }, { words: "kettle", count: 1 }],
    unanswered: [{ words: "kettle", count: 1 }],
  });
  assert.deepEqual((await edge.audit.topSearches(SITE, 1)).unanswered, []);
});

Deno.test("erasing removes every trace, even words that another instance still holds", async () => {
  await using edge = await openEdge();
  const other = edge.instance();
  await search(edge.audit, "private one");
  await edge.audit.topSearches(SITE, 1);
  await search(other, "private two");
  await edge.audit.eraseSearches(SITE);
  await other.close();
  assert.doesNotMatch(await edge.dump(), /private/);

  await search(other, "later");
  assert.deepEqual(await wordsIn(other), ["later", undefined, undefined]);
  assert.deepEqual((await other.topSearches(SITE, 1)).frequent, [{ words: "later", count: 1 }]);
  assert.equal((await verifyLines(await bundleLines(other))).records, 3);
});

Deno.test("an interrupted erasure shows nothing, and pruning finishes it", async () => {
  await using edge = await openEdge();
  await search(edge.audit, "private");
  await edge.audit.close();
  let commits = 0;
  const dying = edge.through((kind, run) =>
    kind === "commit" && commits++ ? Promise.reject(new Error("stopped")) : run()
  );
  await assert.rejects(dying.eraseSearches(SITE), /stopped/);
  assert.deepEqual(await wordsIn(edge.audit), [undefined]);
  assert.deepEqual(await edge.audit.topSearches(SITE, 30), NONE);
  await edge.audit.prune(SITE);
  assert.doesNotMatch(await edge.dump(), /private/);
});

Deno.test("words expire after 30 days, and their record stays", async () => {
  await using edge = await openEdge();
  await search(edge.audit, "private");
  await edge.audit.close();
  edge.time.now += 29 * DAY;
  await edge.audit.prune(SITE);
  assert.deepEqual(await wordsIn(edge.audit), ["private"]);
  assert.equal((await edge.audit.topSearches(SITE, 90)).frequent.length, 1);
  edge.time.now += DAY;
  assert.deepEqual(await wordsIn(edge.audit), [undefined]);
  assert.deepEqual(await edge.audit.topSearches(SITE, 90), NONE);
  await edge.audit.prune(SITE);
  assert.doesNotMatch(await edge.dump(), /private/);
});
