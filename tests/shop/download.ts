/** `npm run shop:download`: puts the official releases into the cache folders that are empty. */
import { unzipSync } from "fflate";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { isCached, type Release, WOOCOMMERCE, WORDPRESS } from "./releases.ts";

/** A release's zip holds one folder, named like its cache folder, which appears whole or not at all. */
export async function download({ name, url, folder }: Release): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(
      `Cannot download ${name}: ${url} answered ${response.status}.`,
    );
  }
  const files = unzipSync(await response.bytes(), {
    filter: (file) => !file.name.endsWith("/"),
  });

  await mkdir(dirname(folder), { recursive: true });
  const staging = await mkdtemp(`${folder}.download-`);
  const unpacked = join(staging, basename(folder));
  try {
    for (const [entry, content] of Object.entries(files)) {
      const path = join(staging, entry);
      if (!path.startsWith(unpacked + sep)) {
        throw new Error(
          `Cannot unpack ${name}: ${entry} is outside ${basename(folder)}/.`,
        );
      }
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
    }
    await rename(unpacked, folder);
  } finally {
    await rm(staging, { recursive: true });
  }
}

export async function downloadMissingReleases(): Promise<void> {
  for (
    const release of [WORDPRESS, WOOCOMMERCE].filter((release) => !isCached(release))
  ) {
    console.error(`Downloading ${release.name} from ${release.url}`);
    await download(release);
  }
}

if (import.meta.main) {
  await downloadMissingReleases();
  for (const { name, folder } of [WORDPRESS, WOOCOMMERCE]) {
    console.log(`${name}: ${folder}`);
  }
}
