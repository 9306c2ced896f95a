import assert from "node:assert/strict";
import { createVault } from "./vault.ts";

Deno.test("what is sealed opens only unaltered, under the same key and context", () => {
  const vault = createVault("one key");
  const sealed = vault.seal("site a", "sécret");
  assert.equal(createVault("one key").open("site a", sealed), "sécret");
  assert.equal(vault.open("site b", sealed), undefined);
  assert.equal(createVault("another").open("site a", sealed), undefined);
  for (const altered of ["", "v1.", "v1.{{{{", sealed.slice(0, -4), `v1.AAAA${sealed.slice(3)}`]) {
    assert.equal(vault.open("site a", altered), undefined);
  }
});
