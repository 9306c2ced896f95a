import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { SHOPPER } from "./buying.ts";

export const CLIENT_NAME = 'Butler <b onmouseover="x">& Co</b>';
export const PASSWORD = "a-password-only-for-tests";

/** An OAuth client's web presence on loopback: its metadata document, and its callback. */
export function startClient() {
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) =>
      request.url === id
        ? Response.json({ client_id: id, client_name: CLIENT_NAME, redirect_uris })
        : new Response("Back at the client"),
  );
  const origin = `http://127.0.0.1:${server.addr.port}`;
  const id = `${origin}/client.json`;
  const redirect_uris = ["http://127.0.0.1/callback"];
  return { id, redirectUri: `${origin}/callback`, [Symbol.asyncDispose]: () => server.shutdown() };
}

export function addCustomer(shop, login): Promise<number> {
  return shop.php("return wc_create_new_customer( ...$input );", [
    `${login}@shopper.example`,
    login,
    PASSWORD,
  ]);
}

/** Adds orders of three mugs at 3.33 each and 19% tax, 11.90 in all, and gives their ids. */
export function addOrders(shop, orders): Promise<string[]> {
  return shop.php(
    `return array_map( function ( $spec ) use ( $input ) {
      $order = new WC_Order();
      $order->set_billing( array( 'email' => $spec['email'] ?? $input['shopper']['email'] ) + $input['shopper'] );
      $order->set_customer_id( $spec['customer'] ?? 0 );
      $order->set_payment_method( $spec['method'] ?? 'bacs' );
      $item = new WC_Order_Item_Product();
      $item->set_props( array( 'name' => 'Mug', 'quantity' => 3, 'subtotal' => 10, 'total' => 10 ) );
      $item->set_taxes( array( 'total' => array( 1 => 1.9 ), 'subtotal' => array( 1 => 1.9 ) ) );
      $order->add_item( $item );
      $order->set_total( 11.9 );
      $order->set_status( 'on-hold' );
      $order->set_date_paid( ( $spec['paid'] ?? true ) ? time() : null );
      return (string) $order->save();
    }, $input['orders'] );`,
    { orders, shopper: SHOPPER },
  );
}

/** The cookies of a customer who has logged in. */
export async function logIn(shop, login): Promise<string> {
  const response = await fetch(`${shop.url}/wp-login.php`, {
    method: "POST",
    body: new URLSearchParams({ log: login, pwd: PASSWORD }),
    redirect: "manual",
  });
  await response.body?.cancel();
  return response.headers.getSetCookie().map((line) => line.split(";")[0]).join("; ");
}

export const bearer = ({ access_token }) => ({ authorization: `Bearer ${access_token}` });

/** The flow, a step at a time and without a browser, for a client of `resource`. */
export function flowOf(issuer, resource, client) {
  const verifier = randomBytes(32).toString("base64url");
  const named = { client_id: client.id, redirect_uri: client.redirectUri, resource };

  async function post(endpoint, fields) {
    const body = new URLSearchParams({ ...named, ...fields });
    const response = await fetch(`${issuer}/${endpoint}`, { method: "POST", body });
    return { status: response.status, ...await response.json() };
  }

  const authorizeUrl = (changes = {}) =>
    `${issuer}/authorize?` + new URLSearchParams({
      ...named,
      response_type: "code",
      code_challenge: createHash("sha256").update(verifier).digest("base64url"),
      code_challenge_method: "S256",
      ...changes,
    });

  /** Opens the consent page, and gives a way to send its form. */
  async function open({ cookie = "", ...changes } = {}) {
    const page = await fetch(authorizeUrl(changes));
    const own = `${cookie}; ${page.headers.get("set-cookie")?.split(";")[0]}`;
    const html = await (await fetch(page.url, { headers: { cookie: own } })).text();
    assert.equal(page.status, 200, await page.text());
    const lintel_nonce = /name="lintel_nonce" value="(\w+)"/.exec(html)[1];
    async function answer(fields, headers = {}) {
      const response = await fetch(page.url, {
        method: "POST",
        headers: { cookie: own, ...headers },
        body: new URLSearchParams({ lintel_nonce, ...fields }),
        redirect: "manual",
      });
      const alert = /role="alert">([^<]*)/.exec(await response.text())?.[1];
      const query = URL.parse(response.headers.get("location") ?? "")?.searchParams ?? [];
      return { status: response.status, alert, ...Object.fromEntries(query) };
    }
    return { headers: page.headers, answer };
  }

  const code = async (options) =>
    (await (await open(options)).answer({ lintel_answer: "account" })).code;
  const redeem = (code, changes = {}) =>
    post("token", { grant_type: "authorization_code", code, code_verifier: verifier, ...changes });

  return {
    authorizeUrl,
    open,
    code,
    redeem,
    signIn: async (options) => await redeem(await code(options)),
    refresh: ({ refresh_token }) => post("token", { grant_type: "refresh_token", refresh_token }),
    revoke: (token) => post("revoke", { token }),
  };
}
