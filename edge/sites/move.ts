import type { Problem } from "../../shared/admin.ts";
import { type Clock, DAY, HOUR, SECOND } from "../../shared/clock.ts";
import type { MoveState } from "../../shared/health.ts";
import type { Connector } from "../connector/connector.ts";
import { ShopError } from "../connector/link.ts";
import { Refusal } from "../refusal.ts";
import type { Lifecycle } from "./lifecycle.ts";
import type { SiteSecrets } from "./secret.ts";
import type { ShopSite } from "./site.ts";

/** Longer than both proofs can take. After it, the instance at work is taken to have stopped. */
const ATTEMPT = 40 * SECOND;

const LONGEST_OUTAGE = DAY;

/** It is kept apart from the site, so that a copy which asks in vain changes nothing. */
interface Move {
  format: 1;
  home: string;
  /** Sealed. It replaces the old one, which the old host and every copy of it still hold. */
  secret: string;
  triedAt: number;
  problem?: Problem;
}

interface Dependencies {
  kv: Deno.Kv;
  connector: Connector;
  lifecycle: Lifecycle;
  secrets: SiteSecrets;
  clock: Clock;
}

const moveKvKey = (key: string): Deno.KvKey => ["moves", key];

/** Notes where a site wants to go, and gives the secret that it must prove there. */
export async function requestMove(
  { kv, lifecycle, secrets }: Dependencies,
  site: ShopSite,
  address: string,
): Promise<{ secret: string }> {
  if (site.state !== "verified") {
    throw new Refusal(409, "unverified", "This site never proved its old address. Connect anew.");
  }
  const { secret, sealed } = secrets.create(site.key);
  const move: Move = { format: 1, home: lifecycle.parseHome(address), secret: sealed, triedAt: 0 };
  await kv.set(moveKvKey(site.key), move, { expireIn: HOUR });
  return { secret };
}

/** Whether the old address says that the site has left. A maintenance page does not say so. */
function hasLeft({ code, answer }: ShopError, newHome: string): boolean {
  return code === "wrong_secret" || answer.status === 404 || answer.status === 410 ||
    answer.redirectsTo === new URL(newHome).origin;
}

async function requireVacated(
  { connector, clock }: Dependencies,
  site: ShopSite,
  newHome: string,
): Promise<void> {
  const { home, provedAt } = site.shop;
  const failure = await connector.ask(site, "prove", {}).then(() => undefined, (error) => {
    if (error instanceof ShopError) return error;
    throw error;
  });
  if (!failure || failure.code === "wrong_clock") {
    throw new Refusal(409, "still_live", `${home} still answers as this shop.`);
  }
  if (!hasLeft(failure, newHome) && clock() - provedAt < LONGEST_OUTAGE) {
    const message = `${home} may only be down for a while. ${failure.message}`;
    throw new Refusal(409, "maybe_live", message);
  }
}

async function attempt(edge: Dependencies, site: ShopSite, move: Move): Promise<void> {
  const { home, secret } = move;
  await requireVacated(edge, site, home);
  await edge.connector.ask({ ...site, shop: { ...site.shop, home, secret } }, "prove", {});
  await edge.lifecycle.relocate(site, { home, secret });
}

/**
 * Says how a move stands, and sets to work on it if nobody is. The work starts here and not with
 * the request, since the plugin must first have stored the new secret. Once the site has moved,
 * only that secret can ask.
 */
export async function continueMove(
  edge: Dependencies,
  site: ShopSite,
  inBackground: (work: Promise<void>) => void,
): Promise<MoveState> {
  const { kv, clock } = edge;
  const entry = await kv.get<Move>(moveKvKey(site.key));
  if (!entry.value) return { state: "none" };
  if (entry.value.problem) return { state: "failed", problem: entry.value.problem };
  if (entry.value.secret === site.shop.secret) return { state: "moved" };
  if (clock() - entry.value.triedAt < ATTEMPT) return { state: "running" };

  const move = { ...entry.value, triedAt: clock() };
  const store = (versionstamp: string, value: Move) =>
    kv.atomic().check({ key: entry.key, versionstamp })
      .set(entry.key, value, { expireIn: HOUR }).commit();
  const claim = await store(entry.versionstamp, move);
  if (claim.ok) {
    inBackground(
      attempt(edge, site, move).catch(async (error) => {
        if (!(error instanceof ShopError || error instanceof Refusal)) throw error;
        const problem = { code: error.code.slice(0, 64), message: error.message.slice(0, 1000) };
        await store(claim.versionstamp, { ...move, problem });
      }),
    );
  }
  return { state: "running" };
}
