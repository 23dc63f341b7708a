package dev.usher.session.internal.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.LoginForm;
import dev.usher.form.internal.FormCredentials;
import dev.usher.form.internal.FormLogin;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** One browser for the class, and a new site for each test. */
abstract class FormTestBase {
  static SessionManager sessions;

  final FormSite site = new FormSite();
  final FormSite provider = new FormSite();
  final List<String> loginOrigins = new ArrayList<>();
  LoginForm form = LoginForm.automatic();
  String password = FormSite.PASSWORD;
  boolean hasSeed;

  @BeforeAll
  static void start() {
    sessions = SessionManager.builder().build();
  }

  @AfterEach
  void closeSites() {
    sessions.sessions().forEach(Session::close);
    site.close();
    provider.close();
  }

  @AfterAll
  static void stop() {
    sessions.close();
  }

  Session open() {
    Session session = sessions.open(URI.create(site.page("/blank", "").url("/blank")));
    FormCredentials alice =
        new FormCredentials() {
          @Override
          public String username() {
            return "alice";
          }

          @Override
          public Secret credential(String name) {
            return Secret.of(name.equals("password") ? password : "4711");
          }

          @Override
          public boolean hasTotp() {
            return hasSeed;
          }

          @Override
          public Secret totp() {
            return Secret.of("123456");
          }

          @Override
          public Optional<UsherException> objection(String url) {
            return url.startsWith(site.url("/")) || loginOrigins.stream().anyMatch(url::startsWith)
                ? Optional.empty()
                : Optional.of(new UsherException(ErrorCode.UNSAFE_DESTINATION, "Not approved"));
          }
        };
    try (var browser = new PlaywrightLoginBrowser(session.context(), session.page()::navigate)) {
      FormLogin login = new FormLogin(browser, form, alice, Duration.ofSeconds(30));
      login.run(site.url("/"));
      login.confirm();
    }
    return session;
  }

  /** Opens a session, and checks that it is in, at the cost of one password. */
  Session assertLogsIn() {
    Session session = open();
    assertThat(session.page().locator("#home").count()).isOne();
    assertThat(site.withPassword().size() + provider.withPassword().size()).isOne();
    return session;
  }

  /** Opens a session, and returns the message of the failure. */
  String assertFails(ErrorCode code) {
    UsherException failure = catchThrowableOfType(UsherException.class, this::open);
    assertThat(failure).as("the failure").isNotNull();
    assertThat(failure.code()).as(failure.toString()).isEqualTo(code);
    assertThat(failure.getMessage()).doesNotContain(password);
    return failure.getMessage();
  }
}
