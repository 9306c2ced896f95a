import assert from "node:assert/strict";
import { MINUTE } from "../../shared/clock.ts";
import { intercepted } from "../storage/round-trips.ts";
import { createVault } from "../storage/vault.ts";
import { createRateLimits, LIMITS } from "./rate-limits.ts";

const CALLER = "192.0.2.7";
const open = (kv, clock = () => 0, log = () => {}) =>
  createRateLimits({ kv, vault: createVault("a key for tests"), clock, log });

async function admitted(instances, attempts) {
  let count = 0;
  for (let n = 0; n < attempts; n++) {
    const limits = instances[n % instances.length];
    if (limits.admitCall("site", CALLER)) count++;
    await limits.idle();
  }
  return count;
}

Deno.test("three instances share one allowance, which returns after a minute", async () => {
  using kv = await Deno.openKv(":memory:");
  let now = 0;
  const instances = [1, 2, 3].map(() => open(kv, () => now));
  const limit = LIMITS.callsPerCaller;
  for (const _minute of [1, 2]) {
    const count = await admitted(instances, 3 * limit);
    assert(count >= limit && count <= limit * 1.3, `${count} were admitted`);
    now += MINUTE;
  }
  assert(!Deno.inspect(await Array.fromAsync(kv.list({ prefix: [] }))).includes(CALLER));
});

Deno.test("a light caller costs nothing, and the limit holds while KV is down", async () => {
  using kv = await Deno.openKv(":memory:");
  let trips = 0;
  const limits = open(intercepted(kv, () => (trips++, Promise.reject(new Error("down")))));
  assert.equal(await admitted([limits], 59), 59);
  assert.equal(trips, 0);
  assert.equal(await admitted([limits], 1000), LIMITS.callsPerCaller - 59);
  assert.equal(trips, 11);
});
