package dev.usher.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.adapters.Adapters;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Notifiers;
import dev.usher.net.Origin;
import dev.usher.session.SessionManager;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestSite;
import dev.usher.token.LoginSummary;
import dev.usher.token.TokenManager;
import dev.usher.tools.ToolRig.Agent;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AskOnceTest extends OnToolRig {
  private final TestSite app = new TestSite();
  private final Map<String, String> users = new ConcurrentHashMap<>();
  private final Semaphore welcomed = new Semaphore(0);

  /** Any password logs in, as the user of that name. */
  @BeforeEach
  void serve() {
    app.on(
        "/in",
        exchange -> {
          String id = UUID.randomUUID().toString();
          users.put(id, new String(exchange.getRequestBody().readAllBytes(), UTF_8).substring(2));
          exchange.getResponseHeaders().add("Set-Cookie", "sid=" + id + "; HttpOnly");
          TestSite.reply(exchange, 200, "text/html", "<h1 id=in>Welcome</h1><img src=/shown>");
        });
    app.on(
        "/shown",
        exchange -> {
          welcomed.release();
          TestSite.reply(exchange, 404, "text/plain", "");
        });
    app.on(
        "/",
        exchange -> {
          String cookie = String.valueOf(exchange.getRequestHeaders().getFirst("Cookie"));
          String user = users.get(cookie.replace("sid=", ""));
          TestSite.reply(
              exchange,
              200,
              "text/html",
              user != null
                  ? "<h1 id=in>Hello " + user.charAt(0) + "</h1>"
                  : "<form method=post action=/in><input aria-label=Word type=password name=p autofocus></form>");
        });
  }

  @AfterEach
  void stopApp() {
    app.close();
  }

  @Test
  void loginIsKeptForItsCallerAloneUntilItIsForgotten() throws InterruptedException {
    Agent agent = new Agent(bench.tools().build()).open("url", app.url());
    JsonNode request = agent.json("handoff_request", "instructions", "Log in", "remember", true);
    try (LinkSocket person = logIn(request, "ann-password")) {
      assertThat(person.await("Standing").get("keepsLogin").asText())
          .isEqualTo("Let the agent stay logged in for 30 days to the site where I hand back");
      person.handBackWithLogin();
    }
    assertThat(outcome(agent, request).get("remembered").asBoolean()).isTrue();

    Agent restarted = agent.with(bench.tools());
    assertThat(restarted.ok("session_open", "url", app.url()))
        .contains("Hello a", "\"remembered\":true")
        .doesNotContain(users.keySet());
    assertThat(restarted.json("env_list").get("remembered").get(0).asText()).isEqualTo(app.url());
    assertThat(outcome(restarted, request).get("status").asText()).isEqualTo("done");
    assertLoggedOut(restarted, "anonymous", true);
    assertLoggedOut(agent.with(bench.tools().rememberLoginsFor(Duration.ZERO)));
    Agent other = new Agent(bench.tools().build());
    assertLoggedOut(other);
    assertThat(other.error("handoff_status", "id", request.get("id").asText()))
        .startsWith("not_found: ");

    assertThat(stored().caller()).contains(agent.caller);
    try (TokenManager elsewhere = TokenManager.builder().store(bench.store).build()) {
      assertThat(elsewhere.forget(stored().id())).isTrue();
    }
    assertLoggedOut(restarted);
  }

  @Test
  void aParkedSessionEndsWithTheLoginThatItWasGiven() throws InterruptedException {
    try (SessionManager parking =
        SessionManager.builder().tokens(bench.tokens).parkAfter(Duration.ofMinutes(9)).build()) {
      UsherTools.Builder tools = UsherTools.builder(parking).handoffs(bench.people);
      Agent agent = new Agent(tools.actionTimeout(ToolRig.PATIENCE).build()).open("url", app.url());
      JsonNode request = agent.json("handoff_request", "instructions", "Log in", "remember", true);
      try (LinkSocket person = logIn(request, "ann-password")) {
        person.handBackWithLogin();
      }
      assertThat(outcome(agent, request).get("remembered").asBoolean()).isTrue();
      agent.ok("browser_navigate", "url", app.url());

      parking.park(agent.session);
      assertThat(agent.snapshot()).contains("Hello a");
      parking.park(agent.session);
      bench.tokens.forget(stored().id());

      assertThat(agent.error("browser_snapshot")).contains("its remembered login has ended");
      assertThat(parking.sessions()).isEmpty();
    }
  }

  @Test
  void nothingIsKeptIfThePersonRefusesOrHasNotLoggedIn() throws InterruptedException {
    Agent agent = new Agent(bench.tools().build()).open("url", app.url());
    JsonNode idle = agent.json("handoff_request", "instructions", "Log in", "remember", true);
    try (LinkSocket person = LinkSocket.open(idle.get("url").asText()).takeOver()) {
      person.handBackWithLogin();
    }
    assertThat(outcome(agent, idle).toString())
        .contains("still asks for a password", "\"remembered\":false");

    JsonNode refused = agent.json("handoff_request", "instructions", "Log in", "remember", true);
    try (LinkSocket person = logIn(refused, "ann-password")) {
      person.handBack();
    }
    assertThat(outcome(agent, refused).toString()).contains("did not let", "\"remembered\":false");
    assertThat(agent.snapshot()).contains("Welcome");
    assertLoggedOut(agent);
  }

  @Test
  void laterTakeoverRenewsASharedLoginOrEndsIt() throws InterruptedException {
    UsherTools tools =
        bench.tools().unsafeShareRememberedLogins().rememberLoginsFor(Duration.ofHours(5)).build();
    Agent first = new Agent(tools).open("url", app.url());
    JsonNode request = first.json("handoff_request", "instructions", "Log in", "remember", true);
    try (LinkSocket person = logIn(request, "ann-password")) {
      person.handBackWithLogin();
    }
    outcome(first, request);
    assertThat(stored().expiresAt()).isBefore(Instant.now().plus(Duration.ofHours(5)));
    users.clear();

    Agent second = new Agent(tools).open("url", app.url());
    request = second.json("handoff_request", "instructions", "It has ended. Log in again");
    try (LinkSocket person = logIn(request, "bob-password")) {
      assertThat(person.await("Standing").get("keepsLogin").asText())
          .isEqualTo("Let every agent here stay logged in for 5 hours to 127.0.0.1");
      person.handBackWithLogin();
    }
    outcome(second, request);
    assertThat(first.ok("session_open", "url", app.url())).contains("Hello b");
    assertThat(stored().caller()).isEmpty();

    request = second.json("handoff_request", "instructions", "Pay");
    try (LinkSocket person = LinkSocket.open(request.get("url").asText()).takeOver()) {
      person.handBack();
    }
    outcome(second, request);
    assertLoggedOut(first);
  }

  @Test
  void openThatNeedsAPersonGivesAnIdAndThenTheSession(@TempDir Path folder) throws Exception {
    String yaml =
        """
        version: 1
        name: by-hand
        envs: { live: { app: "%s" }, "pr-*": { app: "https://${env}.example.com" } }
        users: { ann: {} }
        login: human
        loggedIn: "#in"
        """;
    Path file = Files.writeString(folder.resolve("usher.yaml"), yaml.formatted(app.url()));
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    try (TokenManager envs =
            TokenManager.builder().store(bench.store).adapter(Adapters.load(file)).build();
        HandoffClient notifying =
            HandoffClient.builder(bench.gateway)
                .store(bench.store)
                .notifier(Notifiers.terminal(new PrintStream(terminal)))
                .build()) {
      Agent agent =
          new Agent(
              bench.tools().tokens(envs).handoffs(notifying).longestOpen(Duration.ZERO).build());
      assertThat(agent.ok("env_list"))
          .contains(
              "{\"env\":\"live\",\"app\":\"" + app.url() + "\",\"users\":[\"ann\"]}",
              "{\"env\":\"pr-*\",\"users\":[\"ann\"]}");

      JsonNode slow = agent.json("session_open", "env", "live");
      String id = slow.get("id").asText();
      await().atMost(Duration.ofMinutes(1)).until(() -> terminal.toString().contains("http"));
      assertThat(agent.ok("handoff_status", "id", id)).contains("waiting").doesNotContain("http");
      assertThat(agent.json("session_list").get("opening").get(0).asText()).isEqualTo(id);
      assertThat(agent.ok("handoff_cancel", "id", id)).contains("\"status\":\"cancelled\"");

      Agent unaided = agent.with(bench.tools().tokens(envs));
      JsonNode request = unaided.json("session_open", "env", "live");
      try (LinkSocket person = logIn(request, "ann-password")) {
        person.handBack();
      }
      JsonNode opened = outcome(unaided, request);
      assertThat(opened.toString()).contains("\"status\":\"done\"", "Hello a");
      assertThat(unaided.json("session_list").findValuesAsText("session"))
          .containsExactly(opened.get("session").asText());
      assertThat(unaided.ok("session_open", "env", "live")).contains("Hello a");
    }
  }

  private LinkSocket logIn(JsonNode request, String password) throws InterruptedException {
    LinkSocket person = LinkSocket.open(request.get("url").asText()).takeOver();
    person.fill("Word", password).pressEnter();
    assertThat(welcomed.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    return person;
  }

  private static JsonNode outcome(Agent agent, JsonNode request) {
    return agent.json("handoff_status", "id", request.get("id").asText(), "waitSeconds", 50);
  }

  private void assertLoggedOut(Agent agent, Object... more) {
    Object[] arguments = Stream.concat(Stream.of("url", app.url()), Stream.of(more)).toArray();
    assertThat(agent.ok("session_open", arguments)).contains("Word").doesNotContain("remembered");
  }

  private LoginSummary stored() {
    List<LoginSummary> all =
        bench.tokens.logins().stream()
            .filter(login -> login.isRemembered() && login.origins().contains(Origin.of(app.url())))
            .toList();
    assertThat(all).hasSize(1);
    return all.get(0);
  }
}
