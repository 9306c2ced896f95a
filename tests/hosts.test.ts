import assert from "node:assert/strict";
import { join } from "node:path";
import { HOUR, MINUTE } from "../shared/clock.ts";
import {
  diagnose,
  listeningEdge,
  settledHealth,
  strictJson,
  withNginx,
  withPhp,
  withPlugin,
} from "./support/hosts.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { officialClients, rpc } from "./support/agents.ts";
import { connect } from "./support/connect.ts";

const BOM = String.raw`echo "\xEF\xBB\xBF";`;
const NO_OUTGOING_REQUESTS =
  "define( 'WP_HTTP_BLOCK_EXTERNAL', true ); add_filter( 'block_local_requests', '__return_true' );";
const PAGE_CACHE = "fastcgi_cache_path cache keys_zone=pages:1m;";

shopTest("on a troublesome host with one PHP worker and no WP-Cron", async (t) => {
  await using shop = await startShop({ woocommerce: false, workers: 1 });
  await using app = await listeningEdge();
  const { endpoints } = await connect(shop, app);
  const key = endpoints.edge.split("/").at(-1);
  const cardUrl = `${shop.url}/.well-known/agent-card.json`;
  const advertised = async () => (await (await fetch(cardUrl)).json()).mcp_endpoint;
  const post = (body) =>
    fetch(endpoints.shop, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
  const siteHealth = async () => {
    const headers = { cookie: await shop.adminCookie() };
    const page = await (await fetch(`${shop.url}/wp-admin/site-health.php`, { headers })).text();
    const { site_status } = JSON.parse(page.match(/var SiteHealth = (.*);/)[1]);
    return site_status.direct.find(({ test }) => test === "lintel");
  };
  // WordPress's own tests call the site itself, and would wait in vain for a second worker.
  using _ = withPlugin(
    shop,
    `add_filter( 'site_status_tests', fn( $tests ) => array( 'direct' => array(), 'async' => array() ), 0 );`,
  );

  await t.step("connecting runs the tests unasked", async () => {
    const { checks, checked_at } = await settledHealth(shop);
    assert.ok(checked_at > 0);
    assert.deepEqual(checks.map(({ id, code }) => `${id} ${code}`), [
      "shop no_woocommerce",
      ...["edge", "connector", "proxy", "authorization", "well_known", "clock", "output"]
        .concat("audit_log", "rest").map((id) => `${id} ok`),
    ]);
  });

  await t.step("a host that blocks dot paths is named, and agents still get through", async () => {
    await using _ = await withNginx(shop, { server: String.raw`location ~ /\. { deny all; }` });
    assert.deepEqual(await diagnose(shop), ["well_known_blocked"]);
    assert.deepEqual((await rpc(endpoints.shop, "ping")).result, {});
  });

  await t.step("without Authorization the edge is advertised, until it is back", async () => {
    {
      await using _ = await withNginx(shop, { php: `fastcgi_param HTTP_AUTHORIZATION "";` });
      assert.deepEqual(await diagnose(shop), ["authorization_stripped"]);
      assert.equal(await advertised(), endpoints.edge);
    }
    // Nobody asks this time: the edge's round finds that the fault is a quarter of an hour old.
    const site = await app.edge.sites.update(key, (site) => {
      site.shop.checkup.at -= 15 * MINUTE;
      return site;
    });
    await app.edge.upkeep.tend(site);
    await settledHealth(shop);
    assert.equal(await advertised(), endpoints.shop);
  });

  await t.step("Authorization is found under the name that Apache's rewrite gives it", async () => {
    await using _ = await withNginx(shop, {
      php: `fastcgi_param HTTP_AUTHORIZATION "";
        fastcgi_param REDIRECT_HTTP_AUTHORIZATION $http_authorization;`,
    });
    assert.deepEqual(await diagnose(shop), []);
  });

  await t.step("where /mcp is blocked the edge is advertised", async () => {
    await using _ = await withNginx(shop, { server: "location = /mcp { return 403; }" });
    assert.deepEqual(await diagnose(shop), ["proxy_blocked"]);
    assert.equal(await advertised(), endpoints.edge);
  });

  await t.step("so it is where the host swaps errors for its own pages", async () => {
    await using _ = await withNginx(shop, {
      server: "error_page 400 401 @sorry; location @sorry { return 200 Sorry; }",
      php: "fastcgi_intercept_errors on;",
    });
    assert.deepEqual(await diagnose(shop), ["proxy_blocked"]);
  });

  await t.step("a page cache does no harm, even one that stores POSTs", async () => {
    await using _ = await withNginx(shop, {
      http: PAGE_CACHE,
      php: `fastcgi_cache pages; fastcgi_cache_key $request_method$request_uri;
        fastcgi_cache_methods GET POST; fastcgi_cache_valid any 1h;
        add_header x-cache $upstream_cache_status;`,
    });
    assert.deepEqual([await diagnose(shop), await diagnose(shop)], [[], []]);
    const visit = async () => {
      const page = await fetch(shop.url);
      await page.text();
      return page.headers.get("x-cache");
    };
    assert.deepEqual([await visit(), await visit()], ["MISS", "HIT"]);
  });

  await t.step("a cache that ignores no-store for bots is named, and never believed", async () => {
    await using _ = await withNginx(shop, {
      http: `${PAGE_CACHE} map $http_user_agent $person { ~^Lintel 0; default 1; }`,
      php: `fastcgi_cache pages; fastcgi_cache_key $uri; fastcgi_cache_methods GET POST;
        fastcgi_cache_valid any 1h; fastcgi_ignore_headers Cache-Control;
        fastcgi_cache_bypass $person; fastcgi_no_cache $person;`,
    });
    await app.edge.upkeep.refresh(key);
    assert.deepEqual(await diagnose(shop), ["cached_reply"]);
  });

  await t.step("a card that a cache has kept for hours is named", async () => {
    await using _ = await withNginx(shop, {
      php: `fastcgi_hide_header lintel-served-at;
        add_header lintel-served-at ${Math.floor((Date.now() - 3 * HOUR) / 1000)};`,
    });
    assert.deepEqual(await diagnose(shop), ["stale_cache"]);
  });

  await t.step("a challenge, a refusal, a redirect and an outage are told apart", async () => {
    for (
      const [code, answer] of [
        ["challenge", `add_header cf-mitigated challenge always; return 403 "Checking";`],
        ["challenge", `return 503 "<!DOCTYPE html><title>Just a moment...</title>";`],
        ["blocked", "return 403;"],
        ["redirect", `return 301 ${shop.url}/elsewhere;`],
        ["server_error", "return 502;"],
      ]
    ) {
      await using _ = await withNginx(shop, {
        php: `if ($http_user_agent ~ ^Lintel) { ${answer} }`,
      });
      assert.deepEqual(await diagnose(shop), [code]);
    }
  });

  await t.step("a lock on the REST API stops no agent, and shows in Site Health", async () => {
    const lock = (condition) =>
      withPlugin(
        shop,
        `add_filter( 'rest_authentication_errors', fn( $result ) => ${condition} ? new WP_Error( 'rest_disabled', 'No.', array( 'status' => 401 ) ) : $result );`,
      );
    {
      using _ = lock("! is_user_logged_in()");
      assert.deepEqual(await diagnose(shop), []);
      assert.doesNotMatch((await siteHealth()).description, /REST API/);
    }
    using _ = lock("true");
    await assert.rejects(diagnose(shop), { code: "rest_disabled" });
    assert.deepEqual((await rpc(endpoints.shop, "ping")).result, {});
    assert.match((await siteHealth()).description, /cannot use the REST API.*add lintel\/v1/);
  });

  await t.step("a lock that comes before the plugin is not taken for a bad secret", async () => {
    using _ = withPlugin(
      shop,
      `if ( isset( $_GET['rest_route'] ) && ! $_COOKIE ) {
        wp_send_json( array( 'code' => 'rest_login_required', 'message' => 'Log in.' ), 401 );
      }`,
    );
    assert.deepEqual(await diagnose(shop), ["rest_locked"]);
    const { status, label, actions } = await siteHealth();
    assert.deepEqual([status, label], ["critical", "The REST API is locked against Lintel"]);
    assert.match(actions, /admin\.php\?page=lintel#health/);
  });

  await t.step("buffered stray output reaches no agent, and the owner is warned", async () => {
    using _ = withPlugin(
      shop,
      `${BOM}
      add_action( 'init', fn() => print( '<b>Notice</b>: Undefined index' ) );
      add_action( 'shutdown', fn() => isset( $_COOKIE[ LOGGED_IN_COOKIE ] ) || print( '<!-- cached -->' ) );`,
    );
    assert.deepEqual(await diagnose(shop), ["output_discarded"]);
    const { detail } = (await settledHealth(shop)).checks.find(({ id }) => id === "output");
    assert.equal(detail, "[byte-order mark]Notice: Undefined index");
    assert.equal((await strictJson(await fetch(cardUrl))).mcp_endpoint, endpoints.shop);
    const malformed = await post("{");
    assert.deepEqual([malformed.status, (await strictJson(malformed)).error.code], [400, -32700]);
    assert.doesNotMatch(await (await fetch(`${shop.url}/llms.txt`)).text(), /Notice|cached/);
    for (const open of Object.values(officialClients)) {
      await using client = await open(endpoints.shop);
      assert.deepEqual((await client.listTools()).tools, []);
    }
  });

  await t.step("unbuffered, a later plugin's output is still discarded", async () => {
    await using _ = await withPhp(shop, "output_buffering=0");
    using __ = withPlugin(shop, `add_action( 'plugins_loaded', function () { ${BOM} } );`);
    assert.deepEqual(await diagnose(shop), ["output_discarded"]);
    assert.equal(await advertised(), endpoints.shop);
  });

  await t.step("unbuffered, an earlier byte-order mark has the edge advertised", async () => {
    await using _ = await withPhp(shop, "output_buffering=0");
    using __ = withPlugin(shop, BOM);
    assert.deepEqual(await diagnose(shop), ["proxy_garbled", "output_early"]);
    const { detail } = (await settledHealth(shop)).checks.find(({ id }) => id === "output");
    assert.match(detail, /mu-plugins\/fault-/);
    assert.equal(await advertised(), endpoints.edge);
    // This reply goes out as HTML, so what the caller sent must not come back as markup.
    const text = await (await post(`{"jsonrpc":"2.0","id":"<b>","method":"ping"}`)).text();
    assert.deepEqual([JSON.parse(text).id, text.includes("<")], ["<b>", false]);
  });

  await t.step("a page at /agent or /mcp is no fault", async () => {
    await shop.php(
      `foreach ( array( 'agent', 'mcp' ) as $name ) {
        wp_insert_post( array( 'post_type' => 'page', 'post_status' => 'publish', 'post_name' => $name, 'post_title' => "Our $name page" ) );
      }`,
    );
    assert.deepEqual(await diagnose(shop), []);
    assert.match(await (await fetch(`${shop.url}/agent`)).text(), /Our agent page/);
  });

  await t.step("someone else's agent card is named", async () => {
    await Deno.mkdir(join(shop.root, ".well-known"));
    await Deno.writeTextFile(join(shop.root, ".well-known/agent-card.json"), `{"skills":[]}`);
    assert.deepEqual(await diagnose(shop), ["well_known_taken"]);
    await Deno.remove(join(shop.root, ".well-known"), { recursive: true });
  });

  await t.step("blocked outgoing requests are named, and the edge is advertised", async () => {
    using _ = withPlugin(shop, NO_OUTGOING_REQUESTS);
    assert.deepEqual(await diagnose(shop), ["outgoing_blocked"]);
    await app.edge.upkeep.tend(
      await app.edge.sites.update(key, (site) => {
        site.shop.checkup.at -= 6 * HOUR;
        return site;
      }),
    );
    const card = await (await fetch(`${app.url}/v1/agent-card/${key}.json`)).json();
    assert.equal(card.mcp_endpoint, endpoints.edge);
  });

  await t.step("a clock is named while it drifts, and once it is wrong", async () => {
    app.skip(3 * MINUTE);
    assert.deepEqual(await diagnose(shop), ["clock_drifting"]);
    app.skip(3 * MINUTE);
    assert.deepEqual(await diagnose(shop), ["wrong_clock"]);
    app.skip(-6 * MINUTE);
    assert.deepEqual(await diagnose(shop), []);
  });

  await t.step("a rewritten audit log is reported", async () => {
    await shop.php(
      `update_option( 'lintel_audit_head', array( 'status' => 'intact', 'head' => array( 'seq' => 9, 'hash' => str_repeat( 'a', 64 ) ), 'checked_at' => null ) );
      return Lintel\\Audit\\Witness::look( Lintel\\Connection::current() );`,
    );
    assert.deepEqual(await diagnose(shop), ["audit_rewritten"]);
  });

  await t.step("the owner gets one email for each lasting outage", async () => {
    const mails = () => shop.mail().filter(({ subject }) => subject.includes("cannot reach"));
    /** Makes a look due, and has it made by a visit. With one worker, the second waits for it. */
    const look = async (path = "/wp-admin/admin-ajax.php") => {
      await shop.php(
        `update_option( 'lintel_connection', array( 'watching_since' => 1 ) + get_option( 'lintel_connection' ) );
        delete_option( 'lintel_alarm_looked_at' );`,
      );
      for (const _ of [1, 2]) await (await fetch(shop.url + path)).text();
      return mails().length;
    };
    const outage = async () => {
      const rules = await withNginx(shop, {
        php: "if ($http_user_agent ~ ^Lintel) { return 403; }",
      });
      await app.edge.upkeep.refresh(key);
      return rules;
    };
    const lengthen = async () => {
      await shop.sql("DELETE FROM wp_options WHERE option_name = 'lintel_alarm_down_since'");
      await app.edge.sites.update(key, (site) => {
        site.shop.provedAt -= HOUR;
        return site;
      });
    };
    {
      await using _ = await outage();
      assert.equal(await look(), 0, "a short outage is not worth an email");
      await lengthen();
      assert.equal(await look("/"), 0, "a storefront page never looks");
      assert.deepEqual([await look(), await look()], [1, 1]);
      assert.match(mails()[0].message, /refusing Lintel’s requests.*page=lintel#health/s);
    }
    await app.edge.upkeep.refresh(key);
    assert.equal(await look(), 1);

    // Now the shop cannot call out and has no visitor, so the edge's own call is what looks.
    using _ = withPlugin(shop, NO_OUTGOING_REQUESTS);
    await shop.php(
      `update_option( 'lintel_alarm_down_since', time() - HOUR_IN_SECONDS );
      delete_option( 'lintel_alarm_looked_at' );`,
    );
    await app.edge.upkeep.refresh(key);
    assert.match(mails()[1].message, /WP_ACCESSIBLE_HOSTS/);
  });

  await t.step("the privacy guide has Lintel's text", async () => {
    const guide = await fetch(`${shop.url}/wp-admin/options-privacy.php?tab=policyguide`, {
      headers: { cookie: await shop.adminCookie() },
    });
    assert.match(await guide.text(), /AI agents, such as shopping assistants/);
  });

  assert.deepEqual(shop.phpErrors().filter((line) => !line.includes("Cannot modify header")), []);
  assert.deepEqual(app.logs.filter(({ level }) => level === "error"), []);
}, { woocommerce: false });
