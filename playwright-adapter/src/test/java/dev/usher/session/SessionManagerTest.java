package dev.usher.session;

import static dev.usher.session.FailureAssertions.assertFails;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.event.UsherEvent.SessionEvent;
import dev.usher.event.UsherEvent.SessionEvent.Change;
import dev.usher.testing.MovableClock;
import dev.usher.testing.Ports;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class SessionManagerTest {
  private static final Duration IDLE = Duration.ofMinutes(5);
  private static final MovableClock CLOCK = new MovableClock();

  private static final List<SessionEvent> EVENTS = new CopyOnWriteArrayList<>();

  @RegisterExtension
  static final TestBrowser BROWSER =
      new TestBrowser(
          () ->
              SessionManager.builder()
                  .maxSessions(3)
                  .idleTimeout(IDLE)
                  .clock(CLOCK)
                  .listener(event -> EVENTS.add((SessionEvent) event)));

  private final SessionManager sessions = BROWSER.sessions();
  private final TestSite site = new TestSite().page("/", "<title>Home</title>");

  @AfterEach
  void stop() {
    site.close();
  }

  private static SessionOptions named(String id) {
    return SessionOptions.builder().id(id).build();
  }

  private static List<Change> eventsOf(Session session) {
    return EVENTS.stream()
        .filter(event -> event.sessionId().equals(session.id()))
        .map(SessionEvent::change)
        .toList();
  }

  private void passTime(Duration time) throws Exception {
    sessions.housekeeping().sweep().get(60, SECONDS);
    CLOCK.advance(time);
    sessions.housekeeping().sweep().get(60, SECONDS);
  }

  @Test
  void sessionsAreFoundByNamedOrGeneratedId() {
    Session main = sessions.open(named("main"));
    Session other = sessions.open();

    assertThat(sessions.session("main")).isSameAs(main);
    assertThat(sessions.session(other.id())).isSameAs(other);
    assertThat(sessions.sessions()).containsExactly(main, other);
    assertFails(ErrorCode.CONFLICT, () -> sessions.open(named("main")));
    assertThat(main.isClosed()).isFalse();

    main.close();
    main.close();
    assertFails(ErrorCode.NOT_FOUND, () -> sessions.session("main"));
    assertThat(sessions.open(named("main")).id()).isEqualTo("main");
  }

  @Test
  void limitRefusesOneMoreUntilOneCloses() {
    Session first = sessions.open();
    sessions.open();
    sessions.open();

    assertFails(ErrorCode.LIMIT_REACHED, sessions::open).hasMessageContaining("3 sessions");
    first.close();
    assertThat(sessions.open().isClosed()).isFalse();
  }

  @Test
  void failedOpenGivesBackItsId() {
    int unused = Ports.reserve();
    URI gone = URI.create("http://127.0.0.1:" + unused + "/?access_token=abcDEF123456789xyz");

    assertFails(ErrorCode.UNREACHABLE, () -> sessions.open(gone, named("main")))
        .hasMessageContaining("ERR_CONNECTION_REFUSED")
        .satisfies(
            e -> assertThat(FailureAssertions.printed(e)).doesNotContain("abcDEF123456789xyz"));

    assertThat(sessions.sessions()).isEmpty();
    assertThat(sessions.open(named("main")).isClosed()).isFalse();
  }

  @Test
  void closingByOwnerLeavesOthers() {
    SessionOptions mine = SessionOptions.builder().owner("me").build();
    List<Session> owned = List.of(sessions.open(mine), sessions.open(mine));
    Session yours = sessions.open(SessionOptions.builder().owner("you").build());
    assertThat(sessions.sessions("me")).isEqualTo(owned);

    assertThat(sessions.closeOwnedBy("me")).isEqualTo(2);

    assertThat(owned).allMatch(Session::isClosed);
    assertThat(sessions.sessions()).containsExactly(yours);
  }

  @Test
  void idleSessionIsClosedAndOneUsedThroughAKeptPageIsNot() throws Exception {
    Session idle = sessions.open();
    Session used = sessions.open();
    Page kept = used.page();

    passTime(IDLE.minusSeconds(1));
    assertThat(idle.isClosed()).isFalse();
    kept.title();
    passTime(Duration.ofSeconds(1));

    assertFails(ErrorCode.SESSION_CLOSED, idle::page).hasMessageContaining("300 s without use");
    assertThat(used.isClosed()).isFalse();
    used.close();
    // The manager's own sweep may have been first, and may still be closing the context.
    await().atMost(Duration.ofSeconds(40)).until(() -> eventsOf(idle).size() > 1);
    assertThat(eventsOf(idle)).containsExactly(Change.OPENED, Change.EXPIRED);
    assertThat(eventsOf(used)).containsExactly(Change.OPENED, Change.CLOSED);
  }

  @Test
  void callersQueueButClosingDoesNot() throws Exception {
    Session session = sessions.open(URI.create(site.url()));
    CountDownLatch waiting = new CountDownLatch(1);
    CompletableFuture<Void> blocked =
        FailureAssertions.inThread(
            () ->
                session.run(
                    page -> {
                      waiting.countDown();
                      page.waitForSelector(
                          "#never", new Page.WaitForSelectorOptions().setTimeout(0));
                    }));
    assertThat(waiting.await(60, SECONDS)).isTrue();
    CompletableFuture<Void> queued = FailureAssertions.inThread(() -> session.call(Page::title));

    passTime(IDLE.multipliedBy(2));
    assertThat(session.isClosed()).isFalse();
    assertThat(queued).isNotDone();
    session.close();

    assertFails(ErrorCode.SESSION_CLOSED, () -> FailureAssertions.join(blocked));
    assertFails(ErrorCode.SESSION_CLOSED, () -> FailureAssertions.join(queued));
  }

  @Test
  void threadsThatShareASessionTakeTurns() {
    Session session = sessions.open(URI.create(site.url()));
    List<CompletableFuture<Void>> threads = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      threads.add(
          FailureAssertions.inThread(
              () ->
                  session.run(
                      page ->
                          page.evaluate("n => window.n = n + 1", page.evaluate("window.n ?? 0")))));
    }

    threads.forEach(FailureAssertions::join);

    assertThat(session.page().evaluate("n")).isEqualTo(10);
  }

  @Test
  void warmContextIsUsedOnceAndReplaced() {
    sessions.open().close();
    await().atMost(Duration.ofSeconds(40)).until(() -> sessions.pool().ready() == 1);

    try (Session first = sessions.open(URI.create(site.url()))) {
      first.page().evaluate("localStorage.mark = document.cookie = 'first=1'");
    }
    await().atMost(Duration.ofSeconds(40)).until(() -> sessions.pool().ready() == 1);
    Session second = sessions.open(URI.create(site.url()));

    assertThat(second.capture().state().isEmpty()).isTrue();
  }

  @Test
  void sessionsOfADeadBrowserFailAndTheNextOpenWorks() {
    Session session = sessions.open(named("doomed"));

    ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().command().orElse("").contains("chrom"))
        .forEach(ProcessHandle::destroyForcibly);

    await().atMost(Duration.ofMinutes(1)).until(() -> eventsOf(session).contains(Change.FAILED));
    assertFails(ErrorCode.BROWSER_UNAVAILABLE, session::page);
    assertThat(sessions.open(URI.create(site.url()), named("doomed")).page().title())
        .isEqualTo("Home");
  }

  @Test
  void closingTheContextEndsTheSession() {
    Session session = sessions.open();

    session.context().close();

    await().atMost(Duration.ofSeconds(40)).until(session::isClosed);
    assertThat(sessions.sessions()).isEmpty();
  }

  @Test
  void badInputGetsACodedError() {
    assertFails(ErrorCode.INVALID_ARGUMENT, () -> sessions.open(URI.create("file:///tmp")));
    assertFails(
        ErrorCode.INVALID_CONFIG, () -> SessionOptions.builder().timeZone(ZoneOffset.ofHours(2)));
    assertFails(ErrorCode.INVALID_CONFIG, () -> named("../x"));
    assertFails(ErrorCode.INVALID_CONFIG, () -> SessionOptions.builder().viewport(0, 1));
    assertFails(ErrorCode.INVALID_CONFIG, () -> SessionOptions.builder().header("A", "b\nC: d"));
    assertFails(ErrorCode.INVALID_CONFIG, () -> SessionOptions.builder().timeout(Duration.ZERO));
    assertFails(ErrorCode.INVALID_CONFIG, () -> SessionManager.builder().maxSessions(0));
  }

  @Test
  void missingBrowserAndClosedManagerAreReported() {
    SessionManager broken = SessionManager.builder().executable(Path.of("no-such-browser")).build();
    try (broken) {
      assertFails(ErrorCode.BROWSER_UNAVAILABLE, broken::open).hasMessageContaining("no-such");
    }

    assertFails(ErrorCode.SESSION_CLOSED, broken::open);
  }
}
