import type { Browser } from "playwright-core";
import { findProgram } from "./process.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

export const browserMissing = executablePath ? undefined : "Chromium (apt-get install chromium)";

/** Headless Chromium that can reach loopback only. */
export async function launchBrowser(): Promise<Browser> {
  // Loaded on demand, as most suites that import this module need no browser.
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}
