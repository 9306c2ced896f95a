import assert from "node:assert/strict";
import { ENCRYPTION_KEY, freePort, startServer, temporaryFolder } from "./process.ts";

/** A process is not a leak: these tests stop each one that they start. */
export const WITH_PROCESSES = { sanitizeOps: false, sanitizeResources: false };

/** Starts an entry point as Deno Deploy does: all permissions, no flags, the rest in variables. */
export async function startAsOnDeploy({ deno = Deno.execPath(), entry = "edge/main.ts" } = {}) {
  await using stack = new AsyncDisposableStack();
  const folder = stack.use(await temporaryFolder());
  const port = freePort();
  const url = `http://127.0.0.1:${port}`;
  const secret = crypto.randomUUID();
  const server = stack.use(
    await startServer(deno, ["run", "--allow-all", entry], {
      env: {
        DENO_DIR: folder.path,
        DENO_SERVE_ADDRESS: `tcp:127.0.0.1:${port}`,
        DENO_TRUST_PROXY_HEADERS: "1",
        LINTEL_URL: url,
        LINTEL_OPERATOR_SECRET: secret,
        LINTEL_ENCRYPTION_KEY: ENCRYPTION_KEY,
      },
      ready: (server) => server.stderr().includes('"started"'),
    }),
  );
  const resources = stack.move();
  return {
    url,
    operatorSecret: secret,
    stop: server.stop,
    logs: () =>
      server.stderr().split("\n").filter((line) => line.startsWith("{")).map((line) =>
        JSON.parse(line)
      ),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

export async function asOperator({ url, operatorSecret }, method, path, body?) {
  const headers = { authorization: `Bearer ${operatorSecret}` };
  const response = await fetch(`${url}/v1/operator/${path}`, { method, headers, body });
  const text = await response.text();
  assert(response.ok, text);
  return text;
}
