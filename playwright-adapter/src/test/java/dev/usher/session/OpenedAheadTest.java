package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.usher.testing.MovableClock;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.LoginSummary;
import dev.usher.token.TokenManager;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class OpenedAheadTest extends LoggedInTestBase {
  private static final SessionOptions DEFAULTS = SessionOptions.defaults();

  @AutoClose private final ImpersonatingApp office = new ImpersonatingApp();
  private final Account admin = office.admin();
  private final AtomicInteger loads = new AtomicInteger();
  private final AtomicInteger edition = new AtomicInteger();

  @BeforeEach
  void serve() {
    office.site.on(
        "/report",
        exchange ->
            TestSite.reply(
                exchange,
                200,
                "text/html",
                "<h1>load %d</h1><p>edition %d</p><form method=post action=/save><button>Save</button></form>"
                    .formatted(loads.incrementAndGet(), edition.get())));
    office.site.on(
        "/save",
        exchange -> TestSite.reply(exchange, 200, "text/html", "<h2>" + edition.incrementAndGet()));
  }

  @Test
  void eachIsHandedOverOnceToAnOpenThatMatchesAndIsReplaced() {
    try (OpenedAhead ahead = sessions.openAhead(admin, "/report", DEFAULTS, 1)) {
      awaitReady(ahead, 1);
      assertThat(sessions.sessions()).isEmpty();
      assertThat(sessions.openAhead(admin, "/report", DEFAULTS, 5)).isSameAs(ahead);

      SessionOptions narrow = SessionOptions.builder().viewport(400, 600).build();
      assertThat(heading(sessions.open(admin, "/report", narrow))).isEqualTo("load 2");
      Session first =
          sessions.open(admin, "/report", SessionOptions.builder().owner("ann").build());
      assertThat(heading(first)).isEqualTo("load 1");
      assertThat(sessions.sessions("ann")).containsExactly(first);

      awaitReady(ahead, 1);
      assertThat(heading(sessions.open(admin, "/report"))).isEqualTo("load 3");
      assertThat(office.logins).hasValue(1);
    }
  }

  @Test
  void aPageFromBeforeAnotherSessionsWriteIsNotHandedOver() {
    try (OpenedAhead ahead = sessions.openAhead(admin, "/report", DEFAULTS, 1)) {
      Page writer = sessions.open(admin, "/report").page();
      awaitReady(ahead, 1);
      writer.click("button");
      writer.locator("h2").waitFor();

      assertThat(sessions.open(admin, "/report").page().innerText("p")).isEqualTo("edition 1");
    }
  }

  @Test
  void anOldPageIsReplaced() {
    MovableClock clock = new MovableClock();
    try (SessionManager own = SessionManager.builder().tokens(tokens).clock(clock).build()) {
      OpenedAhead ahead = own.openAhead(admin, "/report", DEFAULTS, 1);
      awaitReady(ahead, 1);
      clock.advance(Duration.ofMinutes(2));

      assertThat(ahead.ready()).isZero();
      awaitReady(ahead, 1);
      assertThat(heading(own.open(admin, "/report"))).isEqualTo("load 2");
    }
  }

  @Test
  void aLoginThatTheServerHasEndedIsNotHandedOver() {
    try (OpenedAhead ahead = sessions.openAhead(admin, "", DEFAULTS, 1)) {
      awaitReady(ahead, 1);
      office.endAllLogins();

      assertThat(userAfterReload(sessions.open(admin))).isEqualTo("admin");
      assertThat(office.logins).hasValue(2);
    }
  }

  @Test
  void aLogoutInAnyProcessEndsThemAndCausesNoLogin() {
    try (OpenedAhead ahead = sessions.openAhead(admin, "/report", DEFAULTS, 1);
        TokenManager elsewhere = TokenManager.builder().store(store).build()) {
      awaitReady(ahead, 1);
      assertThat(tokens.logins()).anyMatch(this::isTheOffices);
      elsewhere.logout(admin);

      sessions.housekeeping().sweep().join();
      sessions.housekeeping().sweep().join();
      assertThat(ahead.ready()).isZero();
      assertThat(tokens.logins()).noneMatch(this::isTheOffices);

      assertThat(heading(sessions.open(admin, "/report"))).isEqualTo("load 2");
      awaitReady(ahead, 1);
    }
  }

  @Test
  void whatCannotBeOpenedAheadIsRefused() {
    assertThatThrownBy(() -> sessions.openAhead(admin, "", DEFAULTS, 0))
        .hasMessageContaining("From 1 to 20");
    assertThatThrownBy(
            () -> sessions.openAhead(admin, "", SessionOptions.builder().id("a").build(), 1))
        .hasMessageContaining("one id");
  }

  /** Not by origin: the store still has the logins of earlier apps, which may have had the port. */
  private boolean isTheOffices(LoginSummary login) {
    return login.env().orElse("").startsWith(office.name());
  }

  private static void awaitReady(OpenedAhead ahead, int count) {
    await().atMost(Duration.ofSeconds(90)).until(() -> ahead.ready() == count);
  }

  private static String heading(Session session) {
    return session.page().innerText("h1");
  }
}
