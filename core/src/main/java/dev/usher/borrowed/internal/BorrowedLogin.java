package dev.usher.borrowed.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.FormNotes;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.form.internal.LoginProbe;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.BrowserState;
import dev.usher.state.Omission;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.StartUrl;
import dev.usher.token.internal.credential.CredentialRule;
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An account's login in the caller's browser. Until it is closed, it is renewed. */
public final class BorrowedLogin implements AutoCloseable {
  /** How long a page has to show as logged in, unless the caller says otherwise. */
  public static final Duration TIMEOUT = Duration.ofSeconds(30);

  private static final Logger LOG = LoggerFactory.getLogger(BorrowedLogin.class);
  private static final Duration POLL = Duration.ofMillis(50);

  /**
   * With no {@code loggedIn} marker, a page is logged in once it has not objected for this long.
   */
  private static final Duration QUIET = Duration.ofSeconds(1);

  private enum Showing {
    LOGGED_IN,
    LOGGED_OUT,
    NEITHER
  }

  private final BorrowedBrowser browser;
  private final Account account;
  private final String path;
  private final Duration timeout;
  private final Logins logins;
  private final @Nullable BorrowedForm form;
  private final HeldLogin held;
  private final Redactor redactor;
  private List<Omission> leftOut = List.of();
  private volatile BrowserState delivered = BrowserState.empty();
  private volatile boolean ownLogin;
  private volatile boolean closed;

  /** Gets the login. That uses the browser only if the form has to be filled in. */
  public BorrowedLogin(
      TokenManager tokens,
      BorrowedBrowser browser,
      Account account,
      String path,
      Duration timeout) {
    this.browser = browser;
    this.account = account;
    this.timeout = timeout;
    this.path = path;
    String url = StartUrl.of(account.env(), path);
    logins = Logins.of(tokens);
    form =
        account
            .env()
            .adapter()
            .form(account)
            .map(how -> new BorrowedForm(browser, account, how, url, timeout))
            .orElse(null);
    try {
      held = logins.hold(account, Client.DEFAULT, form == null ? List.of() : List.of(form));
    } catch (RuntimeException e) {
      takeBrowserBack();
      throw e;
    }
    redactor = held.redactor().child();
  }

