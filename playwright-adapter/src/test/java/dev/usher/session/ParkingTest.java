package dev.usher.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent.SessionEvent;
import dev.usher.net.Origin;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class ParkingTest {
  private static final Duration IDLE = Duration.ofMinutes(5);
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final MovableClock CLOCK = new MovableClock();
  private static final List<SessionEvent> EVENTS = new CopyOnWriteArrayList<>();

  @TempDir static Path home;
  private static Store store;
  private static TokenManager tokens;
  private static SessionManager here;
  private static SessionManager there;

  @AutoClose private final RotatingApp app = new RotatingApp();
  @AutoClose private final TestSite site = new TestSite();

  @BeforeAll
  static void start() {
    store = Store.inFolder(home);
    tokens = TokenManager.builder().store(store).build();
    here = parking(tokens).clock(CLOCK).listener(event -> EVENTS.add((SessionEvent) event)).build();
    there = parking(tokens).build();
  }

  private static SessionManager.Builder parking(TokenManager logins) {
    return SessionManager.builder().tokens(logins).parkAfter(IDLE);
  }

  @AfterEach
  void closeSessions() {
    here.sessions().forEach(Session::close);
    there.sessions().forEach(Session::close);
  }

  @AfterAll
  static void stop() {
    here.close();
    there.close();
    tokens.close();
    store.close();
  }

  private Session on(String html) {
    site.page("/page", html);
    return here.open(URI.create(site.url("/page")));
  }

  private static void assertFails(ErrorCode code, String words, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(words);
  }

  @Test
  void anIdleSessionIsParkedAndItsNextUseBringsItBack() throws IOException {
    Session session = on("<h1>Basket</h1>");
    Page kept = session.page();
    kept.evaluate("localStorage.a = 'three-pears'; sessionStorage.b = 2; document.cookie = 'c=3'");
    here.housekeeping().sweep().join();
    assertThat(session.isParked()).isFalse();

    CLOCK.advance(IDLE);
    await().atMost(PATIENCE).until(session::isParked);

    assertThat(session.isClosed()).isFalse();
    assertThat(here.sessions()).containsExactly(session);
    await().atMost(PATIENCE).until(() -> !isUsable(kept));
    try (Stream<Path> files = Files.list(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("three-pears", "/page");
      }
    }
    assertThat(session.page().evaluate("localStorage.a + sessionStorage.b + document.cookie"))
        .isEqualTo("three-pears2c=3");
    assertThat(session.isParked()).isFalse();
    session.close();
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(EVENTS.stream().filter(event -> event.sessionId().equals(session.id())))
                    .extracting(SessionEvent::change)
                    .containsExactly(SessionEvent.Change.OPENED, SessionEvent.Change.CLOSED));
  }

  private static boolean isUsable(Page page) {
    try {
      return page.title() != null;
    } catch (UsherException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.SESSION_CLOSED);
      return false;
    }
  }

  @Test
  void tabsAndOptionsComeBackOnAnotherWorker() {
    site.page("/one", "One");
    site.page("/two", "Two");
    Session session =
        here.open(
            URI.create(site.url("/one")),
            SessionOptions.builder()
                .id("trip")
                .owner("ann")
                .userAgent("Tester/1")
                .locale(Locale.GERMANY)
                .timeZone(ZoneId.of("Asia/Tokyo"))
                .colorScheme(ColorScheme.DARK)
                .allowOrigins(List.of(Origin.of(site.url())))
                .build());
    Page second = session.context().newPage();
    second.navigate(site.url("/two#part"));
    second.setViewportSize(400, 500);
    session.context().newPage();
    session.selectTab(second);
    here.park("trip");
    here.park("trip");

    Session moved = there.sessions("ann").get(0);
    assertThat(moved.tabs())
        .extracting(Page::url)
        .containsExactly(site.url("/one"), site.url("/two#part"), "about:blank");
    assertThat(
            moved
                .page()
                .evaluate(
                    "[navigator.userAgent, navigator.language, innerWidth, location.hash,"
                        + " Intl.DateTimeFormat().resolvedOptions().timeZone,"
                        + " matchMedia('(prefers-color-scheme: dark)').matches].join()"))
        .isEqualTo("Tester/1,de-DE,400,#part,Asia/Tokyo,true");
    assertThatThrownBy(() -> moved.page().navigate(app.site.url())).hasMessageContaining("BLOCKED");
    assertThat(session.isClosed()).isTrue();
    assertFails(ErrorCode.SESSION_CLOSED, "another worker", session::page);
  }

  @Test
  void ofManyCallersOnTwoWorkersOnlyOneLoadsThePage() {
    AtomicInteger loads = new AtomicInteger();
    site.on("/count", it -> TestSite.reply(it, 200, "text/html", "n" + loads.incrementAndGet()));
    String id = here.open(URI.create(site.url("/count"))).id();
    here.park(id);

    List<CompletableFuture<String>> answers =
        Stream.of(here, there, here, there, here, there)
            .map(manager -> manager.session(id))
            .toList()
            .stream()
            .map(
                session ->
                    CompletableFuture.supplyAsync(
                            () -> session.call(page -> page.innerText("body")),
                            work -> new Thread(work).start())
                        .exceptionally(e -> ((UsherException) e.getCause()).code().toString()))
            .toList();

    assertThat(answers.stream().map(CompletableFuture::join).toList())
        .isSubsetOf("n2", "conflict", "session_closed")
        .filteredOn("n2"::equals)
        .hasSize(3);
    assertThat(loads).hasValue(2);
  }

  @ParameterizedTest
  @EnumSource(RotatingApp.Place.class)
  void itComesBackWithTheLoginAsItIsByThen(RotatingApp.Place place) {
    app.place = place;
    Account alice = app.user("alice");
    Session session = here.open(alice);
    here.park(session.id());
    assertThat(session.account()).contains(alice);
    assertThat(session.page().innerText("h1")).isEqualTo("alice");
    assertThat(app.logins).hasValue(1);

    here.park(session.id());
    app.users.clear();

    assertThat(session.page().innerText("h1")).isEqualTo("alice");
    assertThat(app.logins).hasValue(2);
  }

  @Test
  void aRenewedLoginReplacesEveryChunkOfTheOldOneWhicheverTabIsCurrent() {
    try (ImpersonatingApp office = new ImpersonatingApp()) {
      office.chunks = 3;
      Session session = here.open(office.admin());
      session.selectTab(session.context().newPage());
      here.park(session.id());
      office.chunks = 2;
      office.endAllLogins();

      assertThat(session.tabs().get(0).innerText("h1, form")).isEqualTo("admin");
    }
  }

  @Test
  void aTokenThatALiveSessionHasJustRotatedIsTheOneThatComesBack() {
    Account alice = app.user("alice");
    Session parked = here.open(alice);
    here.park(parked.id());
    here.open(alice).page().evaluate("rotate()");

    assertThat(parked.page().innerText("h1")).isEqualTo("alice");
    assertThat(app.logins).hasValue(1);
  }

  @Test
  void aLoginInTheSessionStorageOfASiteThatTheTabHasLeftStaysLive() {
    app.place = RotatingApp.Place.SESSION;
    site.page("/pay", "Pay");
    Session session = here.open(app.user("alice"));
    session.page().navigate(site.url("/pay"));

    assertFails(ErrorCode.CONFLICT, "has left", () -> here.park(session.id()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Impersonate", "Switch"})
  void aSessionThatBecameAnotherUserStaysThatUserAndLeavesTheCacheAlone(String link) {
    try (ImpersonatingApp office = new ImpersonatingApp()) {
      Session session = here.open(office.admin());
      session.page().click("text=" + link);
      session.page().navigate(office.site.url());
      here.park(session.id());

      assertThat(session.page().innerText("h1")).isEqualTo("bob");
      session.page().click("text=Rotate");
      assertThat(here.open(office.admin()).page().innerText("h1")).isEqualTo("admin");
    }
  }

  @Test
  void aSessionThatLoggedOutStaysLoggedOut() {
    Session session = here.open(app.user("alice"));
    session.page().evaluate("vault.set(null)");
    here.park(session.id());

    assertThat(session.page().innerText("h1, form")).isEmpty();
  }

  @Test
  void closingAManagerParksItsSessionsForTheNextOneThatKnowsTheAdapter() {
    try (ImpersonatingApp office = new ImpersonatingApp();
        TokenManager knowing = TokenManager.builder().store(store).adapter(office).build()) {
      String id;
      try (SessionManager before = parking(knowing).build()) {
        id = before.open(office.env("test").defaultUser()).id();
      }
      assertFails(ErrorCode.INVALID_CONFIG, "that adapter", () -> here.session(id).page());

      try (SessionManager after = parking(knowing).build();
          Session session = after.session(id)) {
        assertThat(session.page().innerText("h1")).isEqualTo("admin");
      }
      assertFails(ErrorCode.NOT_FOUND, id, () -> here.session(id));
    }
  }

  @Test
  void aFailedReturnLosesNothing() {
    AtomicBoolean isDown = new AtomicBoolean();
    site.on(
        "/moody",
        exchange -> {
          if (isDown.get()) {
            exchange.close();
          } else {
            TestSite.reply(exchange, 200, "text/html", "Up");
          }
        });
    Session session = here.open(URI.create(site.url("/moody")));
    session.page().evaluate("localStorage.a = 'kept'");
    here.park(session.id());

    isDown.set(true);
    assertFails(ErrorCode.UNREACHABLE, "could not load", session::page);
    assertThat(session.isParked()).isTrue();
    isDown.set(false);
    assertThat(session.page().evaluate("localStorage.a")).isEqualTo("kept");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <input id=it>                                                        | type  | unsaved
          <div id=it contenteditable>a</div>                                   | type  | unsaved
          <input id=it type=checkbox>                                          | click | unsaved
          <textarea id=it style='opacity:0' oninput='value=""'></textarea>     | type  | unsaved
          <p><script>document.querySelector('p').attachShadow({mode:'open'}).innerHTML='<input id=it>'</script> | type | unsaved
          <button id=it onclick='window.onbeforeunload = () => "Sure?"'>a      | click | unsaved
          <button id=it onclick='window.addEventListener("beforeunload", e => e.preventDefault())'>a | click | unsaved
          <form method=post><button id=it>a</button></form>                    | click | answer to a form
          <a id=it href=/page download>a</a>                                   | save  | download
          """)
  void aSessionWithSomethingToLoseStaysLive(String html, String action, String reason) {
    Session session = on(html);
    here.park(session.id());
    Page page = session.page();
    switch (action) {
      case "type" -> page.locator("#it").pressSequentially("draft");
      case "save" -> page.waitForDownload(() -> page.click("#it"));
      default -> page.click("#it");
    }
    page.waitForLoadState();

    assertFails(ErrorCode.CONFLICT, reason, () -> here.park(session.id()));
    assertThat(page.locator("#it").count()).isOne();
    assertThat(there.sessions()).isEmpty();
  }

  @Test
  void inputInAFrameCountsUntilThePageHasTakenIt() {
    site.page("/chat", "<input onkeydown='if (event.key == \"Enter\") value = \"\"'>");
    Session session = on("<iframe src=/chat></iframe>");
    session.page().frameLocator("iframe").locator("input").fill("Hello");
    assertFails(ErrorCode.CONFLICT, "unsaved", () -> here.park(session.id()));

    session.page().keyboard().press("Enter");
    here.park(session.id());

    assertThat(session.isParked()).isTrue();
  }

  @Test
  void aSessionInACallOrATraceStaysLive() {
    Session session = on("Busy");
    session.run(page -> assertFails(ErrorCode.CONFLICT, "in use", () -> here.park(session.id())));
    session.startTracing();
    assertFails(ErrorCode.CONFLICT, "traced", () -> here.park(session.id()));
  }

  @Test
  void aParkedSessionKeepsItsIdUntilItIsClosed() {
    SessionOptions named = SessionOptions.builder().id("desk").owner("ann").build();
    Session first = here.open(named);
    here.park("desk");
    assertFails(ErrorCode.CONFLICT, "parked", () -> there.open(named));

    assertThat(there.closeOwnedBy("bob")).isZero();
    assertThat(there.closeOwnedBy("ann")).isOne();

    Session second = here.open(named);
    assertThat(first.isClosed()).isTrue();
    assertFails(ErrorCode.SESSION_CLOSED, "desk", first::page);
    first.close();
    assertThat(second.isClosed()).isFalse();
  }

  @Test
  void aParkedSessionTakesNoPlaceBelongsToItsTenantAndExpires() {
    MovableClock clock = new MovableClock();
    try (Store own = Store.builder().folder(home.resolve("own")).clock(clock).open();
        TokenManager ours = TokenManager.builder().store(own).build();
        TokenManager theirs = TokenManager.builder().store(own).tenant("other").build();
        SessionManager one = parking(ours).maxSessions(1).keepParkedFor(IDLE).build();
        SessionManager other = parking(theirs).build()) {
      Session first = one.open();
      one.park(first.id());
      assertThat(other.sessions()).isEmpty();
      try (Session second = one.open()) {
        assertFails(ErrorCode.LIMIT_REACHED, "limit of 1", first::page);
        assertThat(one.sessions()).containsExactly(second, first);
      }

      clock.advance(IDLE);

      assertFails(ErrorCode.SESSION_CLOSED, "expired", first::page);
    }
  }

  @Test
  void settingsUnderWhichNothingWouldBeParkedAreRefused() {
    assertFails(ErrorCode.INVALID_CONFIG, "below", () -> parking(tokens).idleTimeout(IDLE).build());
    try (SessionManager plain = SessionManager.builder().tokens(tokens).build()) {
      assertFails(ErrorCode.INVALID_CONFIG, "parkAfter", () -> plain.park("any"));
    }
  }
}
