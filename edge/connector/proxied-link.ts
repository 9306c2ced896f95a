import { createHash } from "node:crypto";
import { type Clock, MINUTE } from "../../shared/clock.ts";
import type { ProxiedRequest, ProxyStep } from "../../shared/connector.ts";
import { signRequest } from "../../shared/signature.ts";
import { Refusal } from "../refusal.ts";
import type { SiteSecrets } from "../sites/secret.ts";
import type { ShopSite } from "../sites/site.ts";
import type { Vault } from "../storage/vault.ts";
import type { ShopLink } from "./link.ts";
import { readResult, signedJson } from "./messages.ts";

const TOKEN_LIFETIME = 2 * MINUTE;

/** What earlier passes over a call did, in the order that the call does it. */
type Entry =
  | { kind: "started" | "held" }
  | { kind: "finished"; value: unknown }
  | { kind: "asked"; nonce: string; reply?: string };

/**
 * Unwinds a proxied call so that the PHP worker waiting on it can run `step` itself. A step
 * with no operation only asks it to come back and wait longer.
 */
export class ShopNeeded extends Error {
  constructor(readonly step: Partial<ProxyStep>) {
    super(`The shop must take a step: ${step.operation ?? "wait"}`);
  }
}

/**
 * The link for a call that came through the shop's proxy. Calling the shop from here would make one
 * PHP worker wait for another, which deadlocks a small pool. So the call's progress travels to the
 * shop and back in a sealed token, and any instance can take it from there.
 */
export function createProxiedLink(
  { vault, secrets, clock }: { vault: Vault; secrets: SiteSecrets; clock: Clock },
  site: ShopSite,
  request: ProxiedRequest,
): ShopLink {
  const secret = secrets.of(site);
  const context = () =>
    `proxy ${site.key} ${createHash("sha256").update(request.body).digest("hex")}`;
  const journal = request.resume ? resume(request.resume) : [];
  let position = 0;

  function resume({ token, reply }: { token: string; reply: string }): Entry[] {
    const { expiresAt, entries }: { expiresAt?: number; entries: Entry[] } = JSON.parse(
      vault.open(context(), token) ?? "{}",
    );
    if (!expiresAt || expiresAt < clock()) {
      throw new Refusal(400, "bad_token", "The token is expired, or is not for this call.");
    }
    return entries.map((entry) => entry.kind === "asked" ? { reply, ...entry } : entry);
  }

  function tokenAfter(entry: Entry): string {
    const state = { expiresAt: clock() + TOKEN_LIFETIME, entries: [...journal, entry] };
    return vault.seal(context(), JSON.stringify(state));
  }

  return {
    // deno-lint-ignore require-await -- failures must reject, as a direct link's do
    async ask(operation, input) {
      const entry = journal[position++];
      if (entry?.kind === "asked") {
        return readResult(operation, signedJson(secret, entry.nonce, entry.reply ?? ""));
      }
      const body = JSON.stringify(input);
      const message = { direction: "to-shop", site: site.key, operation, body } as const;
      const { signature, nonce } = signRequest(secret, message, clock());
      const token = tokenAfter({ kind: "asked", nonce });
      throw new ShopNeeded({ operation, body, signature, token });
    },

    holdWorker() {
      if (journal[position++]?.kind === "held") return;
      throw new ShopNeeded({ token: tokenAfter({ kind: "held" }) });
    },

    async once<T>(work: () => T | Promise<T>): Promise<T> {
      const start = position++;
      const entry = journal[start] ??= { kind: "started" };
      // An earlier pass stored this value from this same `work`.
      if (entry.kind === "finished") return entry.value as T;
      const value = await work();
      journal.splice(start, Infinity, { kind: "finished", value });
      position = start + 1;
      return value;
    },
  };
}
