package dev.usher.acceptance;

import static dev.usher.testing.Archives.unzipped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.Invitation;
import dev.usher.session.ConsoleEntry;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.store.Store;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.MovableClock;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The last rung of the ladder, and what a session does while a person has it. */
@Timeout(120)
class AskingAPersonTest {
  private static final String PASSWORD = "Only-The-Person-Knows-7";
  private static final Duration IDLE = Duration.ofMinutes(5);
  private static final String ADAPTER =
      """
      version: 1
      name: bank-%d
      envs:
        live: { app: "%s" }
      login: human
      loggedIn: h1
      loggedOut: form
      """;
  private static final String PAGE =
      """
      <body><script>
        if (localStorage.token && document.cookie) {
          document.body.innerHTML = "<h1>Welcome</h1>";
          document.title = "Welcome";
        } else {
          document.body.innerHTML = "<form><label>Password <input type=password></label></form>";
          document.forms[0].onsubmit = async (event) => {
            event.preventDefault();
            const password = event.target[0].value;
            console.log("person typed", password);
            localStorage.token = await (await fetch("/login?with=" + password)).text();
            location.replace("/?done");
          };
        }
      </script>""";

  private static final BlockingQueue<Invitation> INVITATIONS = new LinkedBlockingQueue<>();
  private static final MovableClock CLOCK = new MovableClock();
  private static final AtomicInteger SITES = new AtomicInteger();
  private static Store store;
  private static Gateway gateway;
  private static HandoffClient people;
  private static TokenManager tokens;
  private static SessionManager sessions;

  private final TestSite site = new TestSite();
  private Account account;

  @BeforeAll
  static void start(@TempDir Path home) {
    store = Store.inFolder(home);
    gateway = Gateway.builder().start();
    people = HandoffClient.builder(gateway).store(store).notifier(INVITATIONS::add).build();
    tokens = TokenManager.builder().store(store).build();
    sessions =
        SessionManager.builder()
            .tokens(tokens)
            .handoffs(people)
            .clock(CLOCK)
            .idleTimeout(IDLE)
            .build();
  }

  @BeforeEach
  void serve(@TempDir Path folder) throws IOException {
    site.page("/", PAGE);
    site.on(
        "/login",
        exchange -> {
          exchange.getResponseHeaders().add("Set-Cookie", "sid=s3ss10nC00k1eValue");
          TestSite.reply(exchange, 200, "text/plain", "t0kenF0rThePers0n");
        });
    // A site may get an earlier one's port, and must not get its cached login too.
    String adapter = ADAPTER.formatted(SITES.incrementAndGet(), site.url());
    Path file = Files.writeString(folder.resolve("usher.yaml"), adapter);
    account = Adapters.load(file).env("live").defaultUser();
  }

  @AfterEach
  void tidy() {
    sessions.sessions().forEach(Session::close);
    site.close();
    assertThat(INVITATIONS).as("requests that nobody expected").isEmpty();
  }

  @AfterAll
  static void stop() {
    sessions.close();
    tokens.close();
    people.close();
    gateway.close();
    store.close();
  }

  private CompletableFuture<Session> opening(SessionOptions.Builder options) {
    return CompletableFuture.supplyAsync(
        () -> sessions.open(account, "/", options.build()), task -> new Thread(task).start());
  }

  private static LinkSocket invited() throws InterruptedException {
    return LinkSocket.open(INVITATIONS.take().link().reveal());
  }

  private static void logIn(LinkSocket person) {
    person.takeOver().fill("Password", PASSWORD).pressEnter();
    person.await("Tabs", tabs -> tabs.toString().contains("Welcome"));
    person.handBack();
  }

