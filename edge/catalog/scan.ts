import { DAY, HOUR, SECOND } from "../../shared/clock.ts";
import type { Fingerprint } from "../../shared/connector.ts";
import type { Product } from "../../shared/product.ts";
import type { Connector } from "../connector/connector.ts";
import { segmentWriter } from "../search/mod.ts";
import { type CatalogState, hasShop, type Scan, type ShopSite, type Site } from "../sites/site.ts";
import { type Page, pagesFrom, readPage } from "./pages.ts";
import { toCategory, toProduct } from "./product.ts";
import { type CatalogStorage, storeSegment, updateCatalog } from "./update.ts";

/** After this long without progress, another instance takes a scan over. */
const WORKER_SILENCE = 20 * SECOND;
/** The site's record names each stored page, and a slow shop's pages are small. */
const MAX_SEGMENT_PAGES = 100;

/** Routine scans take about a thousandth of one PHP worker's time, hourly at most, daily at least. */
function restAfter(shopTime: number): number {
  return Math.min(Math.max(shopTime * 1000, HOUR), DAY);
}

type Dependencies = CatalogStorage & { connector: Connector; instanceId: string };
type Step = (catalog: CatalogState) => Partial<CatalogState>;

export function newScan(fingerprint: Fingerprint, revision: number): Scan {
  return {
    id: crypto.randomUUID(),
    fingerprint,
    revision,
    after: 0,
    segments: [],
    pages: [],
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
      site = await readOn(edge, site, site.catalog.scan);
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

/**
 * Indexes each page while the shop prepares the next. Gives the site once the scan has ended or
 * must start over, and nothing if another instance has got further.
 */
async function readOn(edge: Dependencies, site: ShopSite, scan: Scan): Promise<Site | undefined> {
  const { key } = site;
  const first = await readPage(edge, site, scan.after, true);
  const categories = first.categories.map(toCategory);
  let writer = segmentWriter(categories);
  for (const name of scan.pages) {
    const products = await edge.blobs.readJson<Product[]>(key, name);
    if (!products) return await startOver(edge, key, scan, first.fingerprint);
    for (const product of products) await writer.add(product);
  }

  for await (const page of pagesFrom(edge, site, first)) {
    // Pages read under different tax rates or currencies must not end up in one catalog.
    if (page.fingerprint.prices !== scan.fingerprint.prices) {
      return await startOver(edge, key, scan, page.fingerprint);
    }
    const products = await Array.fromAsync(page.listings, async (listing) => {
      const product = toProduct(listing, page.pricing);
      await writer.add(product);
      return product;
    });
    const done = scan.done + page.passed;
    const shopTime = scan.shopTime + page.shopTime;
    const next = { ...scan, after: page.last, done, total: done + page.remaining, shopTime };
    if (page.remaining > 0 && !writer.isFull() && scan.pages.length < MAX_SEGMENT_PAGES) {
      next.pages = [...scan.pages, await edge.blobs.writeJson(key, "page", products)];
    } else {
      next.pages = [];
      next.segments = [...scan.segments, await storeSegment(edge, key, await writer.finish())];
      writer = segmentWriter(categories);
    }
    if (page.remaining === 0) return await advance(edge, key, scan, publish(edge, next, page));
    if (!await advance(edge, key, scan, () => ({ scan: heldBy(edge, next) }))) break;
    scan = next;
  }
  return undefined;
}

function publish(edge: Dependencies, scan: Scan, { fingerprint, pricing }: Page): Step {
  return ({ revision }) => ({
    snapshot: { segments: scan.segments, revision: scan.revision, fingerprint: scan.fingerprint },
    pricing,
    // Starting over at each new category would keep a long import from ever being published.
    scan: fingerprint.all === scan.fingerprint.all
      ? undefined
      : heldBy(edge, newScan(fingerprint, revision)),
    nextScanAt: edge.clock() + restAfter(scan.shopTime),
  });
}

function startOver(edge: Dependencies, key: string, scan: Scan, fingerprint: Fingerprint) {
  const step: Step = ({ revision }) => ({ scan: heldBy(edge, newScan(fingerprint, revision)) });
  return advance(edge, key, scan, step);
}

/** Takes a step, if the site's scan still stands where this instance left it. */
function advance(edge: Dependencies, key: string, from: Scan, step: Step) {
  return updateCatalog(
    edge,
    key,
    (now) => now.scan?.id === from.id && now.scan.after === from.after ? step(now) : undefined,
  );
}
