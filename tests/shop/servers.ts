import { join } from "node:path";
import { type Server, startServer } from "../support/process.ts";
import { MARIADB, NGINX, PHP_FPM } from "./prerequisites.ts";
import { errorLog, socket, webRoot } from "./site.ts";

const isRoot = Deno.uid() === 0;

/** Small files, as every shop copies them, and no waiting for the disk. */
export function databaseFlags(folder: string): string[] {
  return [
    "--no-defaults",
    `--datadir=${join(folder, "database")}`,
    `--tmpdir=${folder}`,
    "--innodb-log-file-size=24M",
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-flush-method=nosync",
    "--innodb-doublewrite=0",
    "--innodb-buffer-pool-size=256M",
    ...(isRoot ? ["--user=root"] : []),
  ];
}

/** It asks for no password: its one way in is a socket in a folder that only we can open. */
export function startDatabase(folder: string): Promise<Server> {
  return startServer(MARIADB!, [
    ...databaseFlags(folder),
    `--socket=${socket(folder, "mariadb")}`,
    "--skip-networking",
    "--skip-grant-tables",
    "--character-set-server=utf8mb4",
    "--max-allowed-packet=64M",
  ], { ready: (server) => server.stderr().includes("ready for connections") });
}

export async function startPhp(
  folder: string,
  site: string,
  workers: number,
  overrides: string[] = [],
): Promise<Server> {
  const config = join(folder, "php-fpm.conf");
  const log = join(folder, "php-fpm.log");
  // Tests rewrite must-use plugins faster than the opcode cache looks for changes.
  const uncached = join(folder, "php-fpm.uncached");
  await Deno.writeTextFile(uncached, join(site, "wp-content/mu-plugins/"));
  await Deno.writeTextFile(
    config,
    `[global]
error_log = ${log}
[shop]
listen = ${socket(folder, "php")}
pm = static
pm.max_children = ${workers}
`,
  );
  const settings = [
    "opcache.enable=1",
    "opcache.memory_consumption=256",
    "opcache.max_accelerated_files=20000",
    `opcache.blacklist_filename=${uncached}`,
    "memory_limit=256M",
    "upload_max_filesize=32M",
    "post_max_size=32M",
    "display_errors=0",
    `error_log=${errorLog(folder)}`,
    ...overrides,
  ];
  return await startServer(PHP_FPM!, [
    "--nodaemonize",
    "--force-stderr",
    "--allow-to-run-as-root",
    "--fpm-config",
    config,
    ...settings.flatMap((setting) => ["-d", setting]),
  ], {
    ready: (server) => server.stderr().includes("ready to handle connections"),
  });
}

const FASTCGI_PARAMS = Object.entries({
  SCRIPT_FILENAME: "$document_root$fastcgi_script_name",
  SCRIPT_NAME: "$fastcgi_script_name",
  DOCUMENT_ROOT: "$document_root",
  REQUEST_URI: "$request_uri",
  REQUEST_METHOD: "$request_method",
  QUERY_STRING: "$query_string",
  CONTENT_TYPE: "$content_type",
  CONTENT_LENGTH: "$content_length",
  REMOTE_ADDR: "$remote_addr",
  SERVER_NAME: "$server_addr",
  SERVER_PORT: "$server_port",
  SERVER_PROTOCOL: "$server_protocol",
  SERVER_SOFTWARE: "nginx/$nginx_version",
}).map(([name, value]) => `fastcgi_param ${name} ${value};`).join("\n");

/** What a host adds to nginx's configuration, in each of its blocks. */
export interface NginxRules {
  http?: string;
  server?: string;
  php?: string;
}

/** The usual WordPress set-up: a file if there is one, else the site's index.php. */
export async function startWebServer(
  folder: string,
  url: URL,
  rules: NginxRules = {},
): Promise<Server> {
  const config = join(folder, "nginx.conf");
  const temporaryPaths = ["client_body", "fastcgi", "proxy", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${join(folder, `nginx-${kind}`)};`).join(
      "\n",
    );
  await Deno.writeTextFile(
    config,
    `daemon off;
${isRoot ? "user root;" : ""}
pid ${join(folder, "nginx.pid")};
error_log stderr notice;
events { worker_connections 1024; }
http {
  types {
    text/html html; text/plain txt; text/css css; text/javascript js mjs; application/json json;
    image/svg+xml svg; image/png png; image/jpeg jpg jpeg; image/webp webp; font/woff2 woff2;
  }
  access_log off;
  client_max_body_size 32m;
  ${temporaryPaths}
  ${rules.http ?? ""}
  server {
    listen ${url.host};
    root ${webRoot(folder)};
    index index.php;
    ${rules.server ?? ""}
    location / { try_files $uri $uri/ ${join(url.pathname, "index.php")}$is_args$args; }
    location ~ \\.php$ {
      fastcgi_pass unix:${socket(folder, "php")};
      ${FASTCGI_PARAMS}
      ${rules.php ?? ""}
    }
  }
}
`,
  );
  return await startServer(
    NGINX!,
    ["-e", "stderr", "-p", folder, "-c", config],
    {
      ready: (server) => server.stderr().includes("start worker process"),
    },
  );
}
