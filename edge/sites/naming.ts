import { plainName } from "../text/plain.ts";
import type { Site } from "./site.ts";

/** The site's title as plain text. WordPress allows a blank one. */
export function siteName({ profile, shop }: Site): string {
  return plainName(profile.name) || (shop ? new URL(shop.home).hostname : "Shop");
}

export function siteTagline({ profile }: Site): string | undefined {
  return plainName(profile.tagline) || undefined;
}
