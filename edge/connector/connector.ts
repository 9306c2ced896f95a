import { type Clock, SECOND } from "../../shared/clock.ts";
import {
  type Operation,
  type OperationInput,
  type OperationOutput,
  operations,
} from "../../shared/connector.ts";
import { SIGNATURE_HEADER, signRequest } from "../../shared/signature.ts";
import { VERSION } from "../../shared/version.ts";
import { type Outbound, OutboundError } from "../outbound/mod.ts";
import { pluginRoute } from "../sites/endpoints.ts";
import type { SiteSecrets } from "../sites/secret.ts";
import type { ShopSite } from "../sites/site.ts";
import { ShopError } from "./link.ts";
import { readResult, signedJson } from "./messages.ts";

export const MAX_SHOP_REPLY_BYTES = 16 * 1024 * 1024;

/** Sends operations to a shop's plugin over HTTP. */
export type Connector = ReturnType<typeof createConnector>;

export function createConnector(
  { outbound, secrets, clock }: { outbound: Outbound; secrets: SiteSecrets; clock: Clock },
) {
  async function ask<O extends Operation>(
    site: ShopSite,
    operation: O,
    input: OperationInput<O>,
  ): Promise<OperationOutput<O>> {
    const secret = secrets.of(site);
    const body = JSON.stringify(input);
    const message = { direction: "to-shop", site: site.key, operation, body } as const;
    const { signature, nonce } = signRequest(secret, message, clock());
    const reply = await outbound.send({
      url: pluginRoute(site.shop.home, `connector/${operation}`),
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": `Lintel/${VERSION}`,
        [SIGNATURE_HEADER]: signature,
      },
      body,
      timeoutMs: operations[operation].timeoutSeconds * SECOND,
      maxBytes: MAX_SHOP_REPLY_BYTES,
    }).catch((error) => {
      throw error instanceof OutboundError ? new ShopError(error.code, error.message) : error;
    });
    return readResult(operation, signedJson(secret, nonce, reply.text));
  }

  return { ask };
}
