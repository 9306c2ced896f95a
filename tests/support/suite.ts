import { shopMissing, wordpressMissing } from "../shop/prerequisites.ts";
import { browserMissing } from "./browser.ts";

type Suite = (t: Deno.TestContext) => void | Promise<void>;

/** `woocommerce: false` marks a suite that needs only WordPress. */
type Needs = { woocommerce?: boolean };

/** `npm test` reads "(needs …)" from the names of skipped suites, to say what to install. */
function define(name: string, fn: Suite, missing: string | undefined): void {
  Deno.test({
    name: missing ? `${name} (needs ${missing})` : name,
    ignore: missing !== undefined,
    sanitizeOps: false,
    sanitizeResources: false,
    fn,
  });
}

/** A test that starts a shop, skipped where one cannot run. */
export function shopTest(name: string, fn: Suite, { woocommerce = true }: Needs = {}): void {
  define(name, fn, woocommerce ? shopMissing : wordpressMissing);
}

/** A test that starts a shop and a browser, skipped where either cannot run. */
export function browserTest(name: string, fn: Suite, { woocommerce = true }: Needs = {}): void {
  define(name, fn, (woocommerce ? shopMissing : wordpressMissing) ?? browserMissing);
}
