import assert from "node:assert/strict";
import { createVault } from "../storage/vault.ts";
import { openOrderToken, ORDER_TOKEN_LIFETIME, sealOrderToken } from "./order-token.ts";

Deno.test("an order token opens one order of one site, until it expires", () => {
  const vault = createVault("a-key");
  const token = sealOrderToken(vault, "site", "42", 0);
  assert.equal(openOrderToken(vault, "site", token, ORDER_TOKEN_LIFETIME - 1), "42");
  assert.equal(openOrderToken(vault, "site", token, ORDER_TOKEN_LIFETIME), undefined);
  assert.equal(openOrderToken(vault, "other", token, 0), undefined);
  assert.equal(openOrderToken(vault, "site", token.slice(0, -4), 0), undefined);
});
