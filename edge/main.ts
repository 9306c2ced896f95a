// The entry point on Deno Deploy, which supplies the port and the database.
import { createApp } from "./app.ts";
import { readConfig } from "./config.ts";
import { createEdge } from "./edge.ts";
import { rounds } from "./upkeep/rounds.ts";

const edge = createEdge({ config: readConfig(Deno.env.toObject()), kv: await Deno.openKv() });

for (const { name, schedule, run } of rounds) Deno.cron(name, schedule, () => run(edge));

Deno.serve(createApp(edge).fetch);
