import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY } from "../shared/clock.ts";
import { diagnose, listeningEdge, settledHealth, withNginx } from "./support/hosts.ts";
import { addSubsite } from "./shop/multisite.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { rpc } from "./support/agents.ts";
import { connect } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { freePort } from "./support/process.ts";
import { connectionOf, signedRequest } from "./support/signed.ts";
import { createTestAuthority } from "./tls/authority.ts";

const small = { woocommerce: false, workers: 1 };
const admin = (shop, method, route, body?) => shop.admin(method, `/lintel/v1/admin/${route}`, body);

shopTest("a shop in a subdirectory works", async (t) => {
  await using authority = await createTestAuthority();
  await using shop = await startShop({ ...small, path: "/store" });
  await using edge = await startEdge({ env: authority.env });
  await connect(shop, edge);

  async function worksAt(endpoint) {
    assert.deepEqual(await diagnose(shop), []);
    assert.equal((await admin(shop, "GET", "state")).status.endpoints.advertised, endpoint);
  }

  await t.step("under its own path, which its pages link to", async () => {
    await worksAt(`${shop.url}/mcp`);
    const page = await (await fetch(`${shop.url}/`)).text();
    assert.ok(
      page.includes(`<link rel="mcp" href="${shop.url}/.well-known/mcp/server-card.json">`),
    );
  });

  await t.step("with plain permalinks", async () => {
    await shop.php("update_option( 'permalink_structure', '' );");
    await worksAt(`${shop.url}/index.php?rest_route=/lintel/v1/mcp`);
  });

  await t.step("behind a proxy that ends TLS, of which WordPress knows nothing", async () => {
    const { cert, key } = await authority.issue("127.0.0.1");
    const pem = join(shop.root, "../../proxy.pem");
    await Deno.writeTextFile(pem, cert + key);
    const host = `127.0.0.1:${freePort()}`;
    await using _ = await withNginx(shop, {
      http: `server {
        listen ${host} ssl; ssl_certificate ${pem}; ssl_certificate_key ${pem};
        location / { proxy_pass ${new URL(shop.url).origin}; proxy_set_header Host $http_host; }
      }`,
      php: "fastcgi_param HTTP_X_FORWARDED_PROTO https;",
    });
    await admin(shop, "POST", "disconnect");
    await shop.php("update_option( 'home', $input );", `http://${host}/store`);
    await connect(shop, edge);
    await worksAt(`https://${host}/store/index.php?rest_route=/lintel/v1/mcp`);
  });
}, small);

shopTest("each site of a network has its own connection", async () => {
  await using shop = await startShop(small);
  await using app = await listeningEdge();
  const subsite = await addSubsite(shop, "second");
  const { endpoints } = await connect(subsite, app);
  assert.equal(endpoints.advertised, `${subsite.url}/mcp`);
  assert.deepEqual(await diagnose(subsite), []);
  assert.equal((await admin(shop, "GET", "state")).connection, "none");
  assert.notEqual((await connect(shop, app)).endpoints.edge, endpoints.edge);
  assert.deepEqual([await diagnose(shop), await diagnose(subsite)], [[], []]);
}, small);

shopTest("a copy of the site at another address", async (t) => {
  await using live = await startShop(small);
  await using copy = await startShop(small);
  await using app = await listeningEdge();
  const { endpoints } = await connect(live, app);
  const key = endpoints.edge.split("/").at(-1);
  await admin(live, "POST", "settings", { skills: { recommend: false } });
  await rpc(endpoints.shop, "tools/call", { name: "before_the_move" });
  await settledHealth(live);
  const original = await connectionOf(live);

  /** Copies the plugin's data as a migration tool does, replacing the address throughout. */
  async function duplicate() {
    const options = await live.php(
      "return array( 'lintel_connection' => get_option( 'lintel_connection' ), 'lintel_settings' => get_option( 'lintel_settings' ) );",
    );
    await copy.php(
      `Lintel\\Tables::create();
      foreach ( $input as $name => $value ) {
        update_option( $name, $value, true );
      }`,
      JSON.parse(JSON.stringify(options).replaceAll(live.url, copy.url)),
    );
  }
  async function move(shop = copy) {
    await admin(shop, "POST", "move");
    return await eventually(async () => {
      const { state, problem } = await admin(shop, "GET", "move");
      assert.notEqual(state, "running");
      return problem?.code ?? state;
    });
  }

  await t.step("cannot alter or take over the live site, and can forget it", async () => {
    await duplicate();
    const before = await app.edge.sites.read(key);
    const state = await admin(copy, "POST", "settings", { paused: true });
    assert.deepEqual([state.connection, state.connected_url], ["copy", live.url]);
    assert.deepEqual(await diagnose(copy), ["copy"]);
    assert.equal(await move(), "still_live");
    await copy.php("update_option( 'blogname', 'Staging' ); Lintel\\Plugin::deactivate( false );");
    assert.equal((await admin(copy, "POST", "disconnect")).connection, "none");
    assert.deepEqual(await app.edge.sites.read(key), before);
  });

  await t.step("cannot take over while the live site is only down", async () => {
    await duplicate();
    for (const php of ["return 200 'Back in ten minutes';", "return 302 /maintenance.html;"]) {
      await using _ = await withNginx(live, { php });
      assert.equal(await move(), "maybe_live");
    }
    await live.stopPhp();
    assert.equal(await move(), "maybe_live");
  });

  await t.step("cannot move the site to an address that does not prove it", async () => {
    await app.edge.sites.update(key, (site) => {
      site.shop.provedAt -= DAY;
      return site;
    });
    await using _ = await withNginx(copy, {
      php: "if ($http_user_agent ~ ^Lintel) { return 403; }",
    });
    assert.equal(await move(), "blocked");
    assert.equal((await app.edge.sites.read(key)).shop.home, live.url);
  });

  await t.step("becomes the site once the old address has been silent for a day", async () => {
    assert.equal(await move(), "moved");
    const { status, settings } = await admin(copy, "GET", "state");
    assert.deepEqual(status.endpoints, {
      edge: endpoints.edge,
      shop: `${copy.url}/mcp`,
      advertised: `${copy.url}/mcp`,
    });
    assert.deepEqual(settings.skills, { recommend: false });
    assert.deepEqual(await diagnose(copy), []);
    assert.match(JSON.stringify(await admin(copy, "GET", "audit")), /before_the_move/);
  });

  await t.step("after which the old host's secret is worth nothing", async () => {
    await live.startPhp();
    assert.equal((await signedRequest(original, "to-edge", "disconnect", {})()).status, 401);
    assert.deepEqual(await diagnose(live), ["disowned"]);
  });

  await t.step("a change of domain in place ends even if the owner stops watching", async () => {
    const home = copy.url.replace("127.0.0.1", "localhost");
    await copy.php("update_option( 'home', $input );", home);
    assert.equal((await admin(copy, "POST", "move")).state, "running");
    await eventually(async () => assert.equal((await app.edge.sites.read(key)).shop.home, home));
    await app.edge.upkeep.tend(await app.edge.sites.read(key));
    assert.equal((await admin(copy, "GET", "state")).connection, "connected");
    assert.deepEqual(copy.phpErrors(), []);
  });
}, small);
