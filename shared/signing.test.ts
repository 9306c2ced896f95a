import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { canonicalBytes, canonicalJson, verifySignature } from "./signing.ts";

Deno.test("canonical JSON sorts keys and has one spelling for each number", () => {
  const value = { b: [1.0, 1e21, -0], a: { "é": null, z: "\n" }, gone: undefined };
  assert.equal(canonicalJson(value), '{"a":{"z":"\\n","é":null},"b":[1,1e+21,0]}');
  assert.throws(() => canonicalJson(undefined), /Cannot write undefined/);
});

Deno.test("a signature verifies only with its own key, message and spelling", async () => {
  const [mine, other] = [generateKeyPairSync("ed25519"), generateKeyPairSync("ed25519")];
  const jwk = ({ publicKey }: typeof mine) => ({ x: publicKey.export({ format: "jwk" }).x! });
  const message = canonicalBytes({ name: "Café" });
  const signature = sign(null, message, mine.privateKey).toString("base64url");

  assert.equal(await verifySignature(jwk(mine), message, signature), true);
  assert.equal(await verifySignature(jwk(other), message, signature), false);
  assert.equal(await verifySignature(jwk(mine), canonicalBytes({}), signature), false);
  for (const bad of ["", signature.slice(4), `${signature}!`]) {
    assert.equal(await verifySignature(jwk(mine), message, bad), false);
  }
});
