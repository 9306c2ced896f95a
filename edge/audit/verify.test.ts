import fc from "fast-check";
import assert from "node:assert/strict";
import { DAY } from "../../shared/clock.ts";
import { type Batch, keysOf } from "./store.ts";
import { bundleLines, openEdge, recordMany, SITE, verifyLines } from "./test-kit.ts";

/** Line 1 is the header, 2-4 records 1-3, 5 a seal, 6-8 records 4-6, 9 a seal, 10 the trailer. */
async function exported() {
  const edge = await openEdge();
  await recordMany(edge.audit, 3);
  await edge.keyring.rotate();
  await recordMany(edge.audit, 3, () => ({ caller: "Café 語" }));
  return { ...edge, lines: await bundleLines(edge.audit), jwks: await edge.keyring.jwks() };
}

Deno.test("a bundle verifies across a rotation, however the file was saved", async () => {
  await using edge = await exported();
  const { lines, jwks } = edge;
  const expected = {
    site: SITE,
    records: 6,
    pruned: 0,
    head: await edge.audit.head(SITE),
    exportedAt: new Date(edge.time.now).toISOString(),
    kids: jwks.keys.map(({ kid }) => kid).reverse(),
  };
  assert.deepEqual(await verifyLines(lines, { jwks }), expected);
  assert.deepEqual(await verifyLines(`\ufeff${lines.join("\r\n")}\r\n\r\n`.split("\n")), expected);
});

Deno.test("each kind of tampering fails, and the message names the place", async () => {
  await using edge = await exported();
  const { lines } = edge;
  await recordMany(edge.audit, 3, undefined, "site-b");
  const foreign = await bundleLines(edge.audit, "site-b");
  const edit = (index: number, from: string, to: string) =>
    lines.with(index, lines[index]!.replace(from, to));
  const cases: [string[], string, RegExp][] = [
    [edit(2, '"ok"', '"error"'), "altered", /^Line 3: record 2 was edited/],
    [edit(2, '"outcome"', '"outcome":"error","outcome"'), "altered", /^Line 3: this record/],
    [edit(2, '"outcome"', '"note":"x","outcome"'), "altered", /^Line 3: this record/],
    [lines.toSpliced(2, 1), "out_of_sequence", /^Line 3: expected record 2, but found record 3/],
    [lines.toSpliced(1, 2, lines[2]!, lines[1]!), "out_of_sequence", /^Line 2: expected record 1/],
    [lines.toSpliced(2, 0, lines[1]!), "out_of_sequence", /^Line 3: .* but found record 1/],
    [lines.toSpliced(1, 4), "out_of_sequence", /^Line 2: expected record 1, but found record 4/],
    [lines.toSpliced(5, 4), "out_of_sequence", /^Line 6: .* record 4 is missing/],
    [lines.slice(0, 5), "cut_off", /^Line 5: the file ends here/],
    [lines.slice(5), "cut_off", /^Line 1: the header is missing/],
    [[], "cut_off", /empty/],
    [lines.with(9, lines[9]!.slice(0, 50)), "malformed", /^Line 10: this is not JSON/],
    [lines.with(1, foreign[1]!), "altered", /^Line 2: record 1 .* another log/],
    [lines.with(4, foreign[4]!), "altered", /^Line 5: the seal at record 3 is another site's/],
    [lines.toSpliced(4, 1), "altered", /^Line 9: .* a seal above was changed/],
    [lines.toSpliced(8, 1), "altered", /^Line 9: records 4 to 6 have no seal/],
    [[...lines, lines[1]!], "malformed", /^Line 11: nothing may follow/],
    [edit(0, '"v":1', '"v":2'), "malformed", /^Line 1: .* version 1/],
  ];
  for (const [tampered, code, message] of cases) {
    await assert.rejects(verifyLines(tampered), { code, message });
  }
});

Deno.test("no change of one character goes unnoticed", async () => {
  await using edge = await exported();
  const text = edge.lines.join("\n");
  const change = fc.tuple(fc.nat(text.length - 1), fc.constantFrom(...'01aA_-"{,'));
  const property = fc.asyncProperty(change, async ([at, character]) => {
    fc.pre(text[at] !== character);
    const changed = text.slice(0, at) + character + text.slice(at + 1);
    await assert.rejects(verifyLines(changed.split("\n")), { name: "BundleError" });
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
});

Deno.test("a record edited in KV fails at its seal", async () => {
  await using edge = await exported();
  const { key, value } = await edge.kv.get<Batch>(keysOf(SITE).batch(4));
  await edge.kv.set(key, { ...value, lines: value!.lines.replace('"ok"', '"error"') });
  await assert.rejects(
    verifyLines(await bundleLines(edge.audit)),
    /Line 9: records 4 to 6 are not/,
  );
});

Deno.test("given keys, only those are trusted", async () => {
  await using edge = await exported();
  await using impostor = await exported();
  await assert.rejects(verifyLines(impostor.lines, { jwks: edge.jwks }), { code: "untrusted" });
});

Deno.test("the manual's own verifier accepts a bundle and refuses a tampered one", async () => {
  await using edge = await exported();
  const page = await Deno.readTextFile(new URL("../../docs/audit-log.md", import.meta.url));
  const script = page.match(/```js\n(.*?)```/s)![1]!;
  const folder = await Deno.makeTempDir();
  const files = [`${folder}/audit.jsonl`, `${folder}/jwks.json`] as const;
  await Deno.writeTextFile(files[1], JSON.stringify(edge.jwks));

  async function run(lines: string[]) {
    await Deno.writeTextFile(files[0], lines.join("\n") + "\n");
    // Evaluated code has no file name among its arguments, so a placeholder stands in for it.
    const args = ["--input-type=module", "--eval", script, "verify.mjs", ...files];
    const output = await new Deno.Command("node", { args, cwd: import.meta.dirname }).output();
    return output.success ? new TextDecoder().decode(output.stdout) : "refused";
  }
  try {
    const { lines } = edge;
    assert.equal(await run(lines), `${SITE}: verified up to record 6\n`);
    assert.equal(await run(lines.with(2, lines[2]!.replace('"ok"', '"error"'))), "refused");
    assert.equal(await run(lines.slice(0, -1)), "refused");
    edge.time.now += 91 * DAY;
    await recordMany(edge.audit, 1);
    await edge.audit.prune(SITE);
    assert.equal(await run(await bundleLines(edge.audit)), `${SITE}: verified up to record 7\n`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});
