import type { Profile } from "../../shared/admin.ts";
import type { Fingerprint, OperationOutput } from "../../shared/connector.ts";
import type { Connector } from "../connector/connector.ts";
import { ShopError } from "../connector/link.ts";
import { pause } from "../pace.ts";
import {
  type CatalogState,
  hasShop,
  type Scan,
  type ShopSite,
  type Site,
  withProfile,
} from "../sites/site.ts";
import { type Change, readChanges } from "./changes.ts";
import type { Copies } from "./copies.ts";
import { toProduct } from "./product.ts";
import { newScan } from "./scan.ts";
import { type CatalogStorage, storeSegment, updateCatalog } from "./update.ts";

/** Changes are folded into a new snapshot beyond this many, or a tenth of a larger catalog. */
const MAX_LOOSE_CHANGES = 1000;

type Dependencies = CatalogStorage & { connector: Connector; copies: Copies };
type Outbox = NonNullable<OperationOutput<"changes">["catalog"]>;

/** Empties the shop's outbox into the copy, and starts a scan if one is needed. */
export async function pullChanges(edge: Dependencies, key: string): Promise<void> {
  let acknowledge: number[] = [];
  while (true) {
    const site = await edge.sites.read(key);
    if (site?.state !== "verified" || !hasShop(site)) return;
    const askedAt = edge.clock();
    const catalog = await readOutbox(edge, site, acknowledge);
    if (!catalog) return;
    const stored = await store(edge, site, catalog, askedAt);
    if (stored && catalog.reports.length === 0) return;
    // If another instance stored first, what was read here may be the older, so it is read again.
    acknowledge = stored ? catalog.reports : [];
  }
}

/** Also takes the shop's profile, even if its catalog cannot be read: the owner may have closed it. */
async function readOutbox(
  edge: Dependencies,
  site: ShopSite,
  acknowledge: number[],
): Promise<Outbox | null> {
  const keep = ({ profile }: { profile: Profile }) =>
    edge.sites.update(site.key, (current) => withProfile(current, profile));
  try {
    const reply = await edge.connector.ask(site, "changes", { acknowledge });
    await keep(reply);
    return reply.catalog;
  } catch (error) {
    if (error instanceof ShopError && error.code !== "timeout") {
      await keep(await edge.connector.ask(site, "prove", {}));
    }
    throw error;
  }
}

async function store(
  edge: Dependencies,
  site: Site,
  outbox: Outbox,
  now: number,
): Promise<boolean> {
  const { revision } = site.catalog;
  const changes = outbox.reports.length > 0 ? await merge(edge, site, outbox) : undefined;
  const written = changes &&
    { revision: revision + 1, changes: await edge.blobs.writeJson(site.key, "changes", changes) };
  const stored = await updateCatalog(edge, site.key, (catalog) => {
    if (catalog.revision !== revision) return undefined;
    const scan = scanFor({ ...catalog, ...written }, outbox.fingerprint, now);
    return { ...written, facts: outbox.facts ?? catalog.facts, scan, asOf: now };
  });
  if (stored && changes) await compact(edge, stored, changes.length);
  return stored !== undefined;
}

async function merge({ blobs }: Dependencies, site: Site, outbox: Outbox): Promise<Change[]> {
  const revision = site.catalog.revision + 1;
  const { prices } = outbox.fingerprint;
  const listings = new Map(outbox.listings.map((listing) => [listing.id, listing]));
  const changes = new Map((await readChanges(blobs, site)).map((change) => [change.id, change]));
  for (const id of outbox.reported) {
    const listing = listings.get(id);
    changes.set(id, {
      id,
      product: listing ? toProduct(listing, outbox.pricing) : null,
      revision,
      prices,
    });
    await pause();
  }
  return [...changes.values()];
}

function scanFor(catalog: CatalogState, fingerprint: Fingerprint, now: number): Scan | undefined {
  const { scan, snapshot, nextScanAt } = catalog;
  if (scan?.fingerprint.prices === fingerprint.prices) return scan;
  const current = !scan && snapshot?.fingerprint.all === fingerprint.all && now < nextScanAt;
  return current ? undefined : newScan(fingerprint, catalog.revision);
}

/** A scan under way still needs the loose changes, and will bring a new snapshot anyway. */
async function compact(edge: Dependencies, site: Site, loose: number): Promise<void> {
  const { snapshot, scan, revision } = site.catalog;
  if (!snapshot || scan || loose <= MAX_LOOSE_CHANGES) return;
  using holds = new DisposableStack();
  const index = await edge.copies.open(site, holds);
  if (loose <= index.size / 10) return;
  const segments = await Array.fromAsync(
    index.toSnapshot(),
    (bytes) => storeSegment(edge, site.key, bytes),
  );
  await updateCatalog(
    edge,
    site.key,
    (catalog) =>
      catalog.scan || catalog.snapshot?.segments[0] !== snapshot.segments[0]
        ? undefined
        : { snapshot: { ...snapshot, segments, revision } },
  );
}
