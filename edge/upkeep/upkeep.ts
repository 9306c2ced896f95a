import type { Problem } from "../../shared/admin.ts";
import { HOUR, MINUTE, SECOND } from "../../shared/clock.ts";
import { CatalogMoved } from "../catalog/changes.ts";
import type { Copies } from "../catalog/copies.ts";
import { pullChanges } from "../catalog/pull.ts";
import { continueScan } from "../catalog/scan.ts";
import type { CatalogStorage } from "../catalog/update.ts";
import type { Connector } from "../connector/connector.ts";
import { ShopError } from "../connector/link.ts";
import { type CheckupDependencies, isCheckupDue, runCheckup } from "../health/checkup.ts";
import type { Log } from "../log.ts";
import { Refusal } from "../refusal.ts";
import type { Lifecycle } from "../sites/lifecycle.ts";
import { hasShop, isRetired, type Shop, type Site } from "../sites/site.ts";
import { singleFlight } from "./single-flight.ts";

/** How often a shop that has reported nothing is asked anyway. Its answer renews its proof. */
const PULL_INTERVAL = 5 * MINUTE;

type Dependencies = CatalogStorage & CheckupDependencies & {
  connector: Connector;
  copies: Copies;
  lifecycle: Lifecycle;
  log: Log;
};

/** A shop that fails is tried again soon, then less often the longer it has been away. */
function isDue({ problem, triedAt, provedAt }: Shop, now: number): boolean {
  const patience = Math.min(Math.max((triedAt - provedAt) / 10, 2 * SECOND), HOUR);
  return now - triedAt >= (problem ? patience : PULL_INTERVAL);
}

/**
 * The work that keeps a site proved and its catalog current. Nobody waits for it, since the shop
 * may have a single PHP worker, and none of it rejects: a failure is noted on the site.
 */
export function createUpkeep(dependencies: Dependencies) {
  const { sites, connector, lifecycle, clock, log } = dependencies;
  const edge = { ...dependencies, instanceId: crypto.randomUUID() };

  function note(key: string, outcome: { provedAt?: number; problem: Problem | undefined }) {
    return sites.update(
      key,
      (site) => site.shop && { ...site, shop: { ...site.shop, ...outcome, triedAt: clock() } },
    );
  }

  async function noteFailure(key: string, error: unknown): Promise<void> {
    // Another instance has got further, and the work is in its hands.
    if (error instanceof CatalogMoved) return;
    const known = error instanceof ShopError || error instanceof Refusal;
    log(known ? "warn" : "error", "upkeep_failed", {
      site: key,
      error: known ? error.code : error,
    });
    const problem = known
      ? { code: error.code.slice(0, 64), message: error.message.slice(0, 1000) }
      : { code: "edge_failed", message: "The edge had a fault, and will try again." };
    await note(key, { problem }).catch((error) => log("error", "storage_failed", { error }));
  }

  const scan = singleFlight((key) =>
    continueScan(edge, key).catch((error) => noteFailure(key, error))
  );

  const pull = singleFlight(async (key) => {
    try {
      const site = await sites.read(key);
      if (!site || !hasShop(site) || isRetired(site)) return;
      if (site.state === "pending") {
        await connector.ask(site, "prove", {});
        await lifecycle.admit(key);
      }
      await pullChanges(edge, key);
      await note(key, { provedAt: clock(), problem: undefined });
    } catch (error) {
      await noteFailure(key, error);
    }
  });

  async function checkUp(key: string): Promise<void> {
    const before = await sites.read(key);
    if (!before?.shop || !isCheckupDue(before.shop, clock())) return;
    const askedAt = before.shop.checkupAskedAt;
    // The pull is the connector's own test.
    if (askedAt) await pull(key);
    const site = await sites.read(key);
    if (site && hasShop(site)) await runCheckup(edge, site, askedAt);
  }

  const examine = singleFlight((key) =>
    checkUp(key).catch((error) => log("error", "checkup_failed", { site: key, error }))
  );

  /** Asks the shop what has changed, now. Changes go on arriving while a long scan runs. */
  async function refresh(key: string): Promise<void> {
    await pull(key);
    await scan(key);
  }

  /** Does whatever is due. */
  async function tend(site: Site): Promise<void> {
    if (!hasShop(site) || isRetired(site)) return;
    const due = site.state === "pending" || isDue(site.shop, clock());
    if (due) await pull(site.key);
    if (due || isCheckupDue(site.shop, clock())) await examine(site.key);
    if (due || (site.catalog.scan && !site.shop.problem)) await scan(site.key);
  }

  return { refresh, tend };
}
