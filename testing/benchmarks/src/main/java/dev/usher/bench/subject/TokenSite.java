package dev.usher.bench.subject;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The app that every contender opens: a token in localStorage, and single-use refresh tokens. */
public final class TokenSite implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final TestSite server = new TestSite();
  private final Map<String, String> userByToken = new ConcurrentHashMap<>();
  private final Map<String, String> userByRefreshToken = new ConcurrentHashMap<>();
  private final Map<String, Long> lastRequests = new ConcurrentHashMap<>();
  private final AtomicInteger refreshes = new AtomicInteger();
  private final Duration tokenLife;
  private final App app;

  public TokenSite() throws IOException {
    this(Duration.ofHours(8));
  }

  public TokenSite(Duration tokenLife) throws IOException {
    this.tokenLife = tokenLife;
    serve("/", "text/html", BenchResources.text("index.html"));
    serve("/app.js", "text/javascript", BenchResources.text("app.js"));
    server
        .on("/login", exchange -> grant(exchange, field(exchange, "user")))
        .on("/refresh", this::refresh)
        .on("/me", this::identify)
        .on(
            "/sink",
            exchange ->
                TestSite.reply(
                    exchange,
                    200,
                    "text/plain",
                    "" + exchange.getRequestBody().transferTo(OutputStream.nullOutputStream())));
    Path adapter = Files.createTempFile("usher", ".yaml");
    app = new App(Files.writeString(adapter, BenchResources.text("usher.yaml")), server.url());
  }

  public App app() {
    return app;
  }

  /** When the page or its script was last asked for, as {@link System#nanoTime} gave it. */
  public long lastRequestFor(String path) {
    return Objects.requireNonNull(lastRequests.get(path));
  }

  private void serve(String path, String type, String text) {
    server.on(
        path,
        exchange -> {
          lastRequests.put(path, System.nanoTime());
          TestSite.reply(exchange, 200, type, text);
        });
  }

  public int refreshes() {
    return refreshes.get();
  }

  private void refresh(HttpExchange exchange) throws IOException {
    refreshes.incrementAndGet();
    grant(exchange, userByRefreshToken.remove(field(exchange, "refresh")));
  }

  private void grant(HttpExchange exchange, @Nullable String user) throws IOException {
    if (user == null) {
      TestSite.reply(exchange, 401, "application/json", "{}");
      return;
    }
    String token = UUID.randomUUID().toString();
    String refresh = UUID.randomUUID().toString();
    userByToken.put(token, user);
    userByRefreshToken.put(refresh, user);
    Map<String, Object> answer =
        Map.of("token", token, "refresh", refresh, "seconds", tokenLife.toSeconds());
    TestSite.reply(exchange, 200, "application/json", JSON.writeValueAsString(answer));
  }

  private void identify(HttpExchange exchange) throws IOException {
    String user =
        userByToken.getOrDefault(
            String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")), "");
    TestSite.reply(
        exchange, user.isEmpty() ? 401 : 200, "text/plain", user.isEmpty() ? "Log in" : user);
  }

  private static String field(HttpExchange exchange, String name) throws IOException {
    return JSON.readTree(exchange.getRequestBody()).path(name).asText();
  }

  @Override
  public void close() {
    server.close();
  }
}
