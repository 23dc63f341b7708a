package dev.usher.borrowed.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.AccountCredentials;
import dev.usher.form.internal.FormCredentials;
import dev.usher.form.internal.FormLogin;
import dev.usher.form.internal.FormNotes;
import dev.usher.form.internal.LoginExpiry;
import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.LoginForm;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rung that fills in the app's form in the caller's browser. It runs on the token manager's
 * thread, and so only while the caller waits: the browser never has two users at once.
 */
final class BorrowedForm implements Rung, AutoCloseable {
  private final BorrowedBrowser browser;
  private final Account account;
  private final LoginForm form;
  private final String asked;
  private final Duration timeout;
  private @Nullable Grant made;
  private boolean staysHere;
  private boolean closed;

  BorrowedForm(
      BorrowedBrowser browser, Account account, LoginForm form, String asked, Duration timeout) {
    this.browser = browser;
    this.account = account;
    this.form = form;
    this.asked = asked;
    this.timeout = timeout;
  }

  @Override
  public boolean renews() {
    return false;
  }

  @Override
  public synchronized Optional<Grant> logIn(Climb climb) {
    if (closed) {
      throw new UsherException(ErrorCode.SESSION_CLOSED, "The browser is no longer lent to Usher.");
    }
    made = climb.withCredentials(user -> fillIn(new AccountCredentials(account, user), climb));
    return Optional.of(made);
  }

  private Grant fillIn(FormCredentials user, Climb climb) {
    String app = account.env().app();
    String start =
        form.start().map(it -> it.startsWith("/") ? app + it : it).orElse(staysHere ? asked : app);
    FormLogin.Arrival arrival =
        browser.withPages(
            pages -> {
              FormLogin login = new FormLogin(pages, form, user, timeout);
              if (!FormNotes.isSame(start, asked)) {
                login.orElseAt(asked);
              }
              login.run(start);
              return login.confirm();
            });
    Set<Origin> wanted = new HashSet<>(account.env().origins());
    if (user.objection(arrival.url()).isEmpty()) {
      wanted.add(Origin.of(arrival.url()));
    }
    BrowserState state = staysHere ? BrowserState.empty() : browser.read().only(wanted);
    FormNotes notes =
        state.isEmpty() ? FormNotes.UNMOVABLE : new FormNotes(arrival.landmarks(), true, null);
    Grant grant = climb.byUsher(new BrowserLogin(state, climb.client(), notes.toMap()));
    return LoginExpiry.of(state).map(grant::endingBy).orElse(grant);
  }

  /** Whether this very browser has just made the login, and so already holds it. */
  synchronized boolean made(Login login) {
    return made != null && made.id().equals(TokenAccess.get().grant(login).id());
  }

  /** From now on a login starts at the page that was asked for, and none of it is cached. */
  synchronized void stayHere() {
    staysHere = true;
  }

  /** Logs this browser in by itself, unless making the cached note has done just that. */
  void logInHere(Logins logins, Login unmovable) {
    if (!made(unmovable) || !endedWhereAsked()) {
      stayHere();
      browser.clear(account.env().origins());
      logins.logInOnce(account, Client.DEFAULT, this);
    }
  }

  private synchronized boolean endedWhereAsked() {
    return staysHere || form.start().isPresent() || FormNotes.isSame(account.env().app(), asked);
  }

  /** Takes the browser back. After an interrupt, that waits for a login that is under way. */
  @Override
  public synchronized void close() {
    closed = true;
  }
}
