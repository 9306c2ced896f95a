import { strToU8, zipSync } from "fflate";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { temporaryFolder } from "../support/process.ts";
import { download } from "./download.ts";

Deno.test("a release is unpacked whole or not at all", async () => {
  const zips = {
    "/good": zipSync({
      wordpress: { "wp-includes": { "version.php": strToU8("7") } },
    }),
    "/stray": zipSync({
      "wordpress/a.php": strToU8(""),
      "wordpress/../b.php": strToU8(""),
    }),
  };
  await using server = Deno.serve({
    hostname: "127.0.0.1",
    port: 0,
    onListen() {},
  }, (request) => {
    const zip = zips[new URL(request.url).pathname];
    return new Response(zip, { status: zip ? 200 : 404 });
  });
  await using cache = await temporaryFolder();
  const folder = `${cache.path}/wordpress`;
  const from = (path) =>
    download({
      name: "WordPress",
      folder,
      url: `http://127.0.0.1:${server.addr.port}${path}`,
    });

  await assert.rejects(from("/gone"), /answered 404/);
  await assert.rejects(from("/stray"), /b\.php is outside wordpress\//);
  assert.deepEqual(readdirSync(cache.path), []);

  await from("/good");
  assert.equal(
    await Deno.readTextFile(`${folder}/wp-includes/version.php`),
    "7",
  );
  assert.deepEqual(readdirSync(cache.path), ["wordpress"]);
});
