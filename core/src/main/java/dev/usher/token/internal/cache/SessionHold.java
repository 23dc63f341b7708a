package dev.usher.token.internal.cache;

import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.PageChange;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.cache.LoginRules.Occasion;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session's hold on a login: the account's shared one or, under per-session sharing, its own. */
final class SessionHold implements HeldLogin {
  /** A login, and the copy that it came from. */
  private record Held(CachedLogin source, Login login) {}

  private final CachedLogin shared;
  private final Function<Redactor, CachedLogin> newPrivateLogin;
  private final Redactor redactor;
  private final LoginDelivery delivery;
  private final Consumer<Grant> subscriber = this::offer;
  private final Future<?> upkeep;
  private final long clearingsAtStart;

  /** Not the hold's own lock, which is taken when a grant is offered. */
  private final Object upkeepLock = new Object();

  private volatile Caller caller;
  private volatile Held held;
  private volatile @Nullable Grant loggedOutOf;
  private volatile boolean closed;

  private SessionHold(
      Caller caller,
      CachedLogin shared,
      Function<Redactor, CachedLogin> newPrivateLogin,
      LoginThreads threads) {
    this.caller = caller;
    this.shared = shared;
    this.newPrivateLogin = newPrivateLogin;
    redactor = shared.redactor().child();
    delivery = new LoginDelivery(threads, redactor);
    clearingsAtStart = shared.clearings();
    held = acquire();
    upkeep = threads.repeat(this::keepUp);
  }

  static SessionHold take(
      Caller caller,
      CachedLogin shared,
      Function<Redactor, CachedLogin> newPrivateLogin,
      LoginThreads threads) {
    SessionHold hold = new SessionHold(caller, shared, newPrivateLogin, threads);
    hold.held.source().listen(hold.subscriber);
    return hold;
  }

  /** A person is asked once, not once per session, so their login is shared in any case. */
  private Held acquire() {
    if (caller.account().env().adapter().sharing() == FrontendAdapter.Sharing.SHARED
        || shared.hasPersonsLogin(caller)) {
      return new Held(shared, shared.get(caller));
    }
    CachedLogin own = newPrivateLogin.apply(redactor);
    try {
      return new Held(own, own.getUnattended(caller));
    } catch (UsherException e) {
      return new Held(shared, shared.ask(caller, e));
    }
  }

  /** Another session's logout may have emptied the cache. This page still needs its next token. */
  private void keepUp() {
    synchronized (upkeepLock) {
      if (!closed) {
        Held now = held;
        Grant mine = grantOf(now.login());
        now.source().keepUp(caller, mine.isSameAs(loggedOutOf) ? null : mine);
      }
    }
  }

  private static Grant grantOf(Login login) {
    return TokenAccess.get().grant(login);
  }

  @Override
  public Login login() {
    return held.login();
  }

  @Override
  public Redactor redactor() {
    return redactor;
  }

  @Override
  public Optional<Client> personsClient() {
    return Optional.of(grantOf(login())).filter(Grant::byPerson).map(Grant::client);
  }

  @Override
  public synchronized void onRenewed(Consumer<Login> listener) {
    if (!closed) {
      delivery.to(listener);
    }
  }

  private synchronized void offer(Grant grant) {
    // A token that one page rotated is that page's, however this process came to hear of it.
    if (!closed && !grant.isSameAs(grantOf(login())) && !grant.isPagesOwn()) {
      held = new Held(held.source(), caller.login(grant, login().cached()));
      delivery.offer(login());
    }
  }

  @Override
  public boolean loggedOut(Login given) {
    boolean kept = held.source().rejections().loggedOut(caller, grantOf(given));
    if (!kept) {
      loggedOutOf = grantOf(given);
    }
    return kept;
  }

  @Override
  public void appearAs(String userAgent) {
    Client now = caller.client();
    caller = caller.appearingAs(new Client(now.proxy(), userAgent, now.language(), now.timeZone()));
  }

  @Override
  public Login replace(Login given) {
    CachedLogin old = held.source();
    old.stopListening(subscriber);
    old.report(caller, Occasion.LOGGED_OUT, grantOf(given), null);
    Held next = acquire();
    synchronized (this) {
      held = next;
      delivery.offer(null);
    }
    next.source().listen(subscriber);
    return next.login();
  }

  @Override
  public Login learnUser(Login given) {
    return superseding(given, held.source().pages().learnOwner(caller, grantOf(given)));
  }

  @Override
  public Optional<Login> pageChanged(Login given, PageChange change) {
    Optional<Grant> saved = held.source().pages().changed(caller, grantOf(given), change);
    return saved.map(grant -> superseding(given, grant));
  }

  private synchronized Login superseding(Login given, Grant grant) {
    Login next = caller.login(grant, given.cached());
    if (grantOf(given).isSameAs(grantOf(login()))) {
      held = new Held(held.source(), next);
    }
    return next;
  }

  @Override
  public boolean actedOn(Login given) {
    return held.source().pages().actedOn(caller, grantOf(given));
  }

  @Override
  public boolean isForgotten() {
    return shared.clearings() != clearingsAtStart || held.source().rejections().isGone();
  }

  @Override
  public boolean stands(Login given) {
    return shared.clearings() == clearingsAtStart
        && held.source().rejections().stands(caller, grantOf(given));
  }

  @Override
  public void close() {
    synchronized (upkeepLock) {
      closed = true;
    }
    synchronized (this) {
      delivery.to(null);
    }
    upkeep.cancel(false);
    held.source().stopListening(subscriber);
  }
}
