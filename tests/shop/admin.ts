import assert from "node:assert/strict";
import { LOGIN } from "./site.ts";

/** Calls a REST route such as "/wp/v2/users/me" as the administrator, and gives the reply's body. */
export type AdminCall = <T = unknown>(
  method: string,
  route: string,
  body?: unknown,
) => Promise<T>;

/** A REST reply other than 2xx. `code` is WordPress's own. */
export class RestError extends Error {
  constructor(
    readonly status: number,
    readonly code: string | undefined,
    message: string,
  ) {
    super(message);
  }
}

async function logIn(url: string): Promise<{ cookie: string; nonce: string }> {
  const login = await fetch(`${url}/wp-login.php`, {
    method: "POST",
    body: new URLSearchParams({ log: LOGIN.user, pwd: LOGIN.password }),
    redirect: "manual",
  });
  const page = await login.text();
  assert.equal(
    login.status,
    302,
    `Could not log in to ${url}: ${login.status} ${page}`,
  );
  const cookie = [
    ...new Set(login.headers.getSetCookie().map((line) => line.split(";")[0])),
  ]
    .join("; ");
  const nonce = await fetch(
    `${url}/wp-admin/admin-ajax.php?action=rest-nonce`,
    {
      headers: { cookie },
    },
  );
  return { cookie, nonce: await nonce.text() };
}

/** The administrator's browser session, opened on first use. */
export function adminSession(
  url: string,
): { adminCookie(): Promise<string>; admin: AdminCall } {
  let opened: Awaited<ReturnType<typeof logIn>> | undefined;
  const session = async () => opened ??= await logIn(url);
  return {
    adminCookie: async () => (await session()).cookie,
    async admin(method, route, body) {
      const { cookie, nonce } = await session();
      // This form works under every permalink setting.
      const response = await fetch(
        `${url}/index.php?rest_route=${route.replace("?", "&")}`,
        {
          method,
          headers: {
            cookie,
            "x-wp-nonce": nonce,
            "content-type": "application/json",
          },
          body: JSON.stringify(body),
        },
      );
      const text = await response.text();
      if (response.ok) return JSON.parse(text || "null");
      const isJson = response.headers.get("content-type")?.includes("json");
      throw new RestError(
        response.status,
        isJson ? JSON.parse(text).code : undefined,
        `${method} ${route} answered ${response.status}: ${text}`,
      );
    },
  };
}
