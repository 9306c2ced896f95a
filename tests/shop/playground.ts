import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { install } from "../../.ci/install.mjs";
import { ROOT, startServer, temporaryFolder } from "../support/process.ts";
import type { GeneratedProduct } from "./generate.ts";
import { WOOCOMMERCE, WORDPRESS } from "./releases.ts";
import { SCRIPTS } from "./site.ts";

const HERE = import.meta.dirname!;

const php = (code: string) => ({
  step: "runPHP",
  code: `<?php require '/wordpress/wp-load.php'; wp_set_current_user( 1 ); ${code}`,
});

const BLUEPRINT = {
  steps: [
    { step: "activatePlugin", pluginPath: "woocommerce/woocommerce.php" },
    php(`require '/scripts/provision.php';`),
    php(`require '/scripts/seed.php';
      Lintel\\Tests\\Seed\\seed( json_decode( file_get_contents( '/input/products.json' ), true ) );`),
    { step: "activatePlugin", pluginPath: "lintel/lintel.php" },
  ],
};

/** The test shop on WordPress Playground: PHP as WebAssembly, and SQLite. It needs only Node. */
export async function startPlayground(
  port: number,
  products: GeneratedProduct[],
): Promise<{ url: string } & AsyncDisposable> {
  await install(HERE);
  await using stack = new AsyncDisposableStack();
  const folder = stack.use(await temporaryFolder()).path;
  const url = `http://127.0.0.1:${port}`;

  // Playground writes its configuration and database into the site, so it gets a copy.
  const site = join(folder, "wordpress");
  await cp(WORDPRESS.folder, site, { recursive: true });
  await cp(join(SCRIPTS, "mu-plugins"), join(site, "wp-content/mu-plugins"), {
    recursive: true,
  });
  await writeFile(join(folder, "products.json"), JSON.stringify(products));
  await writeFile(join(folder, "blueprint.json"), JSON.stringify(BLUEPRINT));

  const mounts = {
    "/wordpress/wp-content/plugins/woocommerce": WOOCOMMERCE.folder,
    "/wordpress/wp-content/plugins/lintel": join(ROOT, "wp-plugin"),
    "/scripts": SCRIPTS,
    "/input": folder,
  };
  const args = [
    ["--import", join(HERE, "loopback.mjs")],
    [join(HERE, "node_modules/@wp-playground/cli/wp-playground.js"), "server"],
    ["--port", String(port)],
    ["--workers", "4"],
    ["--wordpress-install-mode", "install-from-existing-files"],
    ["--mount-dir-before-install", site, "/wordpress"],
    ...Object.entries(mounts).map((
      [inside, outside],
    ) => ["--mount-dir", outside, inside]),
    ["--define-bool", "DISABLE_WP_CRON", "true"],
    // Deleting or updating a mounted plugin would change the checkout or the cache.
    ["--define-bool", "DISALLOW_FILE_MODS", "true"],
    ["--blueprint", join(folder, "blueprint.json")],
  ];
  stack.use(
    await startServer("node", args.flat(), {
      // In a Codespace, Playground would make its port public.
      env: { CODESPACE_NAME: "", TMPDIR: folder },
      ready: (server) => server.stdout().includes("Ready!"),
      timeout: 600_000,
    }),
  );
  // Playground answers its first request with a redirect, whatever was asked.
  await fetch(url, { method: "HEAD", redirect: "manual" });

  const resources = stack.move();
  return { url, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}
