package dev.usher.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.IndexedDatabase;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.UserSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An app with single-use tokens, and its adapter. A test chooses where the page keeps the token.
 */
final class RotatingApp implements FrontendAdapter, AutoCloseable {
  static final String PASSWORD = "Correct-Horse-9-Staple";

  enum Place {
    LOCAL,
    /** In a JSON item that the page writes back, with a field of its own, as it loads. */
    JSON,
    SESSION,
    DATABASE,
    COOKIE,
    HEADER
  }

  private static final String PAGE =
      """
      <body><script>
        const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const store = async (mode) => {
          const request = indexedDB.open("auth", 1);
          request.onupgradeneeded = () => request.result.createObjectStore("keys");
          return (await done(request)).transaction("keys", mode).objectStore("keys");
        };
        const web = (storage) => ({
          get: () => storage.token,
          set: (token) => (token ? storage.setItem("token", token) : storage.clear()),
        });
        const vault = {
          LOCAL: web(localStorage),
          JSON: {
            get: () => JSON.parse(localStorage.app ?? null)?.auth.token,
            set: (token) => token
              ? (localStorage.app = JSON.stringify({cart: [7], auth: {seen: true, token}}))
              : localStorage.clear(),
          },
          SESSION: web(sessionStorage),
          DATABASE: {
            get: async () => done((await store("readonly")).get("token")),
            set: async (token) => {
              const keys = await store("readwrite");
              await done(token ? keys.put(token, "token") : keys.clear());
            },
          },
          COOKIE: {
            get: () => /token=([^;]*)/.exec(document.cookie)?.[1],
            set: (token) => (document.cookie = token ? "token=" + token : "token=; max-age=0"),
          },
          HEADER: {get: () => fetch("/header").then((response) => response.text())},
        }.PLACE;
        const post = async (path) => fetch(path, {method: "POST", body: await vault.get()});
        const rotate = async () => vault.set(await (await post("/refresh")).text());
        if (localStorage.app) vault.set(vault.get());
        post("/me").then(async (response) => {
          document.body.innerHTML = response.ok
            ? `<i hidden class=user></i><h1 class=user>${await response.text()}</h1>`
            : "<form id=login><input type=password></form>";
        });
      </script>""";

  final AtomicInteger logins = new AtomicInteger();
  final AtomicInteger verifications = new AtomicInteger();
  final Map<String, String> users = new ConcurrentHashMap<>();
  final TestSite site = new TestSite();

  volatile Place place = Place.LOCAL;
  volatile Sharing sharing = Sharing.SHARED;
  volatile Duration lifetime = Duration.ofHours(1);
  volatile String loggedIn = ".user";
  volatile String loggedOut = "#login";
  volatile boolean injectsRubbish;
  volatile String loginAgent = "";

  /**
   * An earlier app may have had this one's port, and a shared manager may still have its logins.
   */
  private final String name = "rotating-" + UUID.randomUUID();

  RotatingApp() {
    site.on("/", exchange -> reply(exchange, PAGE.replace("PLACE", place.name())));
    site.on(
        "/header", exchange -> reply(exchange, exchange.getRequestHeaders().getFirst("X-Token")));
    site.on("/me", exchange -> reply(exchange, users.get(body(exchange))));
    site.on("/refresh", exchange -> reply(exchange, issue(users.remove(body(exchange)))));
    site.on(
        "/login",
        exchange -> {
          logins.incrementAndGet();
          loginAgent = exchange.getRequestHeaders().getFirst("User-Agent");
          reply(exchange, issue(exchange.getRequestURI().getQuery()));
        });
    site.on(
        "/renew",
        exchange -> reply(exchange, issue(users.get(exchange.getRequestURI().getQuery()))));
    site.on(
        "/verify",
        exchange -> {
          verifications.incrementAndGet();
          reply(exchange, users.get(exchange.getRequestURI().getQuery()));
        });
  }

  private String issue(String user) {
    if (user == null) {
      return null;
    }
    String token = "T" + UUID.randomUUID().toString().replace("-", "");
    users.put(token, user);
    return token;
  }

  private static String body(HttpExchange exchange) throws IOException {
    return new String(exchange.getRequestBody().readAllBytes(), UTF_8);
  }

  private static void reply(HttpExchange exchange, String text) throws IOException {
    TestSite.reply(exchange, text == null ? 401 : 200, "text/html", text == null ? "" : text);
  }

  Account user(String name) {
    return env("test")
        .user(UserSpec.named(name).password((account, credential) -> Secret.of(PASSWORD)));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<EnvSpec> envs() {
    return List.of(EnvSpec.builder("test", site.url()).build());
  }

  @Override
  public Step login(Attempt attempt) {
    return Request.post(site.url("/login?" + attempt.account().username()))
        .field("password", attempt.password())
        .then(this::granted);
  }

  @Override
  public Optional<Step> refresh(Attempt attempt, Login login) {
    return withToken("/renew", login).map(request -> request.then(this::granted));
  }

  @Override
  public Optional<Step> verify(Attempt attempt, Login login) {
    return withToken("/verify", login)
        .map(request -> request.then(r -> r.status() == 200 ? Step.done() : Step.badCredentials()));
  }

  private Optional<Request> withToken(String path, Login login) {
    return login.saved("token").map(token -> Request.get(site.url(path + "?" + token.reveal())));
  }

  private Step granted(Response response) {
    Secret token = Secret.of(response.body());
    return response.status() == 200
        ? Step.done().save("token", token).bearer(token).expiresIn(lifetime)
        : Step.badCredentials();
  }

  @Override
  public BrowserState inject(Login login) {
    Origin origin = Origin.of(site.url());
    Secret token = injectsRubbish ? Secret.of("rubbish") : login.saved("token").orElseThrow();
    String stores = "[{'name':'keys','records':[{'key':'token','value':'%s'}]}]".replace('\'', '"');
    BrowserState.Builder state = BrowserState.builder();
    return (switch (place) {
          case LOCAL -> state.localStorage(origin, "token", token);
          case JSON ->
              state.localStorage(
                  origin, "app", Secret.of("{\"auth\":{\"token\":\"" + token.reveal() + "\"}}"));
          case SESSION -> state.sessionStorage(origin, "token", token);
          case DATABASE ->
              state.indexedDb(
                  origin,
                  new IndexedDatabase("auth", 1, Secret.of(stores.formatted(token.reveal()))));
          case COOKIE -> state.cookie(Cookie.builder("token", token, origin.host()).build());
          case HEADER -> state.header(origin, "X-Token", token);
        })
        .build();
  }

  @Override
  public Optional<String> loggedIn() {
    return Optional.ofNullable(loggedIn);
  }

  @Override
  public Optional<String> loggedOut() {
    return Optional.ofNullable(loggedOut);
  }

  @Override
  public Sharing sharing() {
    return sharing;
  }

  @Override
  public void close() {
    site.close();
  }
}
