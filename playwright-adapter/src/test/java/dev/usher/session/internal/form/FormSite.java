package dev.usher.session.internal.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A site with a cookie login. {@code /} needs it, {@code /login} shows the form, and {@code
 * /session} takes {@code u} and {@code p}. A test replaces any of them.
 */
final class FormSite implements AutoCloseable {
  static final String PASSWORD = "Correct-Horse-9 &ü";
  static final String FIELDS =
      "<label>User <input name=u></label><label>Password <input name=p type=password></label>";
  static final String FORM =
      "<form method=post action=/session>" + FIELDS + "<button>Log in</button></form>";
  static final String HOME = "<h1 id=home>Orders</h1><a href=/logout>Log out</a>";

  interface Handler {
    void handle(HttpExchange exchange, Map<String, String> form) throws IOException;
  }

  /** Each request, as its method, its path and query, and its decoded body. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  final Set<String> sessions = ConcurrentHashMap.newKeySet();
  private final TestSite site = new TestSite();
  private final String cookie = "sid" + site.port();

  FormSite() {
    home(HOME).page("/login", FORM).afterPassword(this::admit);
  }

  FormSite on(String path, Handler handler) {
    site.on(
        path,
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          Map<String, String> form = new HashMap<>();
          for (String pair : body.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            form.put(parts[0], parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
          }
          String line = exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body;
          requests.add(URLDecoder.decode(line, UTF_8).strip());
          handler.handle(exchange, form);
        });
    return this;
  }

  FormSite page(String path, String html) {
    return on(path, (exchange, form) -> show(exchange, html));
  }

  FormSite home(String html) {
    return guarded("/", html);
  }

  FormSite guarded(String path, String html) {
    return on(
        path,
        (exchange, form) -> {
          if (isIn(exchange)) {
            show(exchange, html);
          } else {
            redirect(exchange, "/login");
          }
        });
  }

  /** Sets what the right name and password lead to. Anything else leads back to the form. */
  FormSite afterPassword(Handler next) {
    return on(
        "/session",
        (exchange, form) -> {
          if ("alice".equals(form.get("u")) && PASSWORD.equals(form.get("p"))) {
            next.handle(exchange, form);
          } else {
            show(exchange, "<p class=error>Wrong name or password.</p>" + FORM);
          }
        });
  }

  /** Shows a page after the password. Whatever it sends to {@code /done} completes the login. */
  FormSite then(String html) {
    return afterPassword((exchange, form) -> redirect(exchange, "/step"))
        .page("/step", html)
        .on("/done", this::admit);
  }

  void admit(HttpExchange exchange, Map<String, String> form) throws IOException {
    setCookie(exchange, "");
    redirect(exchange, "/");
  }

  void setCookie(HttpExchange exchange, String attributes) {
    String id = UUID.randomUUID().toString();
    sessions.add(id);
    exchange
        .getResponseHeaders()
        .add("Set-Cookie", cookie + "=" + id + "; Path=/; HttpOnly" + attributes);
  }

  boolean isIn(HttpExchange exchange) {
    String cookies = String.valueOf(exchange.getRequestHeaders().getFirst("Cookie"));
    return sessions.stream().anyMatch(cookies::contains);
  }

  static void show(HttpExchange exchange, String html) throws IOException {
    TestSite.reply(exchange, 200, "text/html", "<!doctype html>" + html);
  }

  static void redirect(HttpExchange exchange, String to) throws IOException {
    exchange.getResponseHeaders().set("Location", to);
    exchange.sendResponseHeaders(303, -1);
  }

  List<String> posts() {
    return requests.stream().filter(line -> line.startsWith("POST")).toList();
  }

  /** The requests that held the right password. */
  List<String> withPassword() {
    return requests.stream().filter(line -> line.contains(PASSWORD)).toList();
  }

  String url(String path) {
    return site.url(path);
  }

  /** The same server as another site, which Chromium gives a process of its own. */
  String otherSite(String path) {
    return "http://localhost:" + site.port() + path;
  }

  @Override
  public void close() {
    site.close();
  }
}
