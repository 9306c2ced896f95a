import type { Reply } from "../outbound/mod.ts";
import { ShopError } from "./link.ts";

/** Marks of the pages that Cloudflare, SiteGround, Sucuri, Imunify360 and Imperva show to bots. */
const CHALLENGE =
  /<title>\s*(just a moment|one moment, please)|\/sgcaptcha\/|sucuri_cloudproxy_js|imunify360 bot-protection|_incapsula_resource/i;

/** WordPress's own shape for a REST error. */
const REST_ERROR = /"code"\s*:.*"message"\s*:/s;

/** A whole page is not searched: these marks come early. */
const HEAD_LENGTH = 8192;

function isChallenge({ headers, text }: Reply): boolean {
  return headers["cf-mitigated"] === "challenge" || "sg-captcha" in headers ||
    "x-amzn-waf-action" in headers || CHALLENGE.test(text.slice(0, HEAD_LENGTH));
}

function isFromCache({ headers }: Reply): boolean {
  return Number(headers.age) > 0 ||
    Object.entries(headers).some(([name, value]) => /cache/.test(name) && /\bhit\b/i.test(value));
}

/** What answered in the plugin's place, where the reply gives it away. */
export function obstacleIn(reply: Reply): ShopError | undefined {
  const { status, text } = reply;
  const found = (code: string, what: string) => new ShopError(code, `${what} (HTTP ${status}).`);
  if (isChallenge(reply)) return found("challenge", "A firewall answered with a challenge page");
  if (isFromCache(reply)) return found("cached_reply", "A cache answered in the shop's place");
  if (status >= 500) return found("server_error", "The shop's server had a fault");
  if (![401, 403, 405, 406, 429].includes(status)) return undefined;
  return REST_ERROR.test(text.slice(0, 500))
    ? found("rest_locked", "The shop's REST API refused the request before Lintel saw it")
    : found("blocked", "The web server or a firewall refused the request");
}
