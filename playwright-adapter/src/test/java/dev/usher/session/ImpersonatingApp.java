package dev.usher.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Step;
import dev.usher.token.UserSpec;
import java.io.IOException;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A cookie app in which an admin can become Bob, and its adapter. */
final class ImpersonatingApp implements FrontendAdapter, AutoCloseable {
  /** What tells Usher who is logged in. */
  enum Evidence {
    IDENTITY,
    JSON_NAME,
    NAME_IN_PAGE,
    JWT_SUBJECT,
    /** A verify whose answer names nobody. */
    MUTE_VERIFY,
    NONE
  }

  private static final Pattern CHUNK = Pattern.compile("auth\\.(\\d)=([^;]*)");

  final AtomicInteger logins = new AtomicInteger();
  final TestSite site = new TestSite();
  volatile Evidence evidence = Evidence.IDENTITY;
  volatile int chunks = 1;

  private final Map<String, String> users = new ConcurrentHashMap<>();
  private final String name = "impersonating-" + UUID.randomUUID();

  ImpersonatingApp() {
    site.on("/", exchange -> page(exchange, users.get(token(exchange))));
    site.on(
        "/login",
        exchange -> {
          logins.incrementAndGet();
          issue(exchange, "admin");
        });
    site.on("/impersonate", exchange -> issue(exchange, "bob"));
    site.on("/rotate", exchange -> issue(exchange, users.remove(token(exchange))));
    site.on(
        "/switch",
        exchange -> {
          users.put(token(exchange), "bob");
          page(exchange, "bob");
        });
    site.on("/me", this::me);
  }

  private void me(HttpExchange exchange) throws IOException {
    String user = users.get(token(exchange));
    String body =
        switch (evidence) {
          case IDENTITY -> "{\"principal\":\"" + Objects.hashCode(user) + "\"}";
          case JSON_NAME -> "{\"at\":" + System.nanoTime() + ",\"login\":\"" + user + "\"}";
          case NAME_IN_PAGE -> "<p>" + System.nanoTime() + "<p>Signed in as " + user + ".";
          default -> "ok";
        };
    TestSite.reply(exchange, user == null ? 401 : 200, "text/plain", body);
  }

  private static String token(HttpExchange exchange) {
    return CHUNK
        .matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")))
        .results()
        .sorted(Comparator.comparing(chunk -> chunk.group(1)))
        .map(chunk -> chunk.group(2))
        .collect(Collectors.joining());
  }

  private void issue(HttpExchange exchange, String user) throws IOException {
    String token = UUID.randomUUID().toString();
    if (evidence == Evidence.JWT_SUBJECT) {
      String claims = "{\"sub\":\"%s\",\"jti\":\"%s\"}".formatted(user, token);
      token = encoded("{\"alg\":\"HS256\"}") + "." + encoded(claims) + "." + encoded(token);
    }
    users.put(token, user);
    for (int i = 0; i < 3; i++) {
      String value =
          i < chunks
              ? token.substring(token.length() * i / chunks, token.length() * (i + 1) / chunks)
              : "; Max-Age=0";
      exchange.getResponseHeaders().add("Set-Cookie", "auth." + i + "=" + value + "; Path=/");
    }
    page(exchange, user);
  }

  private static String encoded(String text) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
  }

  private static void page(HttpExchange exchange, String user) throws IOException {
    String links =
        "<a href=/impersonate>Impersonate</a> <a href=/rotate>Rotate</a> <a href=/switch>Switch</a>";
    String html = user == null ? "<form id=login>Log in</form>" : "<h1>" + user + "</h1>" + links;
    TestSite.reply(exchange, 200, "text/html", html);
  }

  void endAllLogins() {
    users.clear();
  }

  Account admin() {
    return env("test").user(UserSpec.named("admin"));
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
    return Request.post(site.url("/login")).then(answer -> Step.done());
  }

  @Override
  public Optional<Step> verify(Attempt attempt, Login login) {
    if (evidence == Evidence.NONE || evidence == Evidence.JWT_SUBJECT) {
      return Optional.empty();
    }
    return Optional.of(
        Request.get(site.url("/me"))
            .then(
                answer ->
                    answer.status() != 200
                        ? Step.badCredentials()
                        : answer
                            .json("/principal")
                            .map(Step.done()::identity)
                            .orElse(Step.done())));
  }

  @Override
  public Optional<String> loggedIn() {
    return Optional.of("h1");
  }

  @Override
  public Optional<String> loggedOut() {
    return Optional.of("#login");
  }

  @Override
  public void close() {
    site.close();
  }
}
