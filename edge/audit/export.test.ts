import { parse } from "csv-parse/sync";
import assert from "node:assert/strict";
import { DAY } from "../../shared/clock.ts";
import { bundleLines, call, openEdge, recordMany, SITE, verifyLines } from "./test-kit.ts";

Deno.test("the CSV keeps callers' text as text, and leaves search words out", async () => {
  await using edge = await openEdge();
  const callers = ["=1+1", " +1", "-1", "@A1", 'a;=1,"語"'];
  const search = { words: "private", found: 0 };
  await recordMany(edge.audit, 5, (i) => ({ caller: callers[i], rules: ["a", "b"], search }));
  const bytes = await new Response(edge.audit.exportCsv(SITE)).bytes();
  assert.deepEqual([...bytes.slice(0, 3)], [0xef, 0xbb, 0xbf]);
  const text = new TextDecoder().decode(bytes);
  const rows = parse<Record<string, string>>(text, { columns: true });
  assert.deepEqual(rows.map((row) => row.caller), ["'=1+1", "'+1", "'-1", "'@A1", 'a;=1,"語"']);
  assert.deepEqual([rows[4]?.seq, rows[4]?.rules, rows[4]?.code], ["5", "a b", ""]);
  assert.doesNotMatch(text + await bundleLines(edge.audit), /private/);
});

Deno.test("an empty log exports as a header row, and as a bundle that verifies", async () => {
  await using edge = await openEdge();
  assert.match(await new Response(edge.audit.exportCsv(SITE)).text(), /^"seq","time",.*\r\n$/);
  assert.equal((await verifyLines(await bundleLines(edge.audit))).records, 0);
});

async function halfExported() {
  const edge = await openEdge();
  for (let i = 0; i < 150; i++) await recordMany(edge.audit, 10);
  const stream = edge.audit.exportBundle(SITE);
  const reader = stream.getReader();
  const { value: first } = await reader.read();
  reader.releaseLock();
  const finish = async () => {
    const chunks = [first!, ...await Array.fromAsync(stream)];
    return chunks.map((chunk) => new TextDecoder().decode(chunk)).join("").split("\n");
  };
  return { ...edge, finish };
}

Deno.test("calls and a rotation during an export do not spoil it", async () => {
  await using edge = await halfExported();
  await edge.keyring.rotate();
  await edge.audit.record(SITE, call());
  assert.equal((await verifyLines(await edge.finish())).records, 1500);
});

Deno.test("an export that pruning overtakes fails, rather than look tampered with", async () => {
  await using edge = await halfExported();
  edge.time.now += 91 * DAY;
  await edge.audit.prune(SITE);
  await assert.rejects(edge.finish(), { code: "audit_export_overtaken" });
});
