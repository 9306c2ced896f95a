import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { createTestAuthority } from "./authority.ts";

function serve(certificate = {}) {
  const options = { hostname: "127.0.0.1", port: 0, onListen() {}, ...certificate };
  return Deno.serve(options, (request) => new Response(new URL(request.url).hostname));
}

Deno.test("HTTPS needs a trusted certificate made out to the name in the URL", async () => {
  await using trusted = await createTestAuthority();
  await using stranger = await createTestAuthority();
  await using good = serve(await trusted.issue("shop.localhost"));
  await using untrusted = serve(await stranger.issue("shop.localhost"));
  await using plain = serve();

  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: [
      ...["run", "-A", fileURLToPath(import.meta.resolve("./get.ts"))],
      `https://shop.localhost:${good.addr.port}/`,
      `https://other.localhost:${good.addr.port}/`,
      `https://127.0.0.1:${good.addr.port}/`,
      `https://shop.localhost:${untrusted.addr.port}/`,
      `https://shop.localhost:${plain.addr.port}/`,
    ],
    env: trusted.env,
    stderr: "inherit",
  }).output();

  const outcomes = JSON.parse(new TextDecoder().decode(stdout));
  assert.deepEqual(outcomes, ["shop.localhost", "tls", "tls", "tls", "tls"]);
});
