import type { Operation, OperationInput, OperationOutput } from "../../shared/connector.ts";

/**
 * A call's way to its shop. On a proxied call, `ask` unwinds the call and it starts again from the
 * top once the shop has answered, so anything that must not happen twice goes inside `once`.
 */
export interface ShopLink {
  ask<O extends Operation>(operation: O, input: OperationInput<O>): Promise<OperationOutput<O>>;
  /** Runs `work` unless an earlier pass finished it. Its result must survive JSON. */
  once<T>(work: () => T | Promise<T>): Promise<T>;
  /**
   * Only on a proxied call, whose PHP worker gives up after a few seconds. It unwinds the call as
   * `ask` does, and the worker comes back ready to wait for something slow.
   */
  holdWorker?(): void;
}

/** The shop could not be reached, did not answer properly, or refused. */
export class ShopError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** What answered in the plugin's place. */
    readonly answer: { status?: number; redirectsTo?: string } = {},
  ) {
    super(message);
  }

  /** The shop's own word that agents may not do this now, which overrules the edge's copy. */
  get isClosed(): boolean {
    return this.code === "closed";
  }
}
