// These install from the npm registry, and test what is committed, not the working tree.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startAsOnDeploy, WITH_PROCESSES } from "../support/deploy.ts";
import { call } from "../support/agents.ts";
import { eventually } from "../support/eventually.ts";
import { freePort, ROOT, run, startServer, temporaryFolder } from "../support/process.ts";
import { oldestDeno } from "./oldest-deno.ts";

const QUIET = ["--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];

async function runDemo(cwd, command) {
  const server = await startServer("sh", [
    "-c",
    'cd "$0" && exec "$@"',
    cwd,
    ...command,
    "--port",
    String(freePort()),
  ], {
    ready: (server) => server.stdout().includes("Try:"),
    timeout: 300_000,
  });
  return { ...server, endpoint: server.stdout().match(/^MCP endpoint: (\S+)$/m)[1] };
}

async function assertStops(demo) {
  await demo.stop("SIGTERM");
  await eventually(() => freePort(Number(new URL(demo.endpoint).port)));
  assert.match(demo.stderr(), /"event":"stopped","clean":true/);
}

Deno.test("Lintel runs outside its checkout", WITH_PROCESSES, async (t) => {
  await using folder = await temporaryFolder();
  const clone = join(folder.path, "clone");
  await run("git", ["clone", "--quiet", ROOT, clone]);

  await t.step("npm start on a fresh clone, with paths relative to where it is typed", async () => {
    const cwd = join(clone, "docs");
    await Deno.writeTextFile(
      join(cwd, "my export.csv"),
      "Type,Name,Regular price\nsimple,Anvil,5\n",
    );
    await using demo = await runDemo(cwd, [
      "npm",
      "start",
      "--",
      "--data",
      "here",
      "--catalog",
      "my export.csv",
    ]);
    assert.equal((await call(demo.endpoint, "browse_catalog")).products[0].name, "Anvil");
    assert(existsSync(join(cwd, "here/lintel.sqlite3")));
    await assertStops(demo);
  });

  const sources = {
    "npm pack": async () =>
      join(clone, (await run("npm", ["pack", "--silent"], { cwd: clone })).trim()),
    "a git URL": () => `git+file://${clone}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    await t.step(`lintel demo, installed from ${name}`, async () => {
      const cwd = await Deno.makeTempDir({ dir: folder.path });
      await Deno.writeTextFile(join(cwd, "package.json"), "{}");
      await run("npm", ["install", ...QUIET, await source()], { cwd });
      await using demo = await runDemo(cwd, ["node_modules/.bin/lintel", "demo"]);
      const { products: [{ id, sku }] } = await call(demo.endpoint, "browse_catalog", {
        query: "decaf",
      });
      assert.equal(sku, "DECAF");
      assert.equal(
        (await call(demo.endpoint, "check_availability", { items: [{ id }] })).items[0].id,
        id,
      );
      await assertStops(demo);
    });
  }

  await t.step("Deno Deploy's install, build and entry point, on the oldest Deno", async () => {
    const { install, build, runtime } =
      JSON.parse(await Deno.readTextFile(join(clone, "deno.json"))).deploy;
    const deno = await oldestDeno();
    await run("sh", ["-c", `PATH="$(dirname "$0"):$PATH"; ${install} && ${build}`, deno], {
      cwd: clone,
    });
    assert(!existsSync(join(clone, "node_modules")));
    await using edge = await startAsOnDeploy({ deno, entry: join(clone, runtime.entrypoint) });
    assert.equal((await (await fetch(`${edge.url}/.well-known/jwks.json`)).json()).keys.length, 1);
  });
});
