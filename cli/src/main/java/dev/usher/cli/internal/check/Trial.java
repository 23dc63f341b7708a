package dev.usher.cli.internal.check;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.options.LoadState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.WebAddress;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Tries an adapter against its app. Each part tells what it did, and throws if it fails. */
public final class Trial {
  private static final double QUIET_MILLIS = 5_000;

  private final Transcript transcript;
  private final SessionOptions options;

  /**
   * @param lines hears the report, line by line
   * @param timeout how long a page has to show a marker
   */
  public Trial(Consumer<String> lines, Duration timeout) {
    transcript = new Transcript(lines);
    options = SessionOptions.builder().timeout(timeout).build();
  }

  /** Logs in afresh, then tries verify and refresh. */
  public void flows(TokenManager tokens, Account account, boolean despiteCoolDown) {
    Logins.of(tokens).check(account, transcript, despiteCoolDown);
  }

  /** The same, except that a login which takes the form is left for {@link #browser} to make. */
  void flowsBeforeForm(TokenManager tokens, Account account, boolean despiteCoolDown) {
    transcript.expectForm();
    try {
      flows(tokens, account, despiteCoolDown);
    } catch (UsherException e) {
      if (e.code() != ErrorCode.HUMAN_REQUIRED) {
        throw e;
      }
      if (despiteCoolDown) {
        Logins.of(tokens).startOver(account);
      } else {
        tokens.logout(account);
      }
    }
  }

  /** Opens the app with the login, then without: a marker that shows both times proves nothing. */
  public void browser(SessionManager sessions, Account account) {
    browser(sessions, account, session -> {});
  }

  /** The same, with a further look at the session that has the login. */
  public void browser(SessionManager sessions, Account account, Consumer<Session> look) {
    Env env = account.env();
    Optional<String> loggedIn = env.adapter().loggedIn();
    transcript.began("browser");
    boolean passed = false;
    try {
      try (Session session = sessions.open(account, "", options)) {
        look.accept(session);
      }
      transcript.noted(
          loggedIn
              .map(selector -> "with the login, " + env.app() + " shows " + selector)
              .orElse(
                  "opened "
                      + env.app()
                      + (env.adapter().form(account).isPresent()
                          ? " with the login, and it shows no login form"
                          : "; add loggedIn to check what it shows")));
      loggedIn.ifPresent(selector -> control(sessions, account, selector));
      passed = true;
    } finally {
      transcript.ended(passed);
    }
  }

  List<Report> stages() {
    return transcript.stages();
  }

  private void control(SessionManager sessions, Account account, String loggedIn) {
    Env env = account.env();
    try (Session stranger =
        sessions.open(
            WebAddress.parse(env.app()).uri(), SessionAccess.onTheWayTo(account, options))) {
      Page page = stranger.page();
      Optional<String> loggedOut = env.adapter().loggedOut();
      awaitQuiet(page);
      if (Pages.visible(page, loggedIn).count() > 0) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "loggedIn (%s) also matches %s with no login. Choose something that only a user sees."
                .formatted(loggedIn, env.app()));
      }
      transcript.noted("with no login, it does not");
      loggedOut.ifPresent(selector -> transcript.noted(awaitLoggedOut(page, selector)));
    }
  }

  /** Not a failure: the app's first page may be public, with the marker only on others. */
  private static String awaitLoggedOut(Page page, String selector) {
    try {
      Pages.visible(page, selector).waitFor(new Locator.WaitForOptions().setTimeout(QUIET_MILLIS));
      return "with no login, it shows " + selector;
    } catch (TimeoutError e) {
      return "warning: with no login, it does not show loggedOut (" + selector + ")";
    }
  }

  private static void awaitQuiet(Page page) {
    try {
      page.waitForLoadState(
          LoadState.NETWORKIDLE, new Page.WaitForLoadStateOptions().setTimeout(QUIET_MILLIS));
    } catch (TimeoutError expected) {
      // A page that polls is never quiet, and has had time enough to draw.
    }
  }
}
