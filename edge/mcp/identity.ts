import { VERSION } from "../../shared/version.ts";
import { siteName } from "../sites/naming.ts";
import type { Site } from "../sites/site.ts";

export const CAPABILITIES = { tools: { listChanged: false } };

export interface ServerInfo {
  name: string;
  title: string;
  version: string;
}

const known = new WeakMap<Site, ServerInfo>();

/** Named as server cards require: a reverse-DNS namespace, one slash, and a name. */
function serverName({ shop }: Site): string {
  const { hostname, pathname } = new URL(shop?.home ?? "http://localhost");
  const namespace = hostname.split(".").reverse().join(".").replace(/[^a-z0-9.-]/g, "-");
  return `${namespace}/store${pathname.replace(/\/$/, "").replace(/[^\w.-]/g, "-")}`.slice(0, 200);
}

export function serverInfo(site: Site): ServerInfo {
  const info = known.get(site) ?? {
    name: serverName(site),
    title: [...siteName(site)].slice(0, 100).join(""),
    version: VERSION,
  };
  known.set(site, info);
  return info;
}