  /** Checks a timeout that a caller gave. */
  public static Duration checked(Duration timeout) {
    if (timeout.toMillis() <= 0) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "A login's timeout must be at least a millisecond.");
    }
    return timeout;
  }

  /** Shows the login to the app, and tries once more if it is refused. A failure closes this. */
  public void open() {
    try {
      Login login = held.login();
      Showing showing = show(login);
      if (!wasMadeHere(login) && deservesAnother(showing, login)) {
        // An app may tie a login to the user agent that made it.
        held.appearAs(browser.userAgent());
        login = replace(login);
        showing = show(login);
      }
      if (showing == Showing.LOGGED_OUT && form != null && FormNotes.of(login).movable()) {
        // One that a reload ends is of no use to others. One that others made may work only there.
        if (form.made(login)) {
          form.stayHere();
          login = replace(login);
          showing = show(login);
        } else {
          showing = logInHere(form, login);
        }
      }
      if (showing == Showing.LOGGED_OUT) {
        held.loggedOut(login);
      }
      if (showing != Showing.LOGGED_IN) {
        throw failure(showing);
      }
      leftOut.forEach(item -> LOG.warn("The login of {} is without {}", account, item));
    } catch (RuntimeException e) {
      close();
      // A driver's error may quote the command that failed, with its cookie.
      throw redactor.exception(e);
    } finally {
      takeBrowserBack();
    }
  }

  private void takeBrowserBack() {
    if (form != null) {
      form.close();
    }
  }

  private boolean wasMadeHere(Login login) {
    return form != null && form.made(login);
  }

  private Login replace(Login refused) {
    browser.clear(account.env().origins());
    return held.replace(refused);
  }

  /** Without a {@code loggedOut} marker, a missing {@code loggedIn} is put to the server. */
  private boolean deservesAnother(Showing showing, Login login) {
    return switch (showing) {
      case LOGGED_IN -> false;
      case LOGGED_OUT -> true;
      case NEITHER ->
          adapter().loggedIn().isPresent()
              && adapter().loggedOut().isEmpty()
              && !held.loggedOut(login);
    };
  }

  private Showing show(Login login) {
    FormNotes notes = FormNotes.of(login);
    if (form != null && !notes.movable()) {
      return logInHere(form, login);
    }
    BrowserState state = login.state();
    StateSecrets.addTo(redactor, state);
    if (!wasMadeHere(login)) {
      leftOut = browser.write(state, account.env().origins());
    }
    delivered = state;
    String page = path.isEmpty() ? adapter().landing(login).orElse("") : path;
    String target = notes.target(StartUrl.of(account.env(), page));
    if (form != null && adapter().loggedIn().isEmpty() && adapter().loggedOut().isEmpty()) {
      return browser.withPages(pages -> probe(pages, target, notes));
    }
    browser.visit(target);
    return await();
  }

  /** The browser then has a login of its own, which no renewal of the cached one may overwrite. */
  private Showing logInHere(BorrowedForm rung, Login cached) {
    ownLogin = true;
    rung.logInHere(logins, cached);
    return await();
  }

  private Showing probe(LoginBrowser pages, String target, FormNotes notes) {
    Predicate<String> trusted = page -> CredentialRule.objection(account, page).isEmpty();
    pages.visit(target);
    return switch (new LoginProbe(pages, account.username(), trusted, notes.landmarks())
        .await(target, timeout)) {
      case IN -> Showing.LOGGED_IN;
      case OUT -> Showing.LOGGED_OUT;
      case UNKNOWN -> Showing.NEITHER;
    };
  }

  private Showing await() {
    Optional<String> loggedIn = adapter().loggedIn();
    Optional<String> loggedOut = adapter().loggedOut();
    if (loggedIn.isEmpty() && loggedOut.isEmpty()) {
      return Showing.LOGGED_IN;
    }
    long end = System.nanoTime() + (loggedIn.isPresent() ? timeout : QUIET).toNanos();
    while (true) {
      boolean last = System.nanoTime() - end >= 0;
      if (loggedIn.filter(browser::shows).isPresent()) {
        return Showing.LOGGED_IN;
      }
      if (loggedOut.filter(browser::shows).isPresent()) {
        return Showing.LOGGED_OUT;
      }
      if (last) {
        return loggedIn.isPresent() ? Showing.NEITHER : Showing.LOGGED_IN;
      }
      browser.pause(POLL);
    }
  }

  private UsherException failure(Showing showing) {
    String finding =
        showing == Showing.LOGGED_OUT
            ? adapter()
                .loggedOut()
                .map(marker -> "it shows the loggedOut marker " + marker)
                .orElse("it asks for a login")
            : adapter()
                .loggedIn()
                .map(marker -> "the loggedIn marker " + marker + " did not appear")
                .orElse("it did not finish loading");
    String advice =
        leftOut.isEmpty()
            ? "Check the adapter with `usher check`."
            : "This browser could not take " + leftOut + ".";
    return new UsherException(
        ErrorCode.NOT_LOGGED_IN,
        "%s is not logged in as %s: %s. %s"
            .formatted(browser.url().split("[?#;]", 2)[0], account, finding, advice));
  }

  private FrontendAdapter adapter() {
    return account.env().adapter();
  }

  /** Knows the login's secrets. */
  public Redactor redactor() {
    return redactor;
  }

  /** The state of the newest login. */
  public BrowserState state() {
    return held.login().state();
  }

  public Instant expiresAt() {
    return held.login().expiresAt();
  }

  /** Tells of each newer login, on a background thread that may be blocked. */
  public void onRenewed(Runnable listener) {
    held.onRenewed(
        login -> {
          StateSecrets.addTo(redactor, login.state());
          listener.run();
        });
  }

  /** What the browser has yet to be given. */
  public Optional<Renewal> pending() {
    BrowserState next = state();
    return closed || ownLogin || next.equals(delivered)
        ? Optional.empty()
        : Optional.of(new Renewal(delivered, next));
  }

  public void delivered(Renewal renewal) {
    delivered = renewal.next();
  }

  @Override
  public void close() {
    closed = true;
    held.close();
  }
}
