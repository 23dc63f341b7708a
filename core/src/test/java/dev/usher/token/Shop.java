package dev.usher.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.usher.internal.QuietJson;
import dev.usher.secret.Secret;
import dev.usher.testing.TestSite;
import dev.usher.token.internal.credential.Totp;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A strict server: each one-time code and refresh token works once. Only carol has a seed. */
final class Shop implements AutoCloseable {
  static final String PASSWORD = "p\"a&ss ${x}+wörd";
  static final String SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
  static final Duration LIFE = Duration.ofSeconds(100);
  static final Duration UNTIL_STALE = Duration.ofSeconds(61);

  final TestSite site = new TestSite();
  final List<String> codes = new CopyOnWriteArrayList<>();
  final List<String> userAgents = new CopyOnWriteArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Set<String> accessTokens = ConcurrentHashMap.newKeySet();
  private final Set<String> refreshTokens = ConcurrentHashMap.newKeySet();
  private final Clock clock;
  private volatile Semaphore gate = open();
  volatile Duration life = LIFE;
  volatile int outage;
  volatile String retryAfter = "";

  /** Passwords that it accepted, and refresh tokens that came back after they had been spent. */
  final AtomicInteger logins = new AtomicInteger();

  final AtomicInteger replays = new AtomicInteger();

  /** Whose each token is, also after it has ended. */
  final Map<String, String> owners = new ConcurrentHashMap<>();

  private final Set<String> spent = ConcurrentHashMap.newKeySet();

  Shop(Clock clock) {
    this.clock = clock;
    List.of("/login", "/refresh", "/me").forEach(path -> site.on(path, this::serve));
  }

  private static Semaphore open() {
    return new Semaphore(1_000_000);
  }

  /** Holds back every answer until {@link #resume()}. */
  void pause() {
    gate = new Semaphore(0);
  }

  void resume() {
    gate.release(1_000_000);
  }

  void revokeAccessTokens() {
    accessTokens.clear();
  }

  void restart() {
    accessTokens.clear();
    refreshTokens.clear();
  }

  long count(String path) {
    return requests.stream().filter(path::equals).count();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    JsonNode body =
        QuietJson.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)).orElseThrow();
    userAgents.add(exchange.getRequestHeaders().getFirst("User-Agent"));
    requests.add(path);
    gate.acquireUninterruptibly();
    int down = outage;
    if (down != 0) {
      if (!retryAfter.isEmpty()) {
        exchange.getResponseHeaders().add("Retry-After", retryAfter);
      }
      TestSite.reply(exchange, down, "text/html", "<h1>Back soon</h1>");
    } else if (path.equals("/login")) {
      logIn(exchange, body);
    } else if (path.equals("/refresh")) {
      String token = body.path("refresh").asText();
      replays.addAndGet(spent.add(token) ? 0 : 1);
      issueIf(refreshTokens.remove(token), owners.get(token), exchange);
    } else {
      String bearer = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
      int status = accessTokens.contains(bearer.replace("Bearer ", "")) ? 200 : 401;
      TestSite.reply(exchange, status, "application/json", "{}");
    }
  }

  private void logIn(HttpExchange exchange, JsonNode body) throws IOException {
    String user = body.path("user").asText();
    if (!body.path("password").asText().equals(PASSWORD)) {
      issueIf(false, user, exchange);
    } else if (user.equals("dave") || user.equals("erin")) {
      TestSite.reply(exchange, user.equals("dave") ? 428 : 423, "application/json", "{}");
    } else if (user.equals("carol") && !body.has("code")) {
      TestSite.reply(exchange, 200, "application/json", "{\"mfa\":true}");
    } else {
      logins.incrementAndGet();
      issueIf(!user.equals("carol") || accepts(body.path("code").asText()), user, exchange);
    }
  }

  private boolean accepts(String code) {
    Totp totp = Totp.of(Secret.of(SEED));
    boolean unused = !codes.contains(code);
    codes.add(code);
    return unused && totp.code(totp.stepAt(clock.millis())).reveal().equals(code);
  }

  private void issueIf(boolean allowed, String user, HttpExchange exchange) throws IOException {
    if (!allowed) {
      TestSite.reply(exchange, 401, "application/json", "{}");
      return;
    }
    String access = UUID.randomUUID().toString();
    String refresh = UUID.randomUUID().toString();
    owners.put(access, user);
    owners.put(refresh, user);
    accessTokens.add(access);
    refreshTokens.add(refresh);
    exchange.getResponseHeaders().add("Set-Cookie", "sid=" + UUID.randomUUID() + "; HttpOnly");
    String json = "{\"token\":\"%s\",\"refresh\":\"%s\",\"millis\":%d}";
    TestSite.reply(
        exchange, 200, "application/json", json.formatted(access, refresh, life.toMillis()));
  }

  @Override
  public void close() {
    resume();
    site.close();
  }
}
