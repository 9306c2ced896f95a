import assert from "node:assert/strict";
import { HOUR } from "../../shared/clock.ts";
import { createVault } from "../storage/vault.ts";
import { COUPON_MISSES, takeCouponTry } from "./coupon-tries.ts";

Deno.test("many callers together run out a site's coupon guesses, for that hour", async () => {
  using kv = await Deno.openKv(":memory:");
  let now = 0;
  const context = {
    site: { key: "site" },
    shop: { once: (work) => work() },
    services: { kv, vault: createVault("a-key") },
    clock: () => now,
  };
  const take = (caller, group = "anyone") => takeCouponTry(context, group, caller);
  for (let n = 1; n < COUPON_MISSES.perSite; n++) assert(await take(`caller ${n}`));
  await (await take("one with a good code")).giveBack();
  assert(await take("the last"));
  assert.equal(await take("one too many"), undefined);
  assert(await take("an agent", "trusted"));
  now += HOUR;
  assert(await take("one too many"));
});
