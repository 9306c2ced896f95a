import { Hono } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { MINUTE, SECOND } from "../../shared/clock.ts";
import type { Edge } from "../edge.ts";
import { createCallerFinder, type Env } from "../gateway/caller.ts";
import { createInvite, INVITE_DAYS } from "../sites/invites.ts";
import { ATTEMPT_WINDOW, takeAttempt } from "./attempts.ts";
import { homePage, invitePage, PAGE_HEADERS, setupPage } from "./pages.ts";

/** The pages for a person with a browser and no terminal. */
export function setupRoutes(edge: Edge): Hono<Env> {
  const { kv, vault, config, clock } = edge;
  const findCaller = createCallerFinder(config.trustedProxies);

  return new Hono<Env>()
    .get("/", (c) => c.html(homePage(), 200, PAGE_HEADERS))
    .get("/setup", (c) => c.html(setupPage(), 200, PAGE_HEADERS))
    .post("/setup", async (c) => {
      const now = clock();
      const attempt = await takeAttempt(kv, vault.pseudonym(findCaller(c)), now);
      if (!attempt) {
        const wait = ATTEMPT_WINDOW - now % ATTEMPT_WINDOW;
        const page = setupPage(
          `Too many wrong tries. Try again in ${Math.ceil(wait / MINUTE)} min.`,
        );
        return c.html(page, 429, { ...PAGE_HEADERS, "retry-after": `${Math.ceil(wait / SECOND)}` });
      }
      const given = new URLSearchParams(await c.req.text()).get("secret") ?? "";
      if (!await timingSafeEqual(given.trim(), config.operatorSecret)) {
        return c.html(setupPage("That is not the operator's secret."), 403, PAGE_HEADERS);
      }
      await attempt.giveBack();
      const { link } = await createInvite(edge, INVITE_DAYS);
      return c.html(invitePage(link, INVITE_DAYS), 201, PAGE_HEADERS);
    });
}
