import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { freePort, temporaryFolder } from "../support/process.ts";
import { type AdminCall, adminSession } from "./admin.ts";
import { provisionedDatabase } from "./database.ts";
import { type Row, runPhp, runSql } from "./php.ts";
import { shopMissing, wordpressMissing } from "./prerequisites.ts";
import { type NginxRules, startDatabase, startPhp, startWebServer } from "./servers.ts";
import { errorLog, layOut, LOGIN } from "./site.ts";

export { launchBrowser } from "../support/browser.ts";
export { browserTest, shopTest } from "../support/suite.ts";
export { shopMissing };

export interface ShopOptions {
  port?: number;
  /** PHP workers. Default 4. */
  workers?: number;
  woocommerce?: boolean;
  /** "source" links and activates wp-plugin/; "none" leaves the plugin to be uploaded. */
  plugin?: "source" | "none";
  permalinks?: "pretty" | "plain";
  /** A subdirectory to install in, such as "/store". */
  path?: string;
}

export interface Shop extends AsyncDisposable {
  /** The home URL, without a closing slash. */
  url: string;
  /** The folder that holds wp-config.php. */
  root: string;
  login: { user: string; password: string };
  /**
   * Runs a PHP function body in WordPress as the administrator, with `$input` decoded to arrays.
   * Gives what it returns once the shutdown hooks have run, and throws if that is a WP_Error.
   */
  php<T = unknown>(code: string, input?: unknown): Promise<T>;
  sql(query: string): Promise<Row[]>;
  /** A Cookie header of the logged-in administrator. */
  adminCookie(): Promise<string>;
  admin: AdminCall;
  /** Installs a must-use plugin, with or without its opening tag, and gives its remover. */
  muPlugin(name: string, source: string): () => void;
  /** Until `startPhp`, the web server answers 502. `php` and `sql` go on working. */
  stopPhp(): Promise<void>;
  /** `settings` are php.ini lines, such as "output_buffering=0", which last until the next start. */
  startPhp(settings?: string[]): Promise<void>;
  /** Restarts nginx with a host's own rules, or with none. Paths in them are under the shop's folder. */
  restartNginx(rules?: NginxRules): Promise<void>;
  /** The lines of PHP's error log. */
  phpErrors(): string[];
  mail(): { to: string | string[]; subject: string; message: string }[];
}

function lines(file: string): string[] {
  return readFileSync(file, "utf8").split("\n").filter(Boolean);
}

/** Starts a real WordPress, with its own MariaDB, PHP-FPM and nginx, in a temporary folder. */
export async function startShop(options: ShopOptions = {}): Promise<Shop> {
  const {
    workers = 4,
    woocommerce = true,
    plugin = "source",
    permalinks = "pretty",
  } = options;
  const missing = woocommerce ? shopMissing : wordpressMissing;
  if (missing) {
    throw new Error(`Cannot start the test shop: it needs ${missing}.`);
  }
  const database = await provisionedDatabase(woocommerce);

  await using stack = new AsyncDisposableStack();
  const folder = stack.use(await temporaryFolder()).path;
  const home = new URL(
    options.path ?? "",
    `http://127.0.0.1:${options.port ?? freePort()}`,
  );
  const url = home.href.replace(/\/$/, "");
  let nginx = await startWebServer(folder, home);
  stack.defer(() => nginx.stop());
  const installation = await layOut(folder, url, { woocommerce, plugin });
  await cp(database, join(folder, "database"), { recursive: true });
  stack.use(await startDatabase(folder));
  let fpm = await startPhp(folder, installation.site, workers);
  stack.defer(() => fpm.stop());

  await runSql(
    folder,
    `UPDATE wp_options SET option_value = '${url}' WHERE option_name IN ('home', 'siteurl')`,
  );
  if (permalinks === "plain") {
    await runSql(
      folder,
      "UPDATE wp_options SET option_value = '' WHERE option_name = 'permalink_structure'",
    );
  }
  if (plugin === "source") {
    await runPhp(
      installation,
      "return activate_plugin( 'lintel/lintel.php' );",
    );
  }

  const resources = stack.move();
  return {
    url,
    root: installation.site,
    login: LOGIN,
    php: (code, input) => runPhp(installation, code, input),
    sql: (query) => runSql(folder, query),
    ...adminSession(url),
    muPlugin(name, source) {
      const file = join(
        installation.site,
        "wp-content/mu-plugins",
        `${name}.php`,
      );
      writeFileSync(file, `<?php\n${source.replace(/^\s*<\?php/, "")}`);
      return () => rmSync(file);
    },
    stopPhp: () => fpm.stop(),
    async startPhp(settings) {
      await fpm.stop();
      fpm = await startPhp(folder, installation.site, workers, settings);
    },
    async restartNginx(rules) {
      await nginx.stop();
      nginx = await startWebServer(folder, home, rules);
    },
    phpErrors: () => lines(errorLog(folder)),
    mail: () => lines(join(folder, "mail.jsonl")).map((line) => JSON.parse(line)),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
