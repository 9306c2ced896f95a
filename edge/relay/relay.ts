import { DAY, MINUTE } from "../../shared/clock.ts";
import type { Connector } from "../connector/connector.ts";
import { ShopError } from "../connector/link.ts";
import type { Log } from "../log.ts";
import type { Endpoint } from "../sites/custom-skill.ts";
import type { ShopSite } from "../sites/site.ts";
import type { SiteStore } from "../sites/store.ts";
import { asRelayError, RelayError } from "./error.ts";
import { apexToProve, withoutWww } from "./scope.ts";
import { createSlots } from "./slots.ts";
import { createWire, type WireDependencies } from "./wire.ts";

/** Calls at once to one endpoint, from each instance. The shop's host shares its PHP workers. */
const AT_ONCE = { shopHost: 2, otherHost: 8 };

/** One byte a character, so that a site's record has room for every skill's problem. */
const MAX_PROBLEM = 240;

type Dependencies = WireDependencies & { sites: SiteStore; connector: Connector; log: Log };

/** Carries calls to owners' endpoints, and keeps track of which of them answer. */
export type Relay = ReturnType<typeof createRelay>;

export function createRelay(dependencies: Dependencies) {
  const { sites, connector, clock, log } = dependencies;
  const wire = createWire(dependencies);
  const inSlot = createSlots();
  const probes = new Map<string, Promise<void>>();

  /** News of an endpoint is dropped if the owner has since changed it, or later news is in. */
  async function note(key: string, tried: Endpoint, error?: RelayError): Promise<void> {
    const problem = error &&
      { code: error.code, message: error.message.replace(/[^ -~]/g, "?").slice(0, MAX_PROBLEM) };
    await sites.update(key, (site) => {
      const endpoint = site.customSkills?.map((skill) => skill.endpoint).find((stored) =>
        stored?.secret === tried.secret && stored.url === tried.url && stored.kind === tried.kind
      );
      if (!endpoint || endpoint.health?.at !== tried.health?.at) return undefined;
      endpoint.health = { at: clock(), ...problem && { problem } };
      return site;
    });
  }

  async function proveScope(site: ShopSite, endpoint: Endpoint): Promise<void> {
    const home = apexToProve(new URL(endpoint.url), site.shop.home);
    if (!home) return;
    await connector.ask({ ...site, shop: { ...site.shop, home } }, "prove", {}).catch((error) => {
      if (!(error instanceof ShopError)) throw error;
      const rule = `${home} must answer as this shop before it or its subdomains can be used.`;
      throw new RelayError("apex_unproved", `${rule} ${error.message}`);
    });
  }

  async function call(site: ShopSite, skillId: string, endpoint: Endpoint, input: unknown) {
    const url = new URL(endpoint.url);
    // All the skills on the shop's own host draw on one pool of PHP workers.
    const onShopHost = withoutWww(url.host) === withoutWww(new URL(site.shop.home).host);
    try {
      return await inSlot(
        onShopHost ? site.key : `${site.key} ${url.href}`,
        onShopHost ? AT_ONCE.shopHost : AT_ONCE.otherHost,
        () => wire.call(site.key, endpoint, skillId, input),
      );
    } catch (error) {
      if (error instanceof RelayError && error.isDown) await note(site.key, endpoint, error);
      throw error;
    }
  }

  /** It never rejects, so it can be left running: the outcome is noted on the site. */
  function probe(site: ShopSite, endpoint: Endpoint): Promise<void> {
    const key = `${endpoint.secret} ${endpoint.kind} ${endpoint.url} ${endpoint.health?.at}`;
    const running = probes.get(key) ?? proveScope(site, endpoint)
      .then(() => wire.probe(site.key, endpoint))
      .then(() => undefined, asRelayError)
      .then((error) => note(site.key, endpoint, error))
      .catch((error) => log("error", "probe_failed", { site: site.key, error }))
      .finally(() => probes.delete(key));
    probes.set(key, running);
    return running;
  }

  function isDue({ url, health }: Endpoint, home: string): boolean {
    if (!health) return true;
    const age = clock() - health.at;
    // Under a minute, so that no round of the schedule is skipped.
    if (health.problem) return age >= MINUTE / 2;
    return age >= DAY && apexToProve(new URL(url), home) !== undefined;
  }

  /** Probes endpoints that are new or unreachable, and renews an apex's proof. */
  async function tend(site: ShopSite): Promise<void> {
    await Promise.all(
      (site.customSkills ?? []).map(({ endpoint }) =>
        endpoint && isDue(endpoint, site.shop.home) && probe(site, endpoint)
      ),
    );
  }

  return { call, proveScope, tend };
}
