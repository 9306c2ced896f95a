import { SHOPPER } from "../support/buying.ts";

/** Buying through WooCommerce's Store API, in the fewest requests that it allows. */
export function storeApi(shop: string) {
  function send(path: string, token?: string, body?: unknown): Promise<Response> {
    return fetch(`${shop}/wp-json/wc/store/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...token && { "cart-token": token } },
      body: JSON.stringify(body),
    });
  }

  async function fillCart(items: { id: string }[]) {
    const empty = await send("cart");
    await empty.body.cancel();
    const token = empty.headers.get("cart-token");
    const adds = items.map(({ id }) => ({
      path: "/wc/store/v1/cart/add-item",
      headers: { "cart-token": token },
      body: { id: Number(id), quantity: 1 },
    }));
    let cart;
    // A batch holds at most 25 requests.
    while (adds.length > 0) {
      const { responses } = await (await send("batch", token, { requests: adds.splice(0, 25) }))
        .json();
      cart = responses.at(-1).body;
    }
    return { token, cart };
  }

  return {
    total: async (items) => Number((await fillCart(items)).cart.totals.total_price),
    async order(items) {
      const { token } = await fillCart(items);
      const terms = { billing_address: SHOPPER, payment_method: "bacs" };
      return await (await send("checkout", token, terms)).json();
    },
    async status({ order_id, order_key }) {
      const query = new URLSearchParams({ key: order_key, billing_email: SHOPPER.email });
      return (await (await send(`order/${order_id}?${query}`)).json()).status;
    },
  };
}
