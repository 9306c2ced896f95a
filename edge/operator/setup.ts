import { Hono } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { MINUTE, SECOND } from "../../shared/clock.ts";
import type { Edge } from "../edge.ts";
import { callerOf, createAddressFinder } from "../gateway/caller.ts";
import type { Env } from "../gateway/routes.ts";
import { ATTEMPT_WINDOW, takeAttempt } from "./attempts.ts";
import { INVITE_DAYS, inviteLink } from "./invite-link.ts";
import { homePage, invitePage, PAGE_HEADERS, setupPage } from "./pages.ts";

/** The pages for a person with a browser and no terminal. */
export function setupRoutes(edge: Edge): Hono<Env> {
  const { kv, vault, config, clock } = edge;
  const findAddress = createAddressFinder(config.trustedProxies);

  return new Hono<Env>()
    .get("/", (c) => c.html(homePage(), 200, PAGE_HEADERS))
    .get("/setup", (c) => c.html(setupPage(), 200, PAGE_HEADERS))
    .post("/setup", async (c) => {
      const now = clock();
      const address = findAddress(c.env.remoteAddr.hostname, c.req.header("x-forwarded-for"));
      const attempt = await takeAttempt(kv, vault.pseudonym(callerOf(address)), now);
      if (!attempt) {
        const wait = ATTEMPT_WINDOW - now % ATTEMPT_WINDOW;
        const page = setupPage(
          `Too many wrong tries. Try again in ${Math.ceil(wait / MINUTE)} min.`,
        );
        return c.html(page, 429, { ...PAGE_HEADERS, "retry-after": `${Math.ceil(wait / SECOND)}` });
      }
      const given = new URLSearchParams(await c.req.text()).get("secret") ?? "";
      if (!await timingSafeEqual(given.trim(), config.operatorSecret.trim())) {
        return c.html(setupPage("That is not the operator's secret."), 403, PAGE_HEADERS);
      }
      await attempt.giveBack();
      const { link } = await inviteLink(edge, INVITE_DAYS);
      return c.html(invitePage(link, INVITE_DAYS), 201, PAGE_HEADERS);
    });
}
