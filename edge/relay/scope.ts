import { Refusal } from "../refusal.ts";

/** What a web server may read as a step up, or as another separator, after the URL is parsed. */
const PATH_TRICK = /\\|%(?:2e|2f|5c|25|3b|[01][0-9a-f])|;|\/\/|\/\.+(?:\/|$)/i;

/** The paths that the plugin answers, under the home URL. */
const PLUGIN_PATH =
  /^\/(?:index\.php\/)?(?:mcp(?:\/server-card)?|agent|llms\.txt|\.well-known\/.*)\/?$/;
const PLUGIN_ROUTE = /(?:^|[/=])lintel\/+v1(?:[/&]|$)/;

function refuse(code: string, reason: string): Refusal {
  return new Refusal(400, code, `Cannot use this endpoint: ${reason}.`);
}

function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

export const withoutWww = (host: string) => host.replace(/^www\./, "");

/** Every escape undone, as often as any server on the way might do it. */
function unescaped(text: string): string {
  const once = text.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return once === text ? text.toLowerCase() : unescaped(once);
}

function isLintel(url: URL, home: URL, edge: URL): boolean {
  if (url.host === edge.host || PLUGIN_ROUTE.test(unescaped(url.pathname + url.search))) {
    return true;
  }
  const path = unescaped(url.pathname).slice(unescaped(home.pathname).replace(/\/$/, "").length);
  return withoutWww(url.host) === withoutWww(home.host) && PLUGIN_PATH.test(path);
}

/** The home URL that must prove the site's secret before `url` is used, if `home` does not cover it. */
export function apexToProve(url: URL, home: string): string | undefined {
  const apex = new URL(home);
  if (isWithin(url.hostname, apex.hostname)) return undefined;
  apex.hostname = withoutWww(apex.hostname);
  return apex.origin;
}

/** The endpoint as a URL, if it is the site's to name. It needs no network. */
export function parseEndpoint(typed: string, homeUrl: string, edgeUrl: string): URL {
  const url = URL.parse(typed);
  const typedPath = /^[a-z]+:\/\/[^/\\?#]+([^?#]*)/i.exec(typed)?.[1];
  if (!url || typedPath === undefined || /\s/.test(typed)) {
    throw refuse("bad_endpoint", `it must be a whole address, from https:// on, not "${typed}"`);
  }
  if (PATH_TRICK.test(typedPath)) {
    const rule = "its path must have no dot segment, semicolon, or doubled or escaped separator";
    throw refuse("bad_endpoint", `${rule}, and it is ${typedPath}`);
  }
  url.hash = "";

  const home = new URL(homeUrl);
  if (home.pathname === "/") {
    const domain = withoutWww(home.hostname);
    if (!isWithin(url.hostname, domain)) {
      throw refuse("out_of_scope", `it must be on ${domain} or a subdomain, not ${url.hostname}`);
    }
  } else if (url.host !== home.host || !url.pathname.startsWith(`${home.pathname}/`)) {
    throw refuse("out_of_scope", `it must be under ${homeUrl}/, and ${url.href} is not`);
  }
  if (isLintel(url, home, new URL(edgeUrl))) {
    throw refuse("own_endpoint", `${url.href} is answered by Lintel itself`);
  }
  return url;
}
