package dev.usher.cli.internal.init;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.cli.internal.check.Trial;
import dev.usher.cli.internal.init.draft.AdapterText;
import dev.usher.form.internal.Landmarks;
import dev.usher.form.internal.LoginProbe;
import dev.usher.internal.Resources;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.form.PlaywrightLoginBrowser;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a draft, and tries it as {@code usher check} does. Each method throws if it fails. */
final class Proof {
  private final Path file;
  private final TokenManager tokens;
  private final SessionManager sessions;
  private final Trial trial;
  private boolean mayReplace;
  private @Nullable String text;

  Proof(Path file, boolean mayReplace, TokenManager tokens, SessionManager sessions, Trial trial) {
    this.file = file;
    this.mayReplace = mayReplace;
    this.tokens = tokens;
    this.sessions = sessions;
    this.trial = trial;
  }

  FrontendAdapter write(String draft) throws IOException {
    Files.writeString(
        file,
        draft,
        mayReplace ? new OpenOption[0] : new OpenOption[] {StandardOpenOption.CREATE_NEW});
    mayReplace = true;
    text = draft;
    Path schema = file.resolveSibling(AdapterText.SCHEMA);
    if (!Files.exists(schema, LinkOption.NOFOLLOW_LINKS)) {
      Files.write(schema, Resources.bytes(Adapters.class, AdapterText.SCHEMA));
    }
    return Adapters.load(file);
  }

  /** Says in the draft, if there is one, that it does not work. */
  boolean markUnproven() throws IOException {
    if (text != null) {
      Files.writeString(
          file,
          text
              + "\n# This draft failed its proof. Mend it, and try it with `usher check --fresh`.\n");
    }
    return text != null;
  }

  /** One login by the draft's steps must open each of these envs. */
  void bySteps(List<Account> realm) {
    try {
      // The site has just accepted these credentials, whatever it said of them before.
      trial.flows(tokens, realm.get(0), true);
      realm.forEach(this::open);
    } catch (UsherException e) {
      tokens.logout(realm.get(0));
      throw e;
    }
  }

  /** A login by the form must open the env. */
  void byForm(Account account) {
    Logins.of(tokens).startOver(account);
    open(account);
  }

  /** Caches the recorded login, so that the person is not asked again. */
  void byPerson(List<Account> realm, BrowserState state) {
    Logins.of(tokens).adopt(realm.get(0), Client.DEFAULT, new BrowserLogin(state, Client.DEFAULT));
    realm.forEach(this::open);
  }

  void open(Account account) {
    trial.browser(sessions, account, session -> requireNoForm(session, account));
  }

  /** The draft's own markers could be wrong, so this does not go by them. */
  private static void requireNoForm(Session session, Account account) {
    try (var pages =
        new PlaywrightLoginBrowser(session.page().context(), session.page()::navigate)) {
      if (new LoginProbe(pages, account.username(), any -> true, Landmarks.NONE)
          .showsLoginForm(true)) {
        throw new UsherException(
            ErrorCode.NOT_LOGGED_IN,
            "With the draft's login, %s still shows a login form. If HTTP Basic is only a gate in front of it, pass that with --basic NAME:SOURCE."
                .formatted(account.env().app()));
      }
    }
  }
}
