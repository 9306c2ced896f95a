import assert from "node:assert/strict";
import { apexToProve, parseEndpoint } from "./scope.ts";

function outcomes(home: string, cases: Record<string, string[]>) {
  for (const [expected, endpoints] of Object.entries(cases)) {
    for (const typed of endpoints) {
      const parse = () => parseEndpoint(typed, home, "https://edge.shop.example");
      if (expected === "ok") assert.doesNotThrow(parse, typed);
      else assert.throws(parse, { code: expected }, typed);
    }
  }
}

const on = (origin: string, ...paths: string[]) => paths.map((path) => origin + path);

Deno.test("hosts are matched by label", () => {
  outcomes("https://shop.example", {
    ok: ["https://shop.example", "HTTPS://A.b.Shop.example/x?y=1", "https://mcp.shop.example/mcp"],
    out_of_scope: [
      "https://myshop.example/",
      "https://shop.example.other.example/",
      "https://shop.example@other.example/",
      "https://other.example/shop.example",
      "https://other.example#.shop.example",
      "https://example/",
    ],
    bad_endpoint: ["", "shop.example/hook", "https:shop.example", "https://shop.example/a b"],
  });
});

Deno.test("a site in a subdirectory has its own path only", () => {
  outcomes("https://www.host.example/shop", {
    ok: on("https://www.host.example/shop", "/hook.php", "/caf%C3%A9/", "/?hook=../x"),
    out_of_scope: [
      ...on("https://www.host.example", "/", "/shop", "/shop2/hook", "/Shop/hook"),
      "https://host.example/shop/hook",
      "https://a.www.host.example/shop/hook",
    ],
    bad_endpoint: on(
      "https://www.host.example/shop",
      ...["/../other", "/%2e%2E/other", "/..%2fother", "/%252e%252e/other", "/..;/other"],
      ...["\\..\\other", "/%5c../other", "//other", "/./hook", "/.\t./other", "/%00"],
    ),
    own_endpoint: on("https://www.host.example/shop", "/mcp", "/wp-json/lintel/v1/mcp"),
  });
});

Deno.test("Lintel's own endpoints are refused in every spelling", () => {
  outcomes("https://shop.example", {
    ok: on("https://shop.example", "/mcp-tools", "/my/mcp", "/wp-json/workshop/v1/mcp"),
    own_endpoint: [
      ...on("https://shop.example", "/mcp", "/mcp/", "/MCP?x=1", "/%6dcp", "/index.php/mcp#x"),
      ...on("https://shop.example:443", "/agent", "/llms.txt", "/.well-known/agent-card.json"),
      ...on("https://www.shop.example", "/mcp", "/mcp/server-card"),
      ...on(
        "https://any.shop.example",
        "/wp-json/Lintel/v1/connector/prove",
        "/?rest_route=/lintel/v1/mcp",
        "/index.php?a=1&rest.route=%2Flintel%2Fv1%2Fmcp",
        "/page?rest_route=%252flintel/v1/mcp",
      ),
      "https://edge.shop.example/v1/mcp/key",
    ],
  });
});

Deno.test("a www site must prove its apex for any host outside www", () => {
  const needs = (host: string) => apexToProve(new URL(`https://${host}`), "https://www.a.example");
  assert.deepEqual(
    ["www.a.example", "x.www.a.example", "a.example", "api.a.example"].map(needs),
    [undefined, undefined, "https://a.example", "https://a.example"],
  );
});
