import type { OperationOutput } from "../../shared/connector.ts";
import type { Connector } from "../connector/connector.ts";
import { type CatalogState, hasShop, type Scan, type Site, withProfile } from "../sites/site.ts";
import { type Change, readChanges } from "./changes.ts";
import type { Copies } from "./copies.ts";
import { toProduct } from "./product.ts";
import { newScan } from "./scan.ts";
import { type CatalogStorage, updateCatalog } from "./update.ts";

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
    const { profile, catalog } = await edge.connector.ask(site, "changes", { acknowledge });
    await edge.sites.update(key, (current) => withProfile(current, profile));
    if (!catalog) return;
    const stored = await store(edge, site, catalog, askedAt);
    if (stored && catalog.reports.length === 0) return;
    // If another instance stored first, what was read here may be the older, so it is read again.
    acknowledge = stored ? catalog.reports : [];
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
    const { pricing, facts, fingerprint } = outbox;
    const scan = scanFor({ ...catalog, ...written }, fingerprint, now);
    return { ...written, pricing, facts, scan, asOf: now };
  });
  if (stored && changes) await compact(edge, stored, changes.length);
  return stored !== undefined;
}

async function merge({ blobs }: Dependencies, site: Site, outbox: Outbox): Promise<Change[]> {
  const revision = site.catalog.revision + 1;
  const changes: Change[] = [
    ...await readChanges(blobs, site),
    ...outbox.removed.map((id) => ({ id, product: null, revision })),
    ...outbox.listings.map((listing) => ({
      id: listing.id,
      product: toProduct(listing, outbox.pricing),
      revision,
    })),
  ];
  return [...new Map(changes.map((change) => [change.id, change])).values()];
}

function scanFor(catalog: CatalogState, fingerprint: string, now: number): Scan | undefined {
  const { scan, snapshot, nextScanAt } = catalog;
  if (scan?.fingerprint === fingerprint) return scan;
  const current = !scan && snapshot?.fingerprint === fingerprint && now < nextScanAt;
  return current ? undefined : newScan(fingerprint, catalog.revision);
}

/** A scan under way still needs the loose changes, and will bring a new snapshot anyway. */
async function compact(edge: Dependencies, site: Site, loose: number): Promise<void> {
  const { snapshot, scan, revision } = site.catalog;
  if (!snapshot || scan || loose <= MAX_LOOSE_CHANGES) return;
  const index = await edge.copies.open(site);
  if (loose <= index.size / 10) return;
  const blob = await edge.blobs.write(site.key, "snapshot", await index.toSnapshot());
  await updateCatalog(
    edge,
    site.key,
    (catalog) =>
      catalog.scan || catalog.snapshot?.blob !== snapshot.blob
        ? undefined
        : { snapshot: { ...snapshot, blob, revision } },
  );
}
