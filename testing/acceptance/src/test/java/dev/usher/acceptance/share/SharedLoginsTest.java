package dev.usher.acceptance.share;

import static dev.usher.acceptance.share.PersonsChrome.photograph;
import static dev.usher.acceptance.share.PersonsChrome.press;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.ErrorCode;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.internal.proxy.AddressPolicy;
import dev.usher.gateway.internal.proxy.EgressProxy;
import dev.usher.gateway.internal.proxy.ProxySettings;
import dev.usher.handoff.HandoffClient;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.share.LoginRequest;
import dev.usher.share.SharedLogin;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.state.Cookie;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Logins that go from the person's Chrome into the agent's browser, and work there. */
class SharedLoginsTest extends SharingRig {
  @Test
  void giteaCookieLoginIsAskedForOnceCheckedAndCached() throws IOException {
    RealApp gitea = RealApp.shared(RealApp.Kind.GITEA);
    FrontendAdapter app =
        adapterThatNeedsAPerson(gitea.url(), "#navbar .avatar", "#navbar a[href*='/user/login']");
    pair(agent, "Release bot");
    try (Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).store(store).sharing(agent).build();
        TokenManager tokens = TokenManager.builder().store(store).adapter(app).build();
        SessionManager sessions =
            SessionManager.builder().tokens(tokens).handoffs(people).build()) {
      Account account = app.env("local").user("default");
      CompletableFuture<Session> opening = meanwhile(() -> sessions.open(account, "/"));

      Page request = person.request("Log in to app (local).");
      person.allowAccess("127.0.0.1");
      Page login = person.start(request);
      login.click("#navbar a[href*='/user/login']");
      login.fill("input[name=user_name]", "alice");
      login.fill("input[name=password]", RealApp.PASSWORD);
      login.press("input[name=password]", "Enter");
      login.locator("#navbar .avatar").first().waitFor();
      press(request, "Done");
      assertShows(request, "The login worked");

      opening.join().close();
      Page again = sessions.open(account, "/user/settings").page();
      assertThat(again.inputValue("input[name=name]")).isEqualTo("alice");
      assertThat(
              again.evaluate(
                  "[navigator.userAgent, navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone]"))
          .isEqualTo(List.of(PersonsChrome.USER_AGENT, "de-DE", PersonsChrome.TIME_ZONE));
      assertThat(agent.requests()).hasSize(1);
    }
  }

  @Test
  void verdaccioStorageLoginGoesThroughTheCommandLine() {
    RealApp verdaccio = RealApp.shared(RealApp.Kind.VERDACCIO);
    String url = relay.url().toString();
    try (UsherCli.Running pairing =
        usher.start("share", "pair", "--name", "CI bot", "--relay", url)) {
      person.enterCode(url, pairing.awaitOut("^CODE=([A-Z0-9]{4}-[A-Z0-9]{4})$"));
      assertThat(pairing.awaitOut("^FINGERPRINT=(.{14})$")).isEqualTo(person.fingerprint());
      photograph(person.agents(), "pairing");
      press(person.agents(), "They match");
      pairing.finish().ok();
    }

    String label = "Publish version 2.1 of the design system";
    try (UsherCli.Running asking =
        usher.start(
            "share",
            "request",
            "--origins=" + verdaccio.url(),
            "--label=" + label,
            "--load",
            "--out=login.json")) {
      Page request = person.request(label);
      assertShows(request, "CI bot");
      assertShows(request, verdaccio.url());
      photograph(request, "request");
      person.allowAccess("127.0.0.1");
      Page login = person.start(request);
      login.getByTestId("header--button-login").click();
      login.fill("input[name=username]", "alice");
      login.fill("input[name=password]", RealApp.PASSWORD);
      login.press("input[name=password]", "Enter");
      login.getByTestId("logInDialogIcon").waitFor();
      photograph(request, "panel");
      press(request, "Done");

      try (Page shared = person.attachTo(asking.finish().ok().fields().get("ENDPOINT"))) {
        shared.navigate(verdaccio.url());
        shared.getByTestId("logInDialogIcon").waitFor();
        assertThat(shared.evaluate("navigator.userAgent")).isEqualTo(PersonsChrome.USER_AGENT);
      }
      assertThat(folder.resolve("login.json"))
          .content()
          .contains("alice")
          .doesNotContain(RealApp.PASSWORD);
      usher.run("share", "report", "--ok", "--message", "Published.").ok();
      assertShows(request, "Published.");
      photograph(request, "worked");
      photograph(person.agents(), "agents");
      assertThat(person.hostAccess()).isEqualTo(List.of());
    } finally {
      usher.run("browser", "stop").ok();
    }
  }

  @Test
  void toolsLoadASharedLoginIntoTheirSessionAndReportOnIt() {
    site.on(
        "/whoami",
        exchange ->
            TestSite.reply(
                exchange,
                200,
                "text/html",
                "<h1>"
                    + (("sid=" + SESSION_VALUE)
                            .equals(exchange.getRequestHeaders().getFirst("Cookie"))
                        ? "Alice"
                        : "Nobody")
                    + "</h1>"));
    pair(agent, "Assistant");
    try (TokenManager tokens = TokenManager.builder().store(store).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build()) {
      UsherTools tools = UsherTools.builder(sessions).sharing(agent).build();
      String session =
          call(tools, "session_open", WireFormat.object().put("url", site.url("/whoami")))
              .path("session")
              .asText();
      ObjectNode ask = WireFormat.object().put("session", session).put("label", "Who am I?");
      ask.putArray("origins").add(site.url());
      ObjectNode request =
          WireFormat.object().put("id", call(tools, "login_request", ask).path("id").asText());
      assertThat(call(tools, "handoff_status", request).path("status").asText())
          .isEqualTo("waiting");

      Page window =
          shareSite("Sharing lets the agent stay logged in for 30 days to these sites. Who am I?");

      JsonNode status = call(tools, "handoff_status", request.deepCopy().put("waitSeconds", 50));
      assertThat(status.path("status").asText()).isEqualTo("done");
      assertThat(status.toString()).doesNotContain(SESSION_VALUE);
      assertThat(sessions.session(session).page().textContent("h1")).isEqualTo("Alice");
      call(tools, "login_report", request.put("worked", true));
      assertShows(window, "The login worked");

      JsonNode next =
          call(tools, "session_open", WireFormat.object().put("url", site.url("/whoami")));
      assertThat(next.toString()).contains("Alice");
    }
  }

  @Test
  void loginLoadedIntoAnAccountsSessionReplacesItsCachedOne() throws IOException {
    AtomicInteger issued = new AtomicInteger();
    site.on(
        "/",
        exchange -> {
          String cookie = exchange.getRequestHeaders().getFirst("Cookie");
          if (cookie == null) {
            cookie = "sid=number-" + issued.incrementAndGet();
            exchange.getResponseHeaders().add("Set-Cookie", cookie);
          }
          TestSite.reply(exchange, 200, "text/html", "<h1>Logged in</h1><p id=in>" + cookie);
        });
    FrontendAdapter app = adapterThatNeedsAPerson(site.url(), "#in", "#out");
    Account account = app.env("local").user("default");
    pair(agent, "Bot");
    try (TokenManager tokens = TokenManager.builder().store(store).adapter(app).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).sharing(agent).build()) {
      CompletableFuture<Session> opening = meanwhile(() -> sessions.open(account, "/"));
      assertShows(shareSite("Log in to app (local)."), "The login worked");
      person.forgetCookies();
      LoginRequest again = agent.request(ask("Once more", site.url()).build());
      Page window = shareSite("Once more");

      opening.join().load(again.await());

      assertShows(window, "The login worked");
      assertThat(sessions.open(account, "/").page().textContent("#in")).isEqualTo("sid=number-2");
    }
  }

  @Test
  void everyKindOfStateIsSharedForTheApprovedOriginsOnly() {
    String docs = "http://docs.shop.test:" + site.port();
    String sso = "http://login.shop.test:" + site.port();
    site.page("/page", "<h1>Page</h1>");
    pair(agent, "Bot");
    person.agents().locator("#denylist").fill("login.shop.test");
    press(person.agents(), "Save list");
    assertShows(person.agents(), "Saved");
    assertFails(ErrorCode.DECLINED, agent.request(ask("SSO", sso).build())::await);

    LoginRequest asked =
        agent.request(ask("Docs", docs, site.url()).startAt(URI.create(site.url("/page"))).build());
    Page request = person.request("Docs");
    person.allowAccess("docs.shop.test", "shop.test", "127.0.0.1");
    Page login = person.start(request);
    login.evaluate(
        """
        async () => {
          document.cookie = "chips=1; Secure; Partitioned; SameSite=None";
          sessionStorage.step = "two";
          const open = indexedDB.open("auth", 3);
          open.onupgradeneeded = () => open.result.createObjectStore("keys")
            .put({ at: new Date(5), bytes: new Uint8Array([1, 2]), none: null }, 0);
          await new Promise((resolve) => (open.onsuccess = resolve));
        }""");
    login.navigate(sso + "/page");
    login.evaluate(
        "document.cookie = 'sso=1; Domain=shop.test'; document.cookie = 'idp=1'; localStorage.idp = 1");
    login.navigate(docs + "/page");
    login.evaluate("document.cookie = 'docs=1'; localStorage.token = 'tökén'");
    press(request, "Done");

    SharedLogin shared = asked.await();
    assertThat(shared.state().cookies()).extracting(Cookie::name).containsOnly("docs", "chips");
    assertThat(shared.state().cookies()).filteredOn(c -> c.partition().isPresent()).hasSize(1);
    assertThat(shared.state().origins()).containsOnly(Origin.of(docs), Origin.of(site.url()));
    assertThat(shared.state().localStorage(Origin.of(docs)))
        .containsEntry("token", Secret.of("tökén"));
    assertThat(shared.leftOut()).singleElement().asString().contains(".shop.test");
    assertThat(shared.viewport()).isPresent();
    assertShows(request, "Cookies for .shop.test");
    try (SessionManager sessions = SessionManager.builder().build()) {
      SessionOptions options = SessionOptions.builder().state(shared.state()).build();
      Object restored =
          sessions
              .open(URI.create(site.url("/page")), options)
              .page()
              .evaluate(
                  """
                  async () => {
                    const result = (asked) => new Promise((got) => (asked.onsuccess = () => got(asked.result)));
                    const database = await result(indexedDB.open("auth"));
                    const { at, bytes, none } = await result(database.transaction("keys").objectStore("keys").get(0));
                    return `${document.cookie} ${sessionStorage.step} ${at.getTime()} ${bytes} ${none}`;
                  }""");
      assertThat(restored).isEqualTo("chips=1 two 5 1,2 null");
    }
  }

  @Test
  void loginTiedToAnAddressFailsOnceThenWorksThroughTheProxy() throws IOException {
    String bank = "http://bank.test:" + site.port();
    tieLoginsToTheirAddress();
    FrontendAdapter app = adapterThatNeedsAPerson(bank, "#in", "#out");
    Account account = app.env("local").user("default");
    pair(agent, "Bookkeeper");
    try (EgressProxy elsewhere = networkAt("127.0.0.3");
        TokenManager tokens = TokenManager.builder().store(store).adapter(app).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).sharing(agent).build()) {
      ProxyServer network =
          ProxyServer.of(elsewhere.address().toString()).withCredentials("any", Secret.of("any"));
      SessionOptions options = SessionOptions.builder().proxy(network).build();

      CompletableFuture<Session> direct = meanwhile(() -> sessions.open(account, "/", options));
      Page request = person.request("Log in to app (local).");
      person.allowAccess("bank.test");
      logIn(person.start(request), "127.0.0.1");
      press(request, "Done");
      assertShows(request, "The login did not work");
      photograph(request, "failed");
      assertThatThrownBy(direct::join).hasMessageContaining("not_logged_in");
      request.close();

      CompletableFuture<Session> proxied = meanwhile(() -> sessions.open(account, "/", options));
      request = person.request("Log in to app (local).");
      assertShows(request, "go through the proxy");
      photograph(request, "proxy");
      logIn(person.start(request), ServedRelay.PROXY_SOURCE);
      assertShows(person.visit("http://other.test:" + site.port()), "Log in from 127.0.0.1");
      press(request, "Done");
      assertShows(request, "The login worked");

      assertThat(proxied.join().page().textContent("#in")).contains(ServedRelay.PROXY_SOURCE);
      assertThat(sessions.open(account, "/", options).page().locator("#in").count()).isOne();
      assertShows(person.visit(bank), "Log in from 127.0.0.1");
    }
    assertThat(usher.run("share", "proxy").ok().fields())
        .containsEntry("ORIGINS", bank)
        .containsKey("PROXY")
        .doesNotContainKey("PASSWORD");
  }

  @Test
  void oneProxiedLoginRunsAtATimeAndTheSettingIsAlwaysRestored() {
    String bank = "http://bank.test:" + site.port();
    String usual = person.proxySetting();
    pair(agent, "Bookkeeper");
    LoginRequest first = agent.request(ask("First", bank).viaProxy().build());
    agent.request(ask("Second", bank).account("other").viaProxy().build());
    person.allowAccess("bank.test");

    Page login = person.start(person.request("First"));
    press(person.request("Second"), "Start");
    assertShows(person.request("Second"), "Another login is using a proxy");
    assertRestoredBy(login::close, usual);

    person.start(person.request("First"));
    assertRestoredBy(first::cancel, usual);

    person.start(person.request("Second"));
    assertRestoredBy(
        () -> {
          person.quit();
          person.open();
        },
        usual);

    person.allowAccess("bank.test");
    person.start(person.request("Second"));
    assertRestoredBy(() -> agent.revoke(agent.pairing(null)), usual);
  }

  private static JsonNode call(UsherTools tools, String name, JsonNode arguments) {
    ToolResult result = tools.call("model", name, arguments.toString());
    assertThat(result.isError()).as(result.text()).isFalse();
    return WireFormat.trusted(result.text());
  }

  private static void assertRestoredBy(Runnable ending, String usual) {
    assertThat(person.proxySetting()).isEqualTo("pac_script");
    ending.run();
    await().pollInSameThread().atMost(PATIENCE).until(person::proxySetting, usual::equals);
  }

  private void tieLoginsToTheirAddress() {
    Map<String, String> addresses = new ConcurrentHashMap<>();
    site.on(
        "/",
        exchange -> {
          String from = exchange.getRemoteAddress().getAddress().getHostAddress();
          String cookie = String.valueOf(exchange.getRequestHeaders().getFirst("Cookie"));
          if (exchange.getRequestMethod().equals("POST")) {
            cookie = "sid=" + UUID.randomUUID();
            addresses.put(cookie, from);
            exchange.getResponseHeaders().add("Set-Cookie", cookie);
          }
          String page =
              from.equals(addresses.get(cookie))
                  ? "<p id=in>Logged in from %s</p>"
                  : "<form method=post><button id=out>Log in from %s</button></form>";
          TestSite.reply(exchange, 200, "text/html", page.formatted(from));
        });
  }

  private static void logIn(Page bank, String from) {
    press(bank, "Log in from " + from);
    PlaywrightAssertions.assertThat(bank.locator("#in")).isVisible();
  }

  /** Stands for the agent's own network: all its traffic reaches the site from this address. */
  private static EgressProxy networkAt(String source) throws IOException {
    InetAddress[] site = {InetAddress.getByName("127.0.0.1")};
    return new EgressProxy(
        new ProxySettings(
            new InetSocketAddress("127.0.0.1", 0),
            null,
            InetAddress.getByName(source),
            new AddressPolicy(List.of(AddressPolicy.range("127.0.0.1")), host -> site)),
        (user, password, target) -> target.host().equals("bank.test"));
  }
}
