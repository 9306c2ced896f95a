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
export const USER_AGENT = `Lintel/${VERSION}`;

interface SignedRequest {
  url: string;
  operation: string;
  body: string;
  headers?: Record<string, string>;
  timeoutMs: number;
}

/** Sends operations to a shop's plugin over HTTP. */
export type Connector = ReturnType<typeof createConnector>;

export function createConnector(
  { outbound, secrets, clock }: { outbound: Outbound; secrets: SiteSecrets; clock: Clock },
) {
  /** Sends a signed request, and gives the JSON that the plugin signed in answer. */
  async function exchange(site: ShopSite, request: SignedRequest): Promise<string> {
    const { url, operation, body, headers, timeoutMs } = request;
    const secret = secrets.of(site);
    const message = { direction: "to-shop", site: site.key, operation, body } as const;
    const { signature, nonce } = signRequest(secret, message, clock());
    const reply = await outbound.send({
      url,
      method: "POST",
      headers: {
        ...headers,
        "content-type": "application/json",
        "user-agent": USER_AGENT,
        [SIGNATURE_HEADER]: signature,
      },
      body,
      timeoutMs,
      maxBytes: MAX_SHOP_REPLY_BYTES,
    }).catch((error) => {
      if (!(error instanceof OutboundError)) throw error;
      throw new ShopError(error.code, error.message, { redirectsTo: error.redirectsTo });
    });
    return signedJson(secret, nonce, reply.text, reply);
  }

  async function ask<O extends Operation>(
    site: ShopSite,
    operation: O,
    input: OperationInput<O>,
  ): Promise<OperationOutput<O>> {
    const json = await exchange(site, {
      url: pluginRoute(site.shop.home, `connector/${operation}`),
      operation,
      body: JSON.stringify(input),
      timeoutMs: operations[operation].timeoutSeconds * SECOND,
    });
    return readResult(operation, json);
  }

  return { ask, exchange };
}
