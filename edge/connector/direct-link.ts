import type { Operation, OperationInput, OperationOutput } from "../../shared/connector.ts";
import { hasShop, type Site } from "../sites/site.ts";
import type { Connector } from "./connector.ts";
import { ShopError, type ShopLink } from "./link.ts";
import { batchStockReads } from "./stock-batches.ts";

/** Links for calls that came straight to the edge, which is free to call the shop itself. */
export function createDirectLinks(connector: Connector): (site: Site) => ShopLink {
  const readStock = batchStockReads(connector);

  return (site) => ({
    async ask<O extends Operation>(operation: O, input: OperationInput<O>) {
      if (!hasShop(site)) throw new ShopError("no_shop", "This site has no shop behind it.");
      if (operation !== "stock") return await connector.ask(site, operation, input);
      // Comparing `operation` does not narrow O.
      return await readStock(site, input as OperationInput<"stock">) as OperationOutput<O>;
    },
    once: async (work) => await work(),
  });
}
