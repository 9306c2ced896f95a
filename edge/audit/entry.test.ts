import assert from "node:assert/strict";
import { draft } from "./entry.ts";
import { call, openEdge, readAll, SITE } from "./test-kit.ts";

const key = new Uint8Array(32);
const digestOf = (json: string) =>
  draft(call({ arguments: JSON.parse(json) }), key).fields.arguments_digest;

Deno.test("a caller's name becomes one bounded, well-formed line", () => {
  const cleaned = (caller: string) => draft(call({ caller }), key).fields.caller;
  assert.equal(cleaned(" a\r\nb\u001b[2J\u202ec\u0000"), "a b [2J c");
  assert.equal(cleaned("Агент 語 🛒"), "Агент 語 🛒");
  assert.equal(cleaned("x".repeat(79) + "🛒"), "x".repeat(79) + "\ufffd");
});

Deno.test("the digest depends on what the arguments say, not on how they are spelled", () => {
  assert.equal(digestOf('{"a":1,"b":2}'), digestOf('{"b":2.0,"a":1}'));
  assert.notEqual(digestOf('{"a":1}'), digestOf('{"a":2}'));
  assert.notEqual(digestOf('{"__proto__":1}'), digestOf("{}"));
});

Deno.test("any JSON has a digest", () => {
  for (const json of ["1e999", '"\\ud800"', '{"toJSON":1}', "[".repeat(32) + "]".repeat(32)]) {
    assert.match(digestOf(json), /^[\w-]{43}$/);
  }
  assert.equal(
    draft(call({ arguments: undefined }), key).fields.arguments_digest,
    digestOf("null"),
  );
});

Deno.test("arguments are not stored, and their digest differs from site to site", async () => {
  await using edge = await openEdge();
  const digests = [];
  for (const site of [SITE, "site-b"]) {
    await edge.audit.record(site, call({ arguments: { email: "shopper@example.com" } }));
    digests.push((await readAll(edge.audit, {}, site))[0]?.arguments_digest);
  }
  assert.notEqual(digests[0], digests[1]);
  assert.doesNotMatch(await edge.dump(), /shopper/);
});
