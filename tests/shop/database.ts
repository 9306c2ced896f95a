import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { run, temporaryFolder } from "../support/process.ts";
import { runPhp, runSql } from "./php.ts";
import { MARIADB } from "./prerequisites.ts";
import { CACHE, WOOCOMMERCE, WORDPRESS } from "./releases.ts";
import { databaseFlags, startDatabase } from "./servers.ts";
import { layOut, LOGIN, SCRIPTS } from "./site.ts";

const DATABASES = join(CACHE, "databases");
const PROVISION = join(SCRIPTS, "provision.php");

/** The address in a cached database, which each shop replaces with its own. */
const PROVISIONED_URL = "http://127.0.0.1:1";

/** The data folder of a provisioned shop, made on first use and then only copied. */
export async function provisionedDatabase(
  woocommerce: boolean,
): Promise<string> {
  const releases = woocommerce ? [WORDPRESS, WOOCOMMERCE] : [WORDPRESS];
  const key = createHash("sha256").update(await run(MARIADB!, ["--version"]));
  for (
    const file of releases.map(({ folder, versionFile }) => join(folder, versionFile))
  ) {
    key.update(await Deno.readFile(file));
  }
  key.update(await Deno.readFile(PROVISION)).update(
    await Deno.readFile(import.meta.filename!),
  );
  const cached = join(DATABASES, key.digest("hex").slice(0, 16));

  await mkdir(DATABASES, { recursive: true });
  using lock = await Deno.open(`${cached}.lock`, { create: true, write: true });
  await lock.lock(true);
  if (!existsSync(cached)) await provision(cached, woocommerce);
  return cached;
}

async function provision(
  destination: string,
  woocommerce: boolean,
): Promise<void> {
  await using folder = await temporaryFolder();
  const shop = await layOut(folder.path, PROVISIONED_URL, {
    woocommerce,
    plugin: "none",
  });
  await run("mariadb-install-db", [
    ...databaseFlags(folder.path),
    "--skip-test-db",
  ]);
  {
    await using _database = await startDatabase(folder.path);
    await runSql(folder.path, "CREATE DATABASE shop", "mysql");
    await runPhp(
      shop,
      `define( 'WP_SITEURL', $input['url'] );
      add_filter( 'pre_http_request', fn() => new WP_Error( 'installing', 'No web server runs yet.' ) );
      require ABSPATH . 'wp-admin/includes/upgrade.php';
      wp_install( 'Shop', $input['user'], 'owner@shop.example', true, '', $input['password'] );`,
      { ...LOGIN, url: PROVISIONED_URL },
      { installing: true },
    );
    if (woocommerce) {
      await runPhp(
        shop,
        `return activate_plugin( 'woocommerce/woocommerce.php' );`,
      );
    }
    await runPhp(shop, "require $input;", PROVISION);
    // WooCommerce finishes installing on the next load. Rewrite rules depend on the shop's options.
    await runPhp(
      shop,
      "add_action( 'shutdown', fn() => delete_option( 'rewrite_rules' ) );",
    );
  }
  // Renamed into place, so that a run that is cut short leaves no half of a database.
  const partial = `${destination}.partial`;
  await rm(partial, { recursive: true, force: true });
  await cp(join(folder.path, "database"), partial, { recursive: true });
  await rename(partial, destination);
}
