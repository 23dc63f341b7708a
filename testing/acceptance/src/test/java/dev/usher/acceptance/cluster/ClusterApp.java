package dev.usher.acceptance.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** An app whose refresh tokens work once. It never answers bob's first login. */
final class ClusterApp implements AutoCloseable {
  final List<String> logins = new CopyOnWriteArrayList<>();
  final AtomicInteger rotations = new AtomicInteger();
  final AtomicInteger refusals = new AtomicInteger();
  final CompletableFuture<Void> bobIsStuck = new CompletableFuture<>();

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final Map<String, String> usersByToken = new ConcurrentHashMap<>();
  private final Map<String, String> usersByRefresh = new ConcurrentHashMap<>();
  private final TestSite site =
      new TestSite()
          .on("/login", this::login)
          .on("/refresh", this::refresh)
          .on("/me", this::me)
          .page(
              "/",
              """
              <label>Note <input id=note></label><script>
                fetch('/me?' + localStorage.token).then(r => r.text()).then(user => user &&
                  document.body.append(Object.assign(document.createElement('h1'), {textContent: user})));
              </script>""");

  String url() {
    return site.url();
  }

  private void login(HttpExchange exchange) throws IOException {
    String user = firstField(exchange);
    logins.add(user);
    if (user.equals("bob") && bobIsStuck.complete(null)) {
      closed.join();
    }
    grant(exchange, user);
  }

  private void refresh(HttpExchange exchange) throws IOException {
    String user = usersByRefresh.remove(firstField(exchange));
    if (user == null) {
      refusals.incrementAndGet();
      TestSite.reply(exchange, 400, "application/json", "{}");
    } else {
      rotations.incrementAndGet();
      grant(exchange, user);
    }
  }

  private void me(HttpExchange exchange) throws IOException {
    String user = usersByToken.getOrDefault(exchange.getRequestURI().getQuery(), "");
    TestSite.reply(exchange, 200, "text/plain", user);
  }

  private void grant(HttpExchange exchange, String user) throws IOException {
    String token = UUID.randomUUID().toString();
    String refresh = UUID.randomUUID().toString();
    usersByToken.put(token, user);
    usersByRefresh.put(refresh, user);
    String body = "{\"token\": \"%s\", \"refresh\": \"%s\"}".formatted(token, refresh);
    TestSite.reply(exchange, 200, "application/json", body);
  }

  private static String firstField(HttpExchange exchange) throws IOException {
    return new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("[=&]")[1];
  }

  @Override
  public void close() {
    closed.complete(null);
    site.close();
  }
}