  private static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .extracting(e -> e instanceof UsherException ? e : e.getCause())
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void tenSessionsRaiseOneRequestAndLaterOnesNone() throws InterruptedException {
    List<CompletableFuture<Session>> ten =
        Stream.generate(() -> opening(SessionOptions.builder())).limit(10).toList();

    try (LinkSocket person = invited()) {
      logIn(person);
    }

    assertThat(ten).extracting(open -> open.join().page().innerText("h1")).containsOnly("Welcome");
    try (TokenManager elsewhere = TokenManager.builder().store(store).build()) {
      assertThat(elsewhere.login(account).cached()).isTrue();
    }
    assertThat(sessions.open(account).page().innerText("h1")).isEqualTo("Welcome");
  }

  @Test
  void declinedOrUnfinishedLoginFailsAndIsNotCached() throws InterruptedException {
    CompletableFuture<Session> declined = opening(SessionOptions.builder());
    try (LinkSocket person = invited()) {
      person.decline();
      assertFails(ErrorCode.DECLINED, declined::join);
    }

    // The same limit is on the page's loading, which must succeed.
    CompletableFuture<Session> unfinished =
        opening(SessionOptions.builder().timeout(Duration.ofSeconds(15)));
    try (LinkSocket person = invited()) {
      person.takeOver().handBack();
      assertFails(ErrorCode.NOT_LOGGED_IN, unfinished::join);
    }

    assertFails(ErrorCode.HUMAN_REQUIRED, () -> tokens.login(account));
    assertThat(sessions.sessions()).isEmpty();
  }

  @Test
  void closingTheOwnersSessionsWithdrawsTheRequest() throws InterruptedException {
    CompletableFuture<Session> open = opening(SessionOptions.builder().owner("bot"));
    Handoff handoff = people.handoff(INVITATIONS.take().id());

    assertThat(sessions.closeOwnedBy("bot")).isEqualTo(1);

    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.CANCELLED);
    assertFails(ErrorCode.SESSION_CLOSED, open::join);
  }

  @Test
  void openDoesNotWaitForAPersonWhomNothingCanReach() {
    try (HandoffClient silent = HandoffClient.builder(gateway).store(store).build();
        SessionManager other = SessionManager.builder().tokens(tokens).handoffs(silent).build()) {
      assertFails(ErrorCode.HUMAN_REQUIRED, () -> other.open(account));
    }
  }

  @Test
  void sessionThatAPersonHasIsNeitherIdleNorReadableAndRecordsNothing(@TempDir Path folder)
      throws Exception {
    Session session =
        sessions.open(URI.create(site.url()), SessionOptions.builder().trace().build());
    Session control = sessions.open();
    Handoff handoff = people.takeover(session, "Log in");

    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              CLOCK.advance(IDLE);
              return control.isClosed();
            });
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, session::capture);
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, () -> session.recreate(options -> {}));
    try (LinkSocket person = invited()) {
      logIn(person);
    }
    HandoffResult result = handoff.await();

    assertThat(result.status()).isEqualTo(HandoffStatus.DONE);
    assertThat(result.loggedIn()).isEmpty();
    assertThat(session.page().innerText("h1")).isEqualTo("Welcome");
    assertThat(session.consoleLog()).extracting(ConsoleEntry::text).isEmpty();
    assertThat(session.networkLog().toString()).doesNotContain("/login");
    session.stopTracing(folder.resolve("trace.zip"));
    assertThat(unzipped(folder.resolve("trace.zip")))
        .contains("\"goto\"", "\"innerText\"")
        .doesNotContain(PASSWORD, site.url("/login"));
  }

  @Test
  void handBackSaysWhetherTheAdaptersCheckPasses() throws InterruptedException {
    CompletableFuture<Session> open = opening(SessionOptions.builder());
    try (LinkSocket person = invited()) {
      logIn(person);
    }
    Session session = open.join();
    session.page().evaluate("localStorage.clear()");
    session.page().reload();

    Handoff handoff = people.takeover(session, "Log in again");
    try (LinkSocket person = invited()) {
      logIn(person);
    }

    assertThat(handoff.await().loggedIn()).contains(true);
  }
}
