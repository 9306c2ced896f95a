import { cp, mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "../support/process.ts";
import { WOOCOMMERCE, WORDPRESS } from "./releases.ts";

/** The PHP that all three kinds of test shop share. */
export const SCRIPTS = join(ROOT, "tests/shop/php");
export const LOGIN = { user: "admin", password: "password" };

export const webRoot = (folder: string): string => join(folder, "www");
export const errorLog = (folder: string): string => join(folder, "php-errors.log");
export const socket = (folder: string, server: "mariadb" | "php"): string =>
  join(folder, `${server}.sock`);

/** One WordPress: `folder` holds everything of its own, and `site` its wp-config.php. */
export interface Installation {
  folder: string;
  site: string;
  url: string;
}

interface Contents {
  woocommerce: boolean;
  plugin: "source" | "none";
}

/** Lays out a WordPress in `folder`, linking to the large parts of the cached releases. */
export async function layOut(
  folder: string,
  url: string,
  { woocommerce, plugin }: Contents,
): Promise<Installation> {
  const site = join(webRoot(folder), new URL(url).pathname);
  for (const name of ["plugins", "mu-plugins", "themes", "uploads"]) {
    await mkdir(join(site, "wp-content", name), { recursive: true });
  }
  // Entry points find wp-config.php from their own real path, so they cannot be links.
  for (const name of await readdir(WORDPRESS.folder)) {
    if (name !== "wp-admin" && !name.endsWith(".php")) continue;
    await cp(join(WORDPRESS.folder, name), join(site, name), {
      recursive: true,
    });
  }
  for (const name of ["wp-includes", "wp-content/themes/twentytwentyfive"]) {
    await symlink(join(WORDPRESS.folder, name), join(site, name));
  }
  const plugins = join(site, "wp-content/plugins");
  if (woocommerce) {
    await symlink(WOOCOMMERCE.folder, join(plugins, "woocommerce"));
  }
  if (plugin === "source") {
    await symlink(join(ROOT, "wp-plugin"), join(plugins, "lintel"));
  }
  await cp(join(SCRIPTS, "mu-plugins"), join(site, "wp-content/mu-plugins"), {
    recursive: true,
  });

  const constants = {
    DB_NAME: "shop",
    DB_USER: "root",
    DB_PASSWORD: "",
    DB_HOST: `localhost:${socket(folder, "mariadb")}`,
    DB_CHARSET: "utf8mb4",
    WP_DEFAULT_THEME: "twentytwentyfive",
    WP_DEBUG: true,
    WP_DEBUG_DISPLAY: false,
    WP_DEBUG_LOG: errorLog(folder),
    DISABLE_WP_CRON: true,
    FS_METHOD: "direct",
    LINTEL_TEST_MAIL: join(folder, "mail.jsonl"),
  };
  await writeFile(
    join(site, "wp-config.php"),
    `<?php
${
      Object.entries(constants)
        .map(([name, value]) => `define( '${name}', ${JSON.stringify(value)} );`).join("\n")
    }
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`,
  );
  await writeFile(errorLog(folder), "");
  // Keeps short-lived files out of the opcode cache that shops share.
  await writeFile(join(folder, "php.uncached"), folder);
  await writeFile(constants.LINTEL_TEST_MAIL, "");
  return { folder, site, url };
}
