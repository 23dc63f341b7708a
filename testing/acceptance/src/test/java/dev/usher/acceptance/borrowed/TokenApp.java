package dev.usher.acceptance.borrowed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.adapters.Adapters;
import dev.usher.testing.TestSite;
import dev.usher.token.Env;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** An app that takes its token from a cookie, a header or either storage, and has a login form. */
final class TokenApp implements AutoCloseable {
  static final String COOKIE = "{ cookies: all }";
  static final String LOCAL = "{ localStorage: { token: '${token}' } }";
  static final String SESSION = "{ sessionStorage: { token: '${token}' } }";
  static final String HEADER = "{ headers: { X-Token: '${token}' } }";

  /** Has its form in a frame, and keeps its login in a variable. */
  static final String IN_MEMORY =
      """
      <body><script>
        localStorage.theme = "dark";
        async function enter(form) {
          const body = new URLSearchParams(new FormData(form));
          await fetch("/login", {method: "POST", body, credentials: "omit"});
          document.body.innerHTML = `<nav><h1>${body.get("username")}</h1><a href=/logout>Log out</a></nav>`;
        }
      </script>
      <iframe srcdoc="<form method=post onsubmit='parent.enter(this); return false'><input name=username>
        <input name=password type=password><button>Log in</button></form>"></iframe>""";

  private static final String PAGE =
      """
      <body><script>
        fetch("/me", {method: "POST", body: localStorage.token ?? sessionStorage.token ?? ""})
          .then((response) => response.text())
          .then((user) => document.body.innerHTML = user
            ? `<nav><h1>${user}</h1><a href=/logout>Log out</a></nav>`
            : `<form id=login method=post action=/form><input name=username>
               <input name=password type=password><button>Log in</button></form>`);
      </script>""";

  final TestSite site = new TestSite();
  final Map<String, String> users = new ConcurrentHashMap<>();
  final AtomicInteger logins = new AtomicInteger();
  private final String name = "app-" + UUID.randomUUID();
  private final Path folder;

  TokenApp(Path folder) {
    this.folder = folder;
    site.page("/", PAGE).page("/orders", PAGE);
    site.on("/me", exchange -> TestSite.reply(exchange, 200, "text/plain", user(exchange)));
    site.on(
        "/login",
        exchange -> {
          String token = issue(exchange);
          exchange.getResponseHeaders().set("Set-Cookie", "sid=" + token + "; HttpOnly");
          TestSite.reply(exchange, 200, "application/json", "{\"token\": \"" + token + "\"}");
        });
    site.on(
        "/form",
        exchange -> {
          exchange.getResponseHeaders().set("Set-Cookie", "sid=" + issue(exchange) + "; HttpOnly");
          redirect(exchange, "/");
        });
  }

  static void redirect(HttpExchange exchange, String to) throws IOException {
    exchange.getResponseHeaders().set("Location", to);
    exchange.sendResponseHeaders(302, -1);
  }

  private String issue(HttpExchange exchange) throws IOException {
    logins.incrementAndGet();
    String token = UUID.randomUUID().toString();
    String form = body(exchange);
    if (form.contains("password=Correct-Horse")) {
      users.put(token, form.replaceFirst(".*username=(\\w+).*", "$1"));
    }
    return token;
  }

  private String user(HttpExchange exchange) throws IOException {
    String shown =
        body(exchange)
            + exchange.getRequestHeaders().get("Cookie")
            + exchange.getRequestHeaders().get("X-Token");
    return users.keySet().stream()
        .filter(shown::contains)
        .map(users::get)
        .filter(Objects::nonNull)
        .sorted()
        .reduce((one, other) -> one + " and " + other)
        .orElse("");
  }

  private static String body(HttpExchange exchange) throws IOException {
    return new String(exchange.getRequestBody().readAllBytes(), UTF_8);
  }

  Env injecting(String injection, String more) {
    return env(
        """
        login:
          only:
            post: ${app}/login
            form: { username: "${username}", password: "${password}" }
            then: [{ when: { status: 200 }, save: { token: "json:/token" }, done: true }]
        inject: [%s]
        %s
        """
            .formatted(injection, more));
  }

  Env env(String rest) {
    String yaml =
        """
        version: 1
        name: %s
        envs: { test: { app: "%s" } }
        users:
          alice: { password: "plain:Correct-Horse" }
          bob: { password: "plain:Correct-Horse" }
          eve: { password: "plain:Wrong-Horse" }
        """
            .formatted(name, site.url());
    try {
      return Adapters.load(Files.writeString(folder.resolve(name), yaml + rest)).env("test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    site.close();
  }
}
