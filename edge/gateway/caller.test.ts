import assert from "node:assert/strict";
import { callerOf, createAddressFinder } from "./caller.ts";

Deno.test("a forwarded address is believed only as far back as trusted proxies wrote it", () => {
  const find = createAddressFinder(["10.0.0.0/8", "::1"]);
  assert.equal(find("192.0.2.1", "198.51.100.1"), "192.0.2.1");
  assert.equal(find("10.0.0.1", "198.51.100.1"), "198.51.100.1");
  assert.equal(find("::1", "203.0.113.9,198.51.100.1, 10.1.1.1"), "198.51.100.1");
  assert.equal(find("::ffff:10.0.0.1", "198.51.100.1"), "198.51.100.1");
  assert.equal(find("10.0.0.1", undefined), "10.0.0.1");
});

Deno.test("one caller is one IPv4 address or one IPv6 /64, however it is written", () => {
  assert.equal(callerOf("::ffff:192.0.2.1"), "192.0.2.1");
  assert.equal(callerOf(" 192.0.2.1:4711"), "192.0.2.1");
  assert.equal(callerOf("2001:db8::1"), callerOf("[2001:DB8:0:0:ffff::2]:443"));
  assert.notEqual(callerOf("2001:db8::1"), callerOf("2001:db8:0:1::1"));
  assert.equal(callerOf("anything"), callerOf("else"));
});
