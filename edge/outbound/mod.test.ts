import assert from "node:assert/strict";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { type Dial, dialSocket } from "./connect.ts";
import { createOutbound, type OutboundOptions, type OutboundRequest } from "./mod.ts";

const never = () => new Promise<never>(() => {});

type Options = Partial<Omit<OutboundOptions, "dial">> & { beforeDial?(address: string): unknown };

/** A server and a way out whose every connection ends there, whichever address was dialled. */
function setUp(handler: Deno.ServeHandler<Deno.NetAddr>, options: Options = {}) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  const local = new URL(`http://shop.localhost:${server.addr.port}`);
  const dialled: string[] = [];
  const dial: Dial = async (_url, address, timeoutMs) => {
    dialled.push(address);
    await options.beforeDial?.(address);
    return dialSocket(local, "127.0.0.1", timeoutMs);
  };
  const outbound = createOutbound({ allowLoopback: true, resolve: never, ...options, dial });
  return {
    dialled,
    send: (path: string, request: Partial<OutboundRequest> = {}) =>
      outbound.send({
        url: new URL(path, local),
        method: "GET",
        timeoutMs: 10_000,
        maxBytes: 1000,
        ...request,
      }),
    async [Symbol.asyncDispose]() {
      await outbound.close();
      await server.shutdown();
      // undici leaves a timer of no delay after each reply, which Deno 2.5 reports as a leak.
      await new Promise((resolve) => setTimeout(resolve, 5));
    },
  };
}

/** A reply that sends `text` and then stays open. */
function unending(text: string) {
  const start = (stream: ReadableStreamDefaultController) =>
    stream.enqueue(new TextEncoder().encode(text));
  return new Response(new ReadableStream({ start }));
}

Deno.test("a request arrives whole, and a reply of any status comes back", async () => {
  await using shop = setUp(async (request) => {
    const { url, method, headers } = request;
    const seen = [method, url, headers.get("user-agent"), await request.text()];
    return Response.json(seen, { status: 418, headers: { "X-Answer": "yes" } });
  }, { resolve: () => Promise.resolve(["1.2.3.4"]) });
  const reply = await shop.send("https://shop.example/a?b=c#d", {
    method: "POST",
    headers: { "User-Agent": "Test" },
    body: "thé",
  });
  assert.equal(reply.status, 418);
  assert.equal(reply.headers["x-answer"], "yes");
  assert.deepEqual(JSON.parse(reply.text), ["POST", "http://shop.example/a?b=c", "Test", "thé"]);
});

Deno.test("the checked address is the one dialled, though DNS would now say another", async () => {
  const answers = [["1.2.3.4"], ["10.0.0.1"]];
  const resolve = () => Promise.resolve(answers.shift()!);
  await using shop = setUp(() => new Response(), { resolve });
  await Promise.all([shop.send("https://shop.example"), shop.send("https://shop.example")]);
  assert.deepEqual(shop.dialled, ["1.2.3.4", "1.2.3.4"]);
});

Deno.test("nothing is dialled for a refused address", async () => {
  const resolve = () => Promise.resolve(["1.2.3.4", "10.0.0.1"]);
  await using shop = setUp(() => new Response(), { allowLoopback: false, resolve });
  for (const url of ["https://shop.example", "https://10.0.0.1", "https://localhost", "shop"]) {
    await assert.rejects(shop.send("/", { url }), { code: "forbidden_address" }, url);
  }
  assert.deepEqual(shop.dialled, []);
});

Deno.test("a failed lookup is reported and not remembered", async () => {
  const answers = [() => Promise.reject(new Error()), () => Promise.resolve([])];
  const resolve = () => answers.shift()?.() ?? Promise.resolve(["1.2.3.4"]);
  await using shop = setUp(() => new Response("ok"), { resolve });
  await assert.rejects(shop.send("https://shop.example"), { code: "dns", message: /shop.example/ });
  await assert.rejects(shop.send("https://shop.example"), { code: "dns" });
  assert.equal((await shop.send("https://shop.example")).text, "ok");
});

