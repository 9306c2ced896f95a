import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { MINUTE, SECOND } from "../../shared/clock.ts";
import { Jwks, verifySignature } from "../../shared/signing.ts";
import { type Intercept, intercepted } from "../storage/round-trips.ts";
import { createVault } from "../storage/vault.ts";
import { createKeyring } from "./keyring.ts";

async function setUp() {
  const kv = await Deno.openKv(":memory:");
  const time = { now: 0 };
  const open = (key = "right", intercept: Intercept = (_kind, run) => run()) =>
    createKeyring({
      kv: intercepted(kv, intercept),
      vault: createVault(key),
      clock: () => time.now,
    });
  return { kv, time, open, [Symbol.dispose]: () => kv.close() };
}

Deno.test("instances that start at the same moment agree on one key", async () => {
  using edge = await setUp();
  const signers = await Promise.all(Array.from({ length: 8 }, () => edge.open().signer()));
  const { keys } = await edge.open().jwks();
  assert.deepEqual([...new Set(signers.map(({ kid }) => kid))], keys.map(({ kid }) => kid));
});

Deno.test("no private key is published, or stored in the clear", async () => {
  using edge = await setUp();
  const jwks = await edge.open().jwks();
  assert.deepEqual(Jwks.parse(jwks), jwks);
  const stored = JSON.stringify(await Array.fromAsync(edge.kv.list({ prefix: [] })));
  assert.match(stored, /"sealed":"v1\./);
  assert.doesNotMatch(stored, /PRIVATE KEY|"d":/);
});

Deno.test("what was signed before a rotation still verifies after it", async () => {
  using edge = await setUp();
  const keyring = edge.open();
  const message = new Uint8Array([1, 2, 3]);
  const old = await keyring.signer();
  const signature = Buffer.from(await old.sign(message)).toString("base64url");
  const kid = await keyring.rotate();

  assert.equal((await keyring.signer()).kid, kid);
  const { keys } = await keyring.jwks();
  assert.deepEqual(keys.map((key) => key.kid), [kid, old.kid]);
  assert.equal(await verifySignature(keys[1]!, message, signature), true);
});

Deno.test("rotations at the same moment lose no key", async () => {
  using edge = await setUp();
  await Promise.all([edge.open().rotate(), edge.open().rotate(), edge.open().rotate()]);
  assert.equal((await edge.open().jwks()).keys.length, 4);
});

Deno.test("another instance takes up a rotation within a minute, in one read", async () => {
  using edge = await setUp();
  const kid = await edge.open().rotate();
  let reads = 0;
  const other = edge.open("right", (_kind, run) => (reads++, run()));
  await other.signer();
  const next = await edge.open().rotate();
  edge.time.now += 20 * SECOND;
  assert.equal((await other.signer()).kid, kid);
  assert.equal(reads, 1);
  assert.equal((await other.jwks({ fresh: true })).keys[0]?.kid, next);

  edge.time.now = MINUTE;
  const signers = await Promise.all([other.signer(), other.signer()]);
  assert.deepEqual(signers.map(({ kid }) => kid), [next, next]);
  assert.equal(reads, 3);
});

Deno.test("a read that fails or stalls is not remembered", async () => {
  using edge = await setUp();
  const faults = [
    () => Promise.reject(new Error("KV is down")),
    () => new Promise<never>(() => {}),
  ];
  const keyring = edge.open("right", (_kind, run) => (faults.shift() ?? run)());
  await assert.rejects(keyring.signer(), /KV is down/);
  keyring.signer();
  edge.time.now += 2 * SECOND;
  const { kid } = await keyring.signer();

  faults.push(() => new Promise<never>(() => {}));
  edge.time.now += 40 * SECOND;
  assert.equal((await keyring.signer()).kid, kid);
  assert.equal(faults.length, 0);
});

Deno.test("a wrong encryption key gives a clear error and changes nothing", async () => {
  using edge = await setUp();
  const before = await edge.open().jwks();
  const error = { code: "wrong_encryption_key", message: /the encryption key must be the one/ };
  await assert.rejects(edge.open("wrong").signer(), error);
  await assert.rejects(edge.open("wrong").rotate(), error);
  assert.deepEqual(await edge.open().jwks(), before);
});
