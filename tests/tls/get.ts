// Gets each URL given as an argument through the guarded way out, and prints the outcomes as JSON.
// It is a program of its own because a process chooses whom to trust when it starts.
import { createOutbound } from "../../edge/outbound/mod.ts";

const outbound = createOutbound({ allowLoopback: true });
const outcomes = [];
for (const url of Deno.args) {
  const reply = outbound.send({ url, method: "GET", timeoutMs: 10_000, maxBytes: 1000 });
  outcomes.push(await reply.then(({ text }) => text, (error) => error.code));
}
await outbound.close();
console.log(JSON.stringify(outcomes));
