package dev.usher.acceptance.factors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.usher.ErrorCode;
import dev.usher.acceptance.factors.MailingApp.Shape;
import dev.usher.adapters.Site;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.SessionAccess;
import dev.usher.store.Store;
import dev.usher.testing.Ports;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import dev.usher.token.Mail;
import dev.usher.token.Mailbox;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The form rung with a mailbox. */
class MailFormTest {
  private static Store store;
  private static TokenManager tokens;
  private static SessionManager sessions;

  private final List<Mail> inbox =
      new CopyOnWriteArrayList<>(List.of(Mail.of("old", "Your code is 111111")));
  private final Mailbox mailbox = Mailbox.of(account -> inbox);
  private final UserSpec user = UserSpec.named(UUID.randomUUID() + "@example.test");

  @BeforeAll
  static void start(@TempDir Path home) {
    store = Store.inFolder(home);
    tokens = TokenManager.builder().store(store).build();
    sessions = SessionManager.builder().tokens(tokens).build();
  }

  @AfterAll
  static void stop() {
    sessions.close();
    tokens.close();
    store.close();
  }

  private void deliver(String address, String html) {
    inbox.add(Mail.of(UUID.randomUUID().toString(), "").html(html));
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "PASSWORD_THEN_PUSH")
  void logsInWithOneMessage(Shape shape) {
    try (MailingApp app = new MailingApp(shape, this::deliver)) {
      UserSpec known =
          shape.name().startsWith("PASSWORD")
              ? user.password(CredentialSource.of(Secret.of(MailingApp.PASSWORD)))
              : user;
      Account account = Site.at(app.site.url()).user(known.mailbox(mailbox));

      for (int open = 0; open < 2; open++) {
        try (Session session = sessions.open(account)) {
          assertThat(session.page().innerText("h1")).isEqualTo("Your orders");
          assertThat(SessionAccess.of(session).redactor().text(app.issued.get(0)))
              .doesNotContain(app.issued.get(0));
        }
      }

      assertThat(app.issued).hasSize(1).isEqualTo(app.tried);
    }
  }

  @Test
  void aLinkToAnotherOriginIsNotFollowed() {
    AtomicInteger visits = new AtomicInteger();
    try (TestSite other = new TestSite().on("/", exchange -> visits.incrementAndGet());
        MailingApp app =
            new MailingApp(
                Shape.LINK_ALONE,
                (to, html) -> deliver(to, html.replaceAll("http://[^/]*", other.url())))) {
      Account account =
          FormAdapter.of(app.site.url()).user(user.mailbox(mailbox.timeout(Duration.ofSeconds(1))));

      assertThatThrownBy(() -> sessions.open(account))
          .hasFieldOrPropertyWithValue("code", ErrorCode.TIMED_OUT)
          .hasMessageContaining("only to an origin that is not the env's")
          .hasMessageNotContaining(app.issued.get(0));
      assertThat(visits).hasValue(0);
    }
  }

  @Test
  void aRefusedCodeIsSentOnceAndStartsTheCoolDown() {
    try (MailingApp app =
        new MailingApp(Shape.CODE_ALONE, (to, html) -> deliver(to, "Your code is 000000"))) {
      Account account = Site.at(app.site.url()).user(user.mailbox(mailbox));

      for (int open = 0; open < 2; open++) {
        assertThatThrownBy(() -> sessions.open(account))
            .hasFieldOrPropertyWithValue("code", ErrorCode.BAD_CREDENTIALS);
      }

      assertThat(app.tried).containsExactly("000000");
    }
  }

  @Test
  @Tag("services")
  void springSecuritysOneTimeTokenWorksByLink() {
    try (RealApp mailpit =
            RealApp.start(RealApp.Kind.MAILPIT, Map.of("SMTP_PORT", "" + Ports.reserve()));
        RealApp spring =
            RealApp.start(RealApp.Kind.SPRING_SECURITY, Map.of("MAILPIT_URL", mailpit.url()));
        Session session =
            sessions.open(
                Site.at(spring.url())
                    .user(
                        UserSpec.named("alice")
                            .mailbox(
                                Mailbox.mailpit(mailpit.url()).address("alice@example.test"))))) {
      assertThat(session.page().innerText("h1")).isEqualTo("Hello alice");
    }
  }
}
