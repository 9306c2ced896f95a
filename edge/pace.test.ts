import assert from "node:assert/strict";
import { pause } from "./pace.ts";

Deno.test("a long job that pauses lets a request in within a few turns", async () => {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  using caller = await Deno.connect(listener.addr);
  using served = await listener.accept();
  for (let request = 0; request < 3; request++) {
    let [isRead, turns] = [false, 0];
    served.read(new Uint8Array(1)).then(() => isRead = true);
    await caller.write(Uint8Array.of(1));
    while (!isRead) {
      const paused = pause();
      // Only a pause that gives way is still pending.
      if (await Promise.race([paused, "pending"])) turns++;
      await paused;
    }
    assert(turns < 10, `${turns} turns`);
  }
});
