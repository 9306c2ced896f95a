import assert from "node:assert/strict";
import { HOUR } from "../../shared/clock.ts";
import { NO_RATE_LIMITS } from "../pipeline/rate-limits.ts";
import { createClientFinder, mayRedirect } from "./clients.ts";

const ID = "https://agent.example/client.json";
const DOCUMENT = {
  client_id: ID,
  client_name: "Agent",
  redirect_uris: ["https://agent.example/back"],
};

function finder(document, { headers = {}, limits = NO_RATE_LIMITS } = {}) {
  const state = { now: 0, fetches: 0 };
  const send = () => {
    state.fetches++;
    return Promise.resolve({ status: 200, headers, text: JSON.stringify(document) });
  };
  const find = createClientFinder({ outbound: { send }, limits, clock: () => state.now });
  return Object.assign(state, { find });
}

Deno.test("a redirect matches exactly, but for a loopback port", () => {
  const redirect_uris = [
    "https://agent.example/back",
    "http://127.0.0.1/back",
    "http://[::1]:80/back",
    "http://agent.example/back",
    "http://localhost.agent.example/back",
    "https://agent.example/back#x",
    "javascript:x",
  ];
  const allowed = [redirect_uris[0], "http://127.0.0.1:4711/back", "http://[::1]:1/back"];
  const refused = [
    ...redirect_uris.slice(3),
    "https://agent.example/back/",
    "https://agent.example:8443/back",
    "http://localhost/back",
    "http://127.0.0.1:1@agent.example/back",
  ];
  const passed = [...allowed, ...refused].filter((uri) => mayRedirect({ redirect_uris }, uri));
  assert.deepEqual(passed, allowed);
});

Deno.test("a document is kept as its headers ask, for an hour at most", async () => {
  const client = finder(DOCUMENT, { headers: { "cache-control": "public, max-age=86400" } });
  for (const [now, fetches] of [[0, 1], [HOUR - 1, 1], [HOUR, 2]]) {
    client.now = now;
    await client.find(ID);
    assert.equal(client.fetches, fetches);
  }
});

Deno.test("a document must name itself, the client and a redirect", async () => {
  for (
    const change of [
      { client_id: `${ID}x` },
      { client_name: " \u202e" },
      { redirect_uris: [] },
      { token_endpoint_auth_method: "client_secret_basic" },
    ]
  ) await assert.rejects(finder({ ...DOCUMENT, ...change }).find(ID), { code: "invalid_client" });
});

Deno.test("nothing is fetched for a malformed id, or past the rate limit", async () => {
  const client = finder(DOCUMENT, { limits: { admitDiscovery: () => false } });
  for (const id of ["agent", "https://agent.example/", "https://agent.example/a/../b", `${ID}#`]) {
    await assert.rejects(client.find(id), { code: "invalid_client" });
  }
  await assert.rejects(client.find(ID), { status: 429 });
  assert.equal(client.fetches, 0);
});
