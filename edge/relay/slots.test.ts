import assert from "node:assert/strict";
import { createSlots, MAX_WAITING } from "./slots.ts";

Deno.test("a full line refuses, holds up no other key, and empties in order", async () => {
  const inSlot = createSlots();
  const gate = Promise.withResolvers<void>();
  const first = inSlot("slow", 1, () => gate.promise);
  const order: number[] = [];
  const places = Array.from({ length: MAX_WAITING }, (_, place) => place);
  const line = places.map((place) => inSlot("slow", 1, () => Promise.resolve(order.push(place))));

  await assert.rejects(inSlot("slow", 1, () => Promise.resolve()), { code: "busy" });
  assert.equal(await inSlot("quick", 1, () => Promise.resolve("done")), "done");
  gate.reject(new Error("down"));
  await Promise.all([assert.rejects(first, /down/), ...line]);
  assert.deepEqual(order, places);
});
