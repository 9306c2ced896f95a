import assert from "node:assert/strict";
import { readConfig } from "./config.ts";

const GOOD = {
  LINTEL_URL: "https://edge.example/",
  LINTEL_OPERATOR_SECRET: "s".repeat(32),
  LINTEL_ENCRYPTION_KEY: "k".repeat(32),
};

Deno.test("the defaults limit rates, trust no proxy and keep off loopback", () => {
  const { url, rateLimits, trustedProxies, allowLoopback } = readConfig({
    ...GOOD,
    LINTEL_RATE_LIMITS: "",
  });
  assert.deepEqual([url, rateLimits, trustedProxies, allowLoopback], [
    "https://edge.example",
    true,
    [],
    false,
  ]);
});

Deno.test("a secret pasted with a line break is the same secret", () => {
  const pasted = Object.entries(GOOD).map(([name, value]) => [name, `${value}\n`]);
  assert.deepEqual(readConfig(Object.fromEntries(pasted)), readConfig(GOOD));
});

Deno.test("a bad setting is named", () => {
  for (
    const [name, value] of [
      ["LINTEL_URL", undefined],
      ["LINTEL_URL", "http://edge.example"],
      ["LINTEL_URL", "https://edge.example/lintel"],
      ["LINTEL_OPERATOR_SECRET", "s".repeat(31)],
      ["LINTEL_ENCRYPTION_KEY", undefined],
      ["LINTEL_TRUSTED_PROXIES", "10.0.0.0/8, nginx"],
      ["LINTEL_RATE_LIMITS", "maybe"],
      ["LINTEL_ALLOW_LOOPBACK", "on"],
    ]
  ) {
    assert.throws(() => readConfig({ ...GOOD, [name]: value }), {
      code: "bad_config",
      message: RegExp(name),
    });
  }
});
