package dev.usher.cli.internal.init;

import static dev.usher.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.usher.cli.internal.init.recording.SentRequest;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.apache.commons.codec.digest.DigestUtils;

/** Small apps, each with a kind of login that is common in the wild. They check all they issue. */
final class SampleApps implements AutoCloseable {
  static final String USER = "ada@example.test";
  static final String PASSWORD = "p&ss \"w0rd\" ${x}+é";

  final TestSite app = new TestSite();
  final TestSite api = new TestSite();

  /** Every session id, token and CSRF value. None may be in a draft. */
  final Set<String> issued = ConcurrentHashMap.newKeySet();

  private final Map<String, String> meanings = new ConcurrentHashMap<>();

  /** Server-rendered forms that ask for the name first, with a CSRF field tied to a cookie. */
  SampleApps nameThenPassword() {
    app.on(
        "/",
        it ->
            html(
                it,
                isUser(cookie(it))
                    ? "<nav><a href=/account>Account</a> <a href=/logout>Sign out</a></nav>"
                    : "<a href=/session/new>Sign in</a>"
                        + "<form action=/news><input type=email name=email></form>"));
    app.on("/account", it -> reply(it, isUser(cookie(it)) ? 200 : 401, "text/html", ""));
    app.on(
        "/session/new",
        it -> form(it, setCookie(it, "guest"), "<input name=email autocomplete=username>"));
    app.on(
        "/session",
        it -> {
          JsonNode sent = body(it);
          String stage = meanings.getOrDefault(cookie(it), "");
          if (!cookie(it).equals(meanings.get(sent.path("csrf").asText()))) {
            reply(it, 419, "text/plain", "Bad CSRF value");
          } else if (sent.path("email").asText().equals(USER)) {
            form(it, setCookie(it, "named"), "<input type=password name=secret>");
          } else if (stage.equals("named") && sent.path("secret").asText().equals(PASSWORD)) {
            setCookie(it, "user");
            redirect(it, "/");
          } else {
            form(it, cookie(it), "<input type=password name=secret>");
          }
        });
    return this;
  }

  /** A script posts JSON with the page's CSRF value in a header, gets a cookie, and reloads. */
  SampleApps jsonWithCookie(String passwordExpression, String expected, String visitor) {
    app.on(
        "/",
        it ->
            html(
                it,
                isUser(cookie(it))
                    ? "<h1>Dashboard</h1><button>Log out</button>"
                    : """
                      <meta name="csrf-token" content="%s">
                      <input id=who> <input id=word type=password> <button id=go>Sign in</button>
                      <script>
                        go.onclick = async () => {
                          const answer = await fetch("/auth", {
                            method: "POST",
                            headers: { "Content-Type": "application/json",
                                       "X-CSRF-Token": document.querySelector("meta").content },
                            body: JSON.stringify({ user: { name: who.value, password: %s }, stay: true }),
                          });
                          if ((await answer.json()).success) location.reload();
                        };
                        %s
                      </script>"""
                        .formatted(issue(setCookie(it, "guest")), passwordExpression, visitor)));
    app.on(
        "/auth",
        it -> {
          JsonNode sent = body(it);
          String csrf = String.valueOf(it.getRequestHeaders().getFirst("X-CSRF-Token"));
          boolean good =
              cookie(it).equals(meanings.get(csrf))
                  && sent.path("stay").booleanValue()
                  && sent.at("/user/name").asText().equals(USER)
                  && sent.at("/user/password").asText().equals(expected);
          if (good) {
            setCookie(it, "user");
          }
          reply(it, 200, "application/json", "{\"success\":" + good + "}");
        });
    return this;
  }

  /**
   * The CSRF value is in a script, every answer is 200 and sets a cookie, and the first page shows
   * the form unless the URL names the user.
   */
  SampleApps wordForAnswer() {
    app.on(
        "/",
        it ->
            html(
                it,
                isUser(cookie(it)) && it.getRequestURI().getQuery() != null
                    ? "<h1>Tables</h1><button>Log out</button><script>fetch('/version')</script>"
                    : """
                      <form action=/search><input name=q><button>Search</button></form>
                      <div><input id=who name=username> <input id=word type=password> <button id=go>Sign in</button></div>
                      <script>
                        const settings = { csrfToken: "%s" };
                        go.onclick = async () => {
                          const body = new URLSearchParams({ u: who.value, p: word.value, csrf: settings.csrfToken });
                          const answer = await (await fetch("/auth", { method: "POST", body })).text();
                          if (answer === "Ok.") location = "/?user=" + encodeURIComponent(who.value);
                        };
                      </script>"""
                        .formatted(issue("csrf"))));
    app.on("/version", it -> reply(it, isUser(cookie(it)) ? 200 : 403, "text/plain", "1"));
    app.on(
        "/auth",
        it -> {
          JsonNode sent = body(it);
          boolean good =
              "csrf".equals(meanings.remove(sent.path("csrf").asText()))
                  && sent.path("p").asText().equals(PASSWORD);
          setCookie(it, good ? "user" : "guest");
          reply(it, 200, "text/plain", good ? "Ok." : "Fails.");
        });
    return this;
  }

