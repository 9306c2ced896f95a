import { DAY, HOUR, SECOND } from "../../shared/clock.ts";
import type { Fingerprint } from "../../shared/connector.ts";
import type { Category, Product } from "../../shared/product.ts";
import type { Connector } from "../connector/connector.ts";
import { buildIndex } from "../search/mod.ts";
import { hasShop, type Scan, type ShopSite, type Site } from "../sites/site.ts";
import { type Blobs, release } from "../storage/blobs.ts";
import { CatalogMoved } from "./changes.ts";
import { toCategory, toProduct } from "./product.ts";
import { pageKind } from "./sweep.ts";
import { type CatalogStorage, updateCatalog } from "./update.ts";

/** After this long without progress, another instance takes a scan over. */
const WORKER_SILENCE = 20 * SECOND;

/** Routine scans take about a thousandth of one PHP worker's time, hourly at most, daily at least. */
function restAfter(shopTime: number): number {
  return Math.min(Math.max(shopTime * 1000, HOUR), DAY);
}

type Dependencies = CatalogStorage & { connector: Connector; instanceId: string };

export function newScan(fingerprint: Fingerprint, revision: number): Scan {
  return {
    id: crypto.randomUUID(),
    fingerprint,
    revision,
    after: 0,
    done: 0,
    total: 0,
    shopTime: 0,
  };
}

/** Carries the site's scan, if it has one, to its end. Each page is stored, so it can be cut off. */
export async function continueScan(edge: Dependencies, key: string): Promise<void> {
  let site = await updateCatalog(edge, key, ({ scan }) => {
    const busy = scan?.worker && scan.worker.id !== edge.instanceId &&
      edge.clock() - scan.worker.seenAt < WORKER_SILENCE;
    return !scan || busy ? undefined : { scan: heldBy(edge, scan) };
  });
  try {
    while (site?.catalog.scan && hasShop(site)) {
      site = await readPage(edge, site, site.catalog.scan);
    }
  } catch (error) {
    await updateCatalog(
      edge,
      key,
      ({ scan }) =>
        scan?.worker?.id === edge.instanceId ? { scan: { ...scan, worker: undefined } } : undefined,
    );
    throw error;
  }
}

function heldBy({ instanceId, clock }: Dependencies, scan: Scan): Scan {
  return { ...scan, worker: { id: instanceId, seenAt: clock() } };
}

async function readPage(edge: Dependencies, site: ShopSite, scan: Scan): Promise<Site | undefined> {
  const askedAt = edge.clock();
  const page = await edge.connector.ask(site, "scan", { after: scan.after });
  const shopTime = scan.shopTime + edge.clock() - askedAt;
  const isOurs = (current?: Scan) => current?.id === scan.id && current.after === scan.after;
  const advanceTo = (next: Scan) =>
    updateCatalog(
      edge,
      site.key,
      (now) => isOurs(now.scan) ? { scan: heldBy(edge, next) } : undefined,
    );

  // Pages read under different tax rates or currencies must not end up in one catalog.
  if (page.fingerprint.prices !== scan.fingerprint.prices) {
    return await advanceTo(newScan(page.fingerprint, site.catalog.revision));
  }
  const products = page.listings.map((listing) => toProduct(listing, page.pricing));
  await edge.blobs.writeJson(site.key, pageKind(scan.id), products);
  if (!page.categories) {
    const done = scan.done + page.passed;
    return await advanceTo({
      ...scan,
      after: page.last,
      done,
      total: done + page.remaining,
      shopTime,
    });
  }
  const blob = await buildSnapshot(edge.blobs, site.key, scan, page.categories.map(toCategory));
  return await updateCatalog(edge, site.key, (now) =>
    isOurs(now.scan)
      ? {
        snapshot: { blob, revision: scan.revision, fingerprint: scan.fingerprint },
        pricing: page.pricing,
        // Starting over at each new category would keep a long import from ever being published.
        scan: page.fingerprint.all === scan.fingerprint.all
          ? undefined
          : heldBy(edge, newScan(page.fingerprint, now.revision)),
        nextScanAt: edge.clock() + restAfter(shopTime),
      }
      : undefined);
}

async function buildSnapshot(blobs: Blobs, key: string, scan: Scan, tree: Category[]) {
  // A page that two instances both read is here twice, and the index keeps the later reading.
  const pages = (await blobs.list(key))
    .filter(({ name, complete }) => complete && name.startsWith(pageKind(scan.id)))
    .sort((a, b) => a.writtenAt - b.writtenAt);

  async function* products(): AsyncGenerator<Product> {
    for (const { name } of pages) {
      const page = await blobs.readJson<Product[]>(key, name);
      if (!page) throw new CatalogMoved(`The scan of site ${key} has been replaced`);
      yield* page;
    }
  }
  const bytes = await buildIndex(products(), tree);
  return await blobs.write(key, "snapshot", bytes).finally(() => release(bytes));
}
