package dev.usher.borrowed.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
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
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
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
  private final String url;
  private final Duration timeout;
  private final HeldLogin held;
  private final Redactor redactor;
  private List<Omission> leftOut = List.of();
  private volatile BrowserState delivered = BrowserState.empty();
  private volatile boolean closed;

  /** Gets the login, and does nothing to the browser yet. */
  public BorrowedLogin(
      TokenManager tokens,
      BorrowedBrowser browser,
      Account account,
      String path,
      Duration timeout) {
    this.browser = browser;
    this.account = account;
    this.timeout = timeout;
    url = StartUrl.of(account.env(), path);
    held = Logins.of(tokens).hold(account, Client.DEFAULT, List.of());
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
      if (deservesAnother(showing, login)) {
        // An app may tie a login to the user agent that made it.
        held.appearAs(browser.userAgent());
        login = held.replace(login);
        browser.clear(account.env().origins());
        showing = show(login);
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
    }
  }

  /** Without a {@code loggedOut} marker, a missing {@code loggedIn} is put to the server. */
  private boolean deservesAnother(Showing showing, Login login) {
    return switch (showing) {
      case LOGGED_IN -> false;
      case LOGGED_OUT -> true;
      case NEITHER -> adapter().loggedOut().isEmpty() && !held.loggedOut(login);
    };
  }

  private Showing show(Login login) {
    BrowserState state = login.state();
    StateSecrets.addTo(redactor, state);
    leftOut = browser.write(state, account.env().origins());
    delivered = state;
    browser.visit(url);
    return await();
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
            ? "it shows the loggedOut marker " + adapter().loggedOut().orElse("")
            : "the loggedIn marker " + adapter().loggedIn().orElse("") + " did not appear";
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
    return closed || next.equals(delivered)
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
