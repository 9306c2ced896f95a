import { findProgram, run } from "../support/process.ts";
import { isCached, type Release, WOOCOMMERCE, WORDPRESS } from "./releases.ts";

const php = findProgram("php");
const [phpVersion, ...extensions] = php
  ? (await run(php, [
    "-r",
    `echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION, " ", implode(" ", get_loaded_extensions());`,
  ])).split(" ")
  : [];

/** Debian puts the version in this program's name. */
export const PHP_FPM = findProgram(`php-fpm${phpVersion}`, "php-fpm");
export const MARIADB = findProgram("mariadbd");
export const NGINX = findProgram("nginx");

const debianPackages = Object.entries({
  "php-cli": php,
  "php-fpm": PHP_FPM,
  "php-mysql": extensions.includes("mysqli"),
  "php-curl": extensions.includes("curl"),
  "mariadb-server": MARIADB,
  "nginx-light": NGINX,
}).filter(([, found]) => !found).map(([name]) => name);

const serversMissing = debianPackages.length > 0
  ? `PHP, MariaDB and nginx (apt-get install ${debianPackages.join(" ")})`
  : undefined;

function releaseMissing(release: Release): string | undefined {
  return isCached(release) ? undefined : `${release.name} (npm run shop:download)`;
}

/** What to install before a native WordPress can start, if anything. */
export const wordpressMissing = serversMissing ?? releaseMissing(WORDPRESS);

/** What to install before a native WordPress with WooCommerce can start, if anything. */
export const shopMissing = wordpressMissing ?? releaseMissing(WOOCOMMERCE);