  /** A page whose API is on another origin, and which wraps the token in JSON of its own. */
  SampleApps tokenIn(String storage) {
    app.page(
        "/",
        """
        <body><script type=module>
          const open = indexedDB.open("app", 1);
          open.onupgradeneeded = () => open.result.createObjectStore("kv");
          const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
          const db = await done(open);
          const store = {
            sessionStorage: { get: () => JSON.parse(sessionStorage.auth ?? null),
                              set: (value) => (sessionStorage.auth = JSON.stringify(value)) },
            indexedDB: { get: () => done(db.transaction("kv").objectStore("kv").get("auth")),
                         set: (value) => done(db.transaction("kv", "readwrite").objectStore("kv").put(value, "auth")) },
          }.%s;
          const auth = await store.get();
          const headers = { Authorization: "Bearer " + auth?.state.jwt };
          if (auth?.state.expiresAt > Date.now() && (await fetch("%s/me", { headers })).ok) {
            localStorage.theme = "dark";
            document.body.innerHTML = "<header><b class=avatar>A</b></header>";
          } else {
            document.body.innerHTML = "<form><input name=email><input name=pw type=password><button>Go</button></form>";
            document.forms[0].onsubmit = async (event) => {
              event.preventDefault();
              const answer = await fetch("%2$s/token", { method: "POST", body: new FormData(event.target) });
              const { data } = await answer.json();
              await store.set({ state: { jwt: data.accessToken, expiresAt: Date.now() + data.expiresIn * 1000 }, version: 2 });
              location.reload();
            };
          }
        </script>"""
            .formatted(storage, api.url()));
    api.on(
        "/token",
        it -> {
          boolean good = body(it).path("pw").asText().equals(PASSWORD);
          String answer = "{\"data\":{\"accessToken\":\"%s\",\"expiresIn\":600}}";
          json(it, good ? 200 : 401, good ? answer.formatted(issue("user")) : "{}");
        });
    return withMe();
  }

  /** A page that logs in at an identity provider, by the code flow with PKCE. */
  SampleApps codeFlow() {
    app.page(
        "/",
        """
        <body><script type=module>
          const idp = "%s", code = new URLSearchParams(location.search).get("code");
          if (code) {
            const body = new URLSearchParams({ code, code_verifier: sessionStorage.verifier });
            localStorage.token = (await (await fetch(idp + "/token", { method: "POST", body })).json()).access_token;
            sessionStorage.clear();
          }
          if ((await fetch(idp + "/me", { headers: { Authorization: "Bearer " + localStorage.token } })).ok) {
            document.body.innerHTML = "<button data-testid=user-menu>Me</button>";
          } else {
            const verifier = (sessionStorage.verifier = crypto.randomUUID() + crypto.randomUUID());
            const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
            const challenge = btoa(String.fromCharCode(...new Uint8Array(hash)))
              .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
            location = idp + "/authorize?" + new URLSearchParams({ client_id: "web",
              redirect_uri: location.origin + "/", state: crypto.randomUUID(), code_challenge: challenge });
          }
        </script>"""
            .formatted(api.url()));
    api.on(
        "/authorize",
        it -> {
          HttpUrl url = HttpUrl.get(api.url() + it.getRequestURI());
          JsonNode sent = body(it);
          if (sent.path("password").asText().equals(PASSWORD)) {
            String code = issue(url.queryParameter("code_challenge"));
            redirect(it, url.queryParameter("redirect_uri") + "?code=" + code);
          } else {
            html(
                it,
                "<form method=post><input name=login><input name=password type=password><button>Log in</button></form>");
          }
        });
    api.on(
        "/token",
        it -> {
          JsonNode sent = body(it);
          byte[] hash = DigestUtils.sha256(sent.path("code_verifier").asText());
          String challenge = Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
          boolean good = challenge.equals(meanings.remove(sent.path("code").asText()));
          json(it, good ? 200 : 400, good ? "{\"access_token\":\"" + issue("user") + "\"}" : "{}");
        });
    return withMe();
  }

  private SampleApps withMe() {
    api.on(
        "/me",
        it -> {
          String header = String.valueOf(it.getRequestHeaders().getFirst("Authorization"));
          boolean good =
              it.getRequestMethod().equals("OPTIONS") || isUser(header.replace("Bearer ", ""));
          json(it, good ? 200 : 401, "{}");
        });
    return this;
  }

  private String issue(String meaning) {
    String value = UUID.randomUUID().toString();
    issued.add(value);
    meanings.put(value, meaning);
    return value;
  }

  private boolean isUser(String value) {
    return "user".equals(meanings.get(value));
  }

  private String setCookie(HttpExchange exchange, String meaning) {
    String value = issue(meaning);
    exchange.getResponseHeaders().add("Set-Cookie", "sid=" + value + "; Path=/; HttpOnly");
    return value;
  }

  private void form(HttpExchange exchange, String session, String field) throws IOException {
    html(
        exchange,
        "<form method=post action=/session><input type=hidden name=csrf value=%s>%s<button>Continue</button></form>"
            .formatted(issue(session), field));
  }

  private static String cookie(HttpExchange exchange) {
    return String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")).replace("sid=", "");
  }

  private static JsonNode body(HttpExchange exchange) throws IOException {
    String type = String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type"));
    String text = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    return new SentRequest(
            "POST", HttpUrl.get("http://localhost"), Headers.of("Content-Type", type), false, text)
        .body;
  }

  private static void html(HttpExchange exchange, String page) throws IOException {
    reply(exchange, 200, "text/html", page);
  }

  private static void json(HttpExchange exchange, int status, String body) throws IOException {
    exchange.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
    exchange.getResponseHeaders().add("Access-Control-Allow-Headers", "Authorization");
    reply(exchange, status, "application/json", body);
  }

  private static void redirect(HttpExchange exchange, String to) throws IOException {
    exchange.getResponseHeaders().add("Location", to);
    reply(exchange, 303, "text/plain", "");
  }

  @Override
  public void close() {
    app.close();
    api.close();
  }
}
