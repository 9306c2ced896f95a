// The entry point on Deno Deploy, which supplies the port, the database and callers' addresses.
import { createApp } from "./app.ts";
import { readConfig } from "./config.ts";
import { createEdge } from "./edge.ts";
import { supervise } from "./lifetime.ts";
import { withDeadline } from "./storage/round-trips.ts";
import { rounds } from "./upkeep/rounds.ts";

const config = readConfig(Deno.env.toObject());
const edge = createEdge({ config, kv: withDeadline(await Deno.openKv()) });

for (const { name, schedule, run } of rounds) Deno.cron(name, schedule, () => run(edge));

supervise(edge, Deno.serve({ onListen() {} }, createApp(edge).fetch));