Deno.test("an address that does not connect is passed over, then tried last", async () => {
  await using shop = setUp(() => new Response("ok", { headers: { connection: "close" } }), {
    resolve: () => Promise.resolve(["1.2.3.4", "1.2.3.5"]),
    beforeDial(address) {
      if (address === "1.2.3.4") throw new Error("refused");
    },
  });
  await shop.send("https://shop.example");
  await shop.send("https://shop.example");
  assert.deepEqual(shop.dialled, ["1.2.3.4", "1.2.3.5", "1.2.3.5"]);
});

Deno.test("a server that has stopped is a connection error", async () => {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, never);
  await server.shutdown();
  const outbound = createOutbound({ allowLoopback: true });
  for (const scheme of ["http", "https"]) {
    const url = `${scheme}://127.0.0.1:${server.addr.port}`;
    const reply = outbound.send({ url, method: "GET", timeoutMs: 10_000, maxBytes: 1 });
    await assert.rejects(reply, { code: "connection", message: /Cannot connect to 127.0.0.1/ });
  }
  await outbound.close();
});

Deno.test("connections are kept alive", async () => {
  await using shop = setUp(() => new Response("ok"));
  for (let count = 0; count < 10; count++) await shop.send("/");
  // undici frees a connection a moment after its reply, so two may take turns.
  assert.ok(shop.dialled.length <= 2, `${shop.dialled.length} connections`);
});

Deno.test("slow requests do not hold up a quick one to the same host", async () => {
  const gate = Promise.withResolvers<void>();
  await using shop = setUp(async ({ url }) => {
    if (url.endsWith("/slow")) await gate.promise;
    return new Response("ok");
  });
  const slow = Array.from({ length: 64 }, () => shop.send("/slow"));
  assert.equal((await shop.send("/quick").finally(gate.resolve)).text, "ok");
  await Promise.all(slow);
});

Deno.test("a request outlives its pool's eviction", async () => {
  const gate = Promise.withResolvers<void>();
  await using shop = setUp(async ({ url }) => {
    if (url.endsWith("/slow")) await gate.promise;
    return new Response("ok");
  });
  const slow = shop.send("/slow", { timeoutMs: 60_000 });
  for (let count = 0; count < 260; count++) await shop.send(`http://shop${count}.localhost`);
  gate.resolve();
  assert.equal((await slow).text, "ok");
});

Deno.test("a redirect is named and not followed", async () => {
  let requests = 0;
  await using shop = setUp(() => {
    requests++;
    return new Response("moved", { status: 307, headers: { location: "/new?token=1" } });
  });
  await assert.rejects(shop.send("/"), { code: "redirect", message: /:\d+\/new\. / });
  assert.equal(requests, 1);
});

Deno.test("one deadline covers the lookup, the connection and the body", async () => {
  await using shop = setUp(() => unending("a"));
  await using silent = setUp(never, { beforeDial: never });
  const timeout = { code: "timeout", message: /within 0.05 s/ };
  await assert.rejects(shop.send("https://shop.example", { timeoutMs: 50 }), timeout);
  await assert.rejects(silent.send("/", { timeoutMs: 50 }), timeout);
  await assert.rejects(shop.send("/", { timeoutMs: 50 }), timeout);
});

const ENCODINGS = {
  identity: (bytes: Uint8Array) => bytes,
  gzip: gzipSync,
  br: brotliCompressSync,
};
for (const [encoding, compress] of Object.entries(ENCODINGS)) {
  Deno.test(`the size limit counts the decoded bytes of a reply in ${encoding}`, async () => {
    const text = "é".repeat(100_000);
    const body = new Uint8Array(compress(new TextEncoder().encode(text)));
    await using shop = setUp(() =>
      new Response(body, { headers: { "content-encoding": encoding } })
    );
    assert.equal((await shop.send("/", { maxBytes: 200_000 })).text, text);
    await assert.rejects(shop.send("/", { maxBytes: 199_999 }), { code: "too_large" });
  });
}

Deno.test("a reply that is not what its encoding says cannot be read", async () => {
  const headers = { "content-encoding": "gzip" };
  await using shop = setUp(() => new Response("plain text, really", { headers }));
  await assert.rejects(shop.send("/"), { code: "connection", message: /could not be read/ });
});

Deno.test("a reader can stop an event stream early", async () => {
  await using shop = setUp(() => unending("data: 1\n\n"));
  const reply = await shop.send("/", { until: (text) => text.endsWith("\n\n") });
  assert.equal(reply.text, "data: 1\n\n");
});
