import assert from "node:assert/strict";
import { checkAddresses, checkUrl } from "./rules.ts";

const refusal = (message: RegExp) => ({ code: "forbidden_address", message });

Deno.test("HTTPS on the standard port is allowed", () => {
  for (const url of ["https://shop.example/a?b", "https://shop.example:443", "https://1.2.3.4"]) {
    assert.doesNotThrow(() => checkUrl(new URL(url), false), url);
  }
});

Deno.test("each broken rule is named, whether or not loopback is allowed", () => {
  const cases: [string, RegExp][] = [
    ["http://shop.example", /must start with https:, not http:/],
    ["ftp://localhost", /not ftp:/],
    ["data:text/plain,hello", /not data:/],
    ["https://shop.example:8443", /not 8443/],
    ["https://owner:hunter2@shop.example", /^(?!.*hunter2).*user name or password/],
    ["https://owner@localhost", /user name or password/],
    ["https://10.0.0.1", /not on the public internet/],
    ["https://0xa.1", /not on the public internet/],
    ["https://167772161", /not on the public internet/],
    ["https://[::ffff:10.0.0.1]", /not on the public internet/],
  ];
  for (const [url, message] of cases) {
    assert.throws(() => checkUrl(new URL(url), false), refusal(message), url);
    assert.throws(() => checkUrl(new URL(url), true), refusal(message), url);
  }
});

Deno.test("loopback needs the development setting", () => {
  for (const url of ["https://localhost", "http://a.localhost:81", "https://[::1]"]) {
    assert.throws(() => checkUrl(new URL(url), false), { code: "forbidden_address" }, url);
    assert.doesNotThrow(() => checkUrl(new URL(url), true), url);
  }
});

Deno.test("one address that is not public spoils a name, and is not revealed", () => {
  const url = new URL("https://shop.example");
  const hidden = refusal(/^\D+$/);
  assert.doesNotThrow(() => checkAddresses(url, ["1.2.3.4", "2606:2800::1"], false));
  assert.doesNotThrow(() => checkAddresses(url, ["127.0.0.1"], true));
  assert.throws(() => checkAddresses(url, ["1.2.3.4", "10.0.0.1"], true), hidden);
  assert.throws(() => checkAddresses(url, ["1.2.3.4", "127.0.0.1"], false), hidden);
});
