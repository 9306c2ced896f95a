import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const CACHE = join(homedir(), ".cache/lintel");

export interface Release {
  name: string;
  /** Shared by every shop, so nothing writes here but the download. */
  folder: string;
  /** The file, within the folder, that states the version. */
  versionFile: string;
  url: string;
}

export const WORDPRESS: Release = {
  name: "WordPress",
  folder: join(CACHE, "wordpress"),
  versionFile: "wp-includes/version.php",
  url: "https://wordpress.org/latest.zip",
};

export const WOOCOMMERCE: Release = {
  name: "WooCommerce",
  folder: join(CACHE, "woocommerce"),
  versionFile: "woocommerce.php",
  url: "https://downloads.wordpress.org/plugin/woocommerce.latest-stable.zip",
};

export function isCached(release: Release): boolean {
  return existsSync(join(release.folder, release.versionFile));
}
