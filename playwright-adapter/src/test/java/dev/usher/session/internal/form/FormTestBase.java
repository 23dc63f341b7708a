package dev.usher.session.internal.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.LoginForm;
import dev.usher.token.Step;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One browser for the class, and a new site for each test. */
abstract class FormTestBase {
  static final MovableClock CLOCK = new MovableClock();
  static Store store;
  static TokenManager tokens;
  static SessionManager sessions;

  /** Ports recur, and a cached login or a cool-down must not. */
  final String name = UUID.randomUUID().toString().replace("-", "");

  final FormSite site = new FormSite();
  final FormSite provider = new FormSite();
  final List<String> loginOrigins = new ArrayList<>();
  LoginForm form = LoginForm.automatic();
  String password = FormSite.PASSWORD;
  boolean hasSeed;

  @BeforeAll
  static void start(@TempDir Path home) {
    store = Store.inFolder(home);
    tokens = TokenManager.builder().store(store).clock(CLOCK).build();
    sessions = SessionManager.builder().tokens(tokens).build();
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
    tokens.close();
    store.close();
  }

  Account alice() {
    UserSpec user =
        UserSpec.named("alice")
            .password((account, name) -> Secret.of(password))
            .credential("pin", (account, name) -> Secret.of("4711"));
    EnvSpec.Builder env = EnvSpec.builder(name, site.url(""));
    loginOrigins.forEach(env::loginOrigin);
    // A seed of its own, or each test would wait for a code that no other has used.
    String seed = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z2-7]", "G");
    env.user(hasSeed ? user.totp((account, name) -> Secret.of(seed)) : user);
    return new FormAdapter(env.build(), form).env(name).defaultUser();
  }

  record FormAdapter(EnvSpec env, LoginForm form) implements FrontendAdapter {
    @Override
    public String name() {
      return "shop";
    }

    @Override
    public List<EnvSpec> envs() {
      return List.of(env);
    }

    @Override
    public Step login(Attempt attempt) {
      return Step.humanRequired();
    }

    @Override
    public Optional<LoginForm> form(Account account) {
      return Optional.of(form);
    }
  }

  Session open() {
    return sessions.open(alice());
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
