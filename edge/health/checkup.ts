import { HOUR, MINUTE } from "../../shared/clock.ts";
import type { Finding, Shop, ShopSite } from "../sites/site.ts";
import type { SiteStore } from "../sites/store.ts";
import { type ProbeDependencies, probeShop } from "./probes.ts";

/** A fault is looked at again sooner, so that the shop's own endpoint is soon advertised again. */
const INTERVAL = { well: 6 * HOUR, ailing: 15 * MINUTE };

export type CheckupDependencies = ProbeDependencies & { sites: SiteStore };

/** A shop that the connector cannot reach is not probed: every probe would say the same. */
export function isCheckupDue({ checkup, checkupAskedAt, problem }: Shop, now: number): boolean {
  if (checkupAskedAt) return true;
  if (problem) return false;
  if (!checkup) return true;
  const isWell = checkup.findings.every(({ code }) => code === "ok");
  return now - checkup.at >= (isWell ? INTERVAL.well : INTERVAL.ailing);
}

/** Tests the path from outside, and stores what it found. `askedAt` names the request it answers. */
export async function runCheckup(
  edge: CheckupDependencies,
  site: ShopSite,
  askedAt: number | undefined,
): Promise<void> {
  const reachable = site.state === "verified" && !site.shop.problem;
  const checkup = reachable && { findings: await probeShop(edge, site), at: edge.clock() };
  await edge.sites.update(site.key, (current) => {
    const { shop } = current;
    if (shop?.home !== site.shop.home) return undefined;
    const checkupAskedAt = shop.checkupAskedAt === askedAt ? undefined : shop.checkupAskedAt;
    return { ...current, shop: { ...shop, ...checkup && { checkup }, checkupAskedAt } };
  });
}

/** What the plugin's Health\Report builds on. Times are in milliseconds. */
export interface OutsideView {
  running: boolean;
  checked_at: number | null;
  /** When the shop last answered the edge. */
  reached_at: number;
  findings: Finding[];
}

export function outsideView({ shop, createdAt }: ShopSite): OutsideView {
  const { problem, checkup } = shop;
  const view = {
    running: shop.checkupAskedAt !== undefined || (!checkup && !problem),
    reached_at: shop.provedAt || createdAt,
  };
  if (problem) {
    const finding = { id: "connector", code: problem.code, detail: problem.message } as const;
    return { ...view, checked_at: shop.triedAt, findings: [finding] };
  }
  const findings: Finding[] = checkup ? [{ id: "connector", code: "ok" }, ...checkup.findings] : [];
  return { ...view, checked_at: checkup?.at ?? null, findings };
}
