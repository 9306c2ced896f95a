import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { addCustomer, addOrders, bearer, flowOf, logIn, startClient } from "./oauth.ts";
import { call, rpc } from "./agents.ts";
import { openShopForOrders } from "./buying.ts";
import { eventually } from "./eventually.ts";

export const REASON = "It arrived <b>cracked</b>, says Ottoline";

/** A gateway that writes down each refund it sends, and refuses 6.66. */
const GATEWAY = `
add_filter( 'woocommerce_payment_gateways', fn( $gateways ) => array( ...$gateways, new class() extends WC_Payment_Gateway {
  public $id = 'card';
  public $enabled = 'no';
  public $supports = array( 'refunds' );
  public function process_refund( $order_id, $amount = null, $reason = '' ) {
    if ( 6.66 === (float) $amount ) {
      return new WP_Error( 'declined', 'Declined.' );
    }
    do_action( 'gateway_sending' );
    file_put_contents( ABSPATH . "sent-$order_id", "$amount\\n", FILE_APPEND );
    do_action( 'gateway_sent' );
    return true;
  }
} ) );`;

/** A shop with that gateway, and a customer who has let an agent ask for refunds on both paths. */
export async function openShopForRefunds(options = {}) {
  await using stack = new AsyncDisposableStack();
  const setup = stack.use(await openShopForOrders(options));
  const client = stack.use(startClient());
  const { shop, paths } = setup;
  shop.muPlugin("gateway", GATEWAY);
  const customer = await addCustomer(shop, "quenby");
  const cookie = await logIn(shop, "quenby");
  const issuer = paths.direct.replace("/mcp/", "/oauth/");
  const tokens = (path, scope) => flowOf(issuer, paths[path], client).signIn({ cookie, scope });
  const signIn = async (path, scope) => bearer(await tokens(path, scope));
  const headers = {
    direct: await signIn("direct", "orders:refund"),
    proxied: await signIn("proxied", "orders:refund"),
  };
  const resources = stack.move();

  return {
    ...setup,
    client,
    tokens,
    signIn,
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
    orders: (...specs) =>
      addOrders(shop, specs.map((spec) => ({ customer, method: "card", ...spec }))),
    signRefund: (terms, { intent = {}, ...options } = {}) =>
      setup.sign({ billing_address: undefined, reason: REASON, ...terms }, {
        intent: { action: "request_refund", ...intent },
        ...options,
      }),

    /** The request's state; for a refusal, `status` is its code or HTTP status. */
    async send(path, args, sent = headers[path]) {
      const params = { name: "request_refund", arguments: args };
      const { result, status } = await rpc(paths[path], "tools/call", params, sent);
      return result?.structuredContent ??
        { status: result?.content[0].text.split(":")[0] ?? status };
    },
    view: async (path, order) =>
      (await call(paths[path], "order_status", { order }, headers[path])).orders[0],
    decide: (id, decision = "approve", body = {}) =>
      shop.admin("POST", `/lintel/v1/admin/approvals/${id}/${decision}`, body),

    /** The amounts that the gateway has sent for an order. */
    sent(order) {
      const file = join(shop.root, `sent-${order}`);
      return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(Number) : [];
    },
    /** The amounts of WooCommerce's refunds of an order, oldest first. */
    recorded: async (order) =>
      (await shop.admin("GET", `/wc/v3/orders/${order}/refunds`))
        .toSorted((a, b) => a.id - b.id).map(({ amount }) => Number(amount)),

    /** Waits until the audit log has exactly one ending for a request, and it is this one. */
    assertEnding: (args, code) =>
      eventually(async () => {
        const endings = (await setup.story(args)).filter((event) => /^ok \w|approval_/.test(event));
        assert.deepEqual(endings.map((event) => event.split(" ")[1]), [code]);
      }),
  };
}
