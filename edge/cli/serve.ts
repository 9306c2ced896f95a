import { defineCommand } from "./command.ts";
import { startServer } from "./server.ts";

export const serve = defineCommand({
  summary: "Run an edge on embedded KV, with the LINTEL_* environment variables as settings",
  options: {
    host: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "8787" },
    data: { type: "string", default: ".lintel/edge" },
  },
  async run(options) {
    const { address } = await startServer({ ...options, env: Deno.env.toObject() });
    console.log(`Listening on ${address}`);
  },
});
