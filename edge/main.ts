// The entry point on Deno Deploy, which supplies the port, the database and callers' addresses.
import { readConfig } from "./config.ts";
import { createEdge } from "./edge.ts";
import { supervise } from "./lifetime.ts";
import { withDeadline } from "./storage/round-trips.ts";
import { rounds } from "./upkeep/rounds.ts";

const config = readConfig(Deno.env.toObject());
const edge = createEdge({ config, kv: withDeadline(await Deno.openKv()) });

for (const { name, schedule, run } of rounds) Deno.cron(name, schedule, () => run(edge));

const server = Deno.serve({ onListen() {} }, (request, info) => handle(request, info));
const handle: Deno.ServeHandler<Deno.NetAddr> = supervise(edge, server);
