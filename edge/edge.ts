import type { Clock } from "../shared/clock.ts";
import { createAuditLog } from "./audit/mod.ts";
import { createCopies } from "./catalog/copies.ts";
import type { Config } from "./config.ts";
import { createConnector } from "./connector/connector.ts";
import { createDirectLinks } from "./connector/direct-link.ts";
import { createKeyring } from "./keys/keyring.ts";
import { consoleLog, type Log } from "./log.ts";
import { createClientFinder } from "./oauth/clients.ts";
import { createOutbound, type Outbound } from "./outbound/mod.ts";
import { createPipeline } from "./pipeline/pipeline.ts";
import { createRateLimits, NO_RATE_LIMITS } from "./pipeline/rate-limits.ts";
import { createRelay } from "./relay/relay.ts";
import { createLifecycle } from "./sites/lifecycle.ts";
import { createSiteSecrets } from "./sites/secret.ts";
import { createSiteStore } from "./sites/store.ts";
import { createBlobs } from "./storage/blobs.ts";
import { createVault } from "./storage/vault.ts";
import { createUpkeep } from "./upkeep/upkeep.ts";

export interface Surroundings {
  config: Config;
  kv: Deno.Kv;
  clock?: Clock;
  log?: Log;
  outbound?: Outbound;
}

/** One instance's services, wired together. Routes are built on it. */
export type Edge = ReturnType<typeof createEdge>;

export function createEdge(surroundings: Surroundings) {
  const { config, kv, clock = Date.now, log = consoleLog } = surroundings;
  const outbound = surroundings.outbound ?? createOutbound({ allowLoopback: config.allowLoopback });
  const vault = createVault(config.encryptionKey);
  const base = { config, kv, clock, log, outbound, vault };

  const keyring = createKeyring(base);
  const audit = createAuditLog({ ...base, keyring, retentionDays: config.auditRetentionDays });
  const stores = {
    ...base,
    keyring,
    audit,
    // After a pause the signing key is stale too, and a call should not wait for each in turn.
    sites: createSiteStore({ ...base, onRefresh: () => keyring.signer().catch(() => {}) }),
    secrets: createSiteSecrets(vault),
    blobs: createBlobs(base),
  };
  const connector = createConnector(stores);
  const services = {
    ...stores,
    connector,
    relay: createRelay({ ...stores, connector }),
    copies: createCopies(stores),
    lifecycle: createLifecycle(stores),
    limits: config.rateLimits ? createRateLimits(base) : NO_RATE_LIMITS,
  };
  return {
    ...services,
    directLink: createDirectLinks(services.connector),
    findClient: createClientFinder(services),
    pipeline: createPipeline(services),
    upkeep: createUpkeep(services),
    async close(): Promise<void> {
      await Promise.all([audit.close(), services.limits.idle(), outbound.close()]);
    },
  };
}
