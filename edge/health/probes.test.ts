import assert from "node:assert/strict";
import { ShopError } from "../connector/link.ts";
import { probeShop } from "./probes.ts";

/** What is found of the Authorization header, where only the request that carries it fails. */
async function verdictAfter(failure) {
  const site = { key: "k", shop: { home: "https://shop.example" }, profile: {} };
  const connector = {
    exchange: (_site, { headers }) =>
      headers ? Promise.reject(failure) : Promise.resolve('{"authorization":"","time":0}'),
  };
  const headers = { "content-type": "application/json" };
  const outbound = {
    send: ({ body = "" }) => Promise.resolve({ status: 400, headers, text: body }),
  };
  const findings = await probeShop({ connector, outbound, clock: () => 0 }, site);
  return findings.find(({ id }) => id === "authorization")?.code;
}

Deno.test("a refusal is blamed on the Authorization header, and a slow answer is not", async () => {
  assert.equal(await verdictAfter(new ShopError("not_lintel", "401")), "authorization_stripped");
  assert.equal(await verdictAfter(new ShopError("timeout", "10 s")), undefined);
});
